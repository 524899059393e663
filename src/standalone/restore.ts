import { z } from "zod";
import { Data, Seconds } from "../../schemas/common.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import { Refusal } from "../core/refusal.ts";
import { equal } from "../core/value.ts";
import { validate } from "../document/validate.ts";
import type { World } from "../model/world.ts";
import { Scene as Engine, type SceneOptions } from "../scene/scene.ts";
import { loadWorld } from "../world/load.ts";

/** A command that only a hosted scene's recording has: the whole scene, as it was at scene time `t`. */
const Restore = z.strictObject({
  type: z.literal("restore"),
  t: Seconds,
  /** Left out when it is the world of the `restore` before. */
  world: Data.optional(),
  /** The events of that tick. */
  events: z.array(Data),
  checkpoint: z.string(),
});
export type Restore = z.infer<typeof Restore>;

export const isRestore = (command: unknown): command is Restore => (command as Restore | null)?.type === "restore";

/** The engine that a `restore` describes. Its world runs with the code that `present` was given. */
export function restored(
  command: Restore,
  present: World,
  options: SceneOptions,
): { engine: Engine; events: SceneEvent[] } {
  const { world: document = present.document, events, checkpoint } = validate(Restore, command);
  const world = equal(document as never, present.document as never) ? present : loadWorld(document, present.extensions);
  try {
    return { engine: Engine.restore(world, checkpoint, options), events: events as SceneEvent[] };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw Refusal.invalid([{ path: "checkpoint", message: "it is damaged; download the recording again" }]);
  }
}
