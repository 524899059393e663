import type { Batch } from "../../schemas/batch.ts";
import type { Command } from "../../schemas/commands.ts";
import { ownerOf } from "../../schemas/own.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { checkBatched, forCommand, isShown } from "../../src/standalone/batch.ts";
import { SCENE_ROUTES } from "../api/routes.ts";
import { RollbackNeeded } from "../core/failure.ts";
import type { SceneAsk, Success } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import { askOfCommand } from "../sockets/messages.ts";

const hasAnswer = ({ type }: Command) => SCENE_ROUTES.some(({ command, answer }) => command === type && answer);

/** Applies all of the commands or none. A refusal after the first is undone by loading the scene from storage again. */
export function applyBatch(
  { header, scene }: HostedScene,
  { commands, views }: Batch,
  perform: (ask: SceneAsk) => Success,
): Success {
  // An offer to such an agent may have to wait for its home scene, and a batch cannot wait.
  if (ownerOf(header.id) !== undefined)
    throw new Refusal("conflict", "an agent of its own takes one command at a time");
  const asks = (commands as Command[]).map((command, i) =>
    forCommand(i, () => {
      // The host's `patchScene` also takes the clock, which the engine's does not.
      if (command?.type !== "patchScene") checkBatched(command, scene.world.clock.dayLength);
      return { command, ask: askOfCommand(command) };
    }),
  );
  const results = asks.map(({ command, ask }, i) => {
    try {
      const { body } = forCommand(i, () => perform(ask));
      return (isShown(command, views) && hasAnswer(command) && body) || "null";
    } catch (error) {
      throw error instanceof Refusal && i > 0 ? new RollbackNeeded(error) : error;
    }
  });
  return { ok: true, body: `{"results":[${results.join(",")}]}` };
}
