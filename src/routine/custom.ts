import type { Behaviour as BehaviourDefinition, Duty } from "../../schemas/behaviours.ts";
import { asNumber } from "../expression/convert.ts";
import type { Behaviour, Routine } from "../model/world.ts";
import { buildSteps } from "../tree/compile/build.ts";
import type { Site } from "../tree/compile/site.ts";
import { buildHooks, buildRoutine, NO_HOOKS, routineOfSteps } from "./routines.ts";

/** Its `priority` is its weight, and its steps are its run. With no priority it only handles signals. */
export function buildCustom(name: string, definition: BehaviourDefinition, site: Site): Behaviour {
  if (definition.priority === undefined && definition.steps.length > 0) {
    site.error("a behaviour with `steps` needs a `priority`, or it would never be elected; a job's is 0.7");
  }
  const priority = site.at("priority").watched(definition.priority ?? 0, asNumber);
  const routines: Routine[] = [];
  const behaviour: Behaviour = {
    name,
    path: site.path,
    hooks: buildHooks(definition, site),
    routines,
    weight: (turn) => turn.work(priority) ?? 0,
    next: () => routines[0] ?? null,
  };
  const steps = buildSteps(site.path, definition.steps, site.at("steps"));
  if (steps.length > 0) routines.push(routineOfSteps(behaviour, site.path, steps));
  return behaviour;
}

/** The world's reactions stand only as the host of an interrupt. */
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
