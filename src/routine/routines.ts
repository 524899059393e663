import type { Duty, Hooks as HooksDefinition } from "../../schemas/behaviours.ts";
import type { Node as NodeSource } from "../../schemas/node.ts";
import type { Node } from "../model/node.ts";
import type { Behaviour, Hooks, Routine } from "../model/world.ts";
import { buildInstant, buildSteps, buildUnit } from "../tree/compile/build.ts";
import type { Site } from "../tree/compile/site.ts";

export const NO_HOOKS: Hooks = { activate: null, deactivate: null, on: new Map(), electWhen: null };

const buildHook = (sources: NodeSource[], site: Site): Node => buildUnit(site.path, sources, site, buildInstant);

export const buildHandlers = (on: Record<string, NodeSource[]>, site: Site): Map<string, Node> =>
  new Map(Object.entries(on).map(([signal, nodes]) => [signal, buildHook(nodes, site.at(signal).knowing("signal"))]));

export const buildHooks = ({ activate, deactivate, on, electWhen }: HooksDefinition, site: Site): Hooks => ({
  activate: activate ? buildHook(activate, site.at("activate")) : null,
  deactivate: deactivate ? buildHook(deactivate, site.at("deactivate")) : null,
  on: buildHandlers(on, site.at("on")),
  electWhen: electWhen === undefined ? null : site.at("electWhen").condition(electWhen),
});

/** A duty, a method or a reaction. */
export function buildRoutine(behaviour: Behaviour, { name, on = [], when, steps }: Duty, site: Site): Routine {
  const kinds = [on].flat();
  for (const kind of kinds)
    site.at("on").lookUp("interrupt kind", kind, site.compiler.declared.definition.interrupts.kinds);
  return {
    path: site.path,
    name: name ?? null,
    behaviour,
    on: kinds,
    when: when === undefined ? null : site.at("when").condition(when),
    steps: buildSteps(behaviour.path, steps, site.at("steps")),
  };
}

/** A routine that is only its steps. */
export const routineOfSteps = (behaviour: Behaviour, path: string, steps: readonly Node[]): Routine => ({
  path,
  name: null,
  behaviour,
  on: [],
  when: null,
  steps,
});
