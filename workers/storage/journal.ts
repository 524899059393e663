import type { AnyCommand } from "../../schemas/commands.ts";
import type { GroupResult } from "../../schemas/http.ts";
import type { OfferResult } from "../../schemas/views.ts";
import { Refusal } from "../../src/core/refusal.ts";
import type { Scene } from "../../src/scene/scene.ts";

export interface JournaledCommand {
  tick: number;
  /** As JSON, taken before the engine saw it. */
  command: string;
  /** The agents who accepted, if it was an offer. */
  accepted?: string[];
}

/** What one commit added to the last checkpoint, and where that left the scene. */
export interface Progress {
  commands: JournaledCommand[];
  tick: number;
  seq: number;
}

export function whoAccepted(command: AnyCommand, result: unknown): string[] | undefined {
  if (command.type === "offer" || command.type === "leasedOffer")
    return (result as OfferResult).accepted ? [command.agent] : [];
  if (command.type !== "offerToGroup") return undefined;
  return (result as GroupResult).results.filter(({ accepted }) => accepted).map(({ agent }) => agent);
}

/**
 * Brings a restored scene up to its last commit, and lists what went differently. Nothing does unless a deploy
 * changed the engine or the user's code. Without `runTicks` only the commands are applied.
 */
export function replay(scene: Scene, journal: Progress[], runTicks: boolean): string[] {
  const differences: string[] = [];
  const reach = (tick: number) => runTicks && tick > scene.tick && scene.advanceTo(tick);
  for (const { commands, tick } of journal) {
    for (const journaled of commands) {
      reach(journaled.tick);
      differences.push(...applyAgain(scene, journaled));
    }
    reach(tick);
  }
  const seq = journal.at(-1)?.seq ?? scene.seq;
  if (seq !== scene.seq) differences.push(`its last event is now ${scene.seq}, and was ${seq}`);
  return differences;
}

function applyAgain(scene: Scene, { command: json, accepted: before = [] }: JournaledCommand): string[] {
  const command: AnyCommand = JSON.parse(json);
  try {
    const now = new Set(whoAccepted(command, scene.apply(command)));
    const lost = before.filter((agent) => !now.delete(agent));
    // The game was told that these had declined.
    for (const agent of now) scene.apply({ type: "cancelInterrupt", agent });
    return [
      ...lost.map((agent) => `${JSON.stringify(agent)} now declines an offer that it had accepted`),
      ...[...now].map((agent) => `${JSON.stringify(agent)} now accepts an offer that it had declined; it is cancelled`),
    ];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return [`a stored ${command.type} is now refused: ${JSON.stringify(error.message)}`];
  }
}
