import type { Behaviour as BehaviourDefinition } from "../../schemas/behaviours.ts";
import { asNumber } from "../expression/convert.ts";
import type { Behaviour, Routine } from "../model/world.ts";
import { buildSteps } from "../tree/compile/build.ts";
import { buildHooks, routineOfSteps } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";

/** A behaviour from the world's `behaviours`. One with no `priority` only handles signals. */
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
    weight: (ctx) => ctx.evaluate(priority) ?? 0,
    next: () => routines[0] ?? null,
  };
  const steps = buildSteps(site.path, definition.steps, site.at("steps"));
  if (steps.length > 0) routines.push(routineOfSteps(behaviour, site.path, steps));
  return behaviour;
}
