import type { Duty } from "../../schemas/behaviours.ts";
import type { Behaviour, Routine } from "../model/world.ts";
import { buildRoutine, NO_HOOKS } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
/** The world's reactions, as a behaviour that has a weight only while it hosts an interrupt. */
export function buildReactions(definitions: readonly Duty[], site: Site): Behaviour {
  const routines: Routine[] = [];
  const reactions = {
    name: "reactions",
    path: site.path,
    hooks: NO_HOOKS,
    routines,
    weight: () => 0,
    next: () => null,
  };
  routines.push(...definitions.map((reaction, i) => buildRoutine(reactions, reaction, site.at(i))));
  return reactions;
}
