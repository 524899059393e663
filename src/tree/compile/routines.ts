import type { Duty, Hooks as HooksDefinition } from "../../../schemas/behaviours.ts";
import type { Node as NodeSource } from "../../../schemas/node.ts";
import { mapValues } from "../../core/value.ts";
import type { Node } from "../../model/node.ts";
import type { Behaviour, Hooks, Routine } from "../../model/world.ts";
import { buildInstant, buildSteps, buildUnit } from "./build.ts";
import type { Site } from "./site.ts";

export const NO_HOOKS: Hooks = { activate: null, deactivate: null, on: new Map(), electWhen: null };

const buildHook = (sources: NodeSource[], site: Site): Node => buildUnit(site.path, sources, site, buildInstant);

export const buildHandlers = (on: Record<string, NodeSource[]>, site: Site): Map<string, Node> =>
  new Map(
    Object.entries(on).map(([signal, nodes]) => [signal, buildHook(nodes, site.at(signal).withLocals("signal"))]),
  );

export const buildHooks = ({ activate, deactivate, on, electWhen }: HooksDefinition, site: Site): Hooks => ({
  activate: activate ? buildHook(activate, site.at("activate")) : null,
  deactivate: deactivate ? buildHook(deactivate, site.at("deactivate")) : null,
  on: buildHandlers(on, site.at("on")),
  electWhen: electWhen === undefined ? null : site.at("electWhen").condition(electWhen),
});

/** A duty, a method or a reaction. */
export function buildRoutine(
  behaviour: Behaviour,
  { name, on = [], when, decline = [], steps }: Duty,
  site: Site,
): Routine {
  const kinds = [on].flat();
  for (const kind of kinds)
    site.at("on").lookUp("interrupt kind", kind, site.compiler.declared.definition.interrupts.kinds);
  if (kinds.length === 0 && decline.length > 0) site.at("decline").error("only a handler declines; add `on`");
  return {
    path: site.path,
    name: name ?? null,
    behaviour,
    on: kinds,
    when: when === undefined ? null : site.at("when").condition(when),
    declines: decline.map(({ when, reason }, i) => ({ when: site.at("decline", i, "when").condition(when), reason })),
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
  declines: [],
  steps,
});

/** Compiles each entry of a section of the world, such as `jobs`. */
export const buildSection = <D, T>(
  site: Site,
  definitions: Readonly<Record<string, D>>,
  build: (name: string, definition: D, site: Site) => T,
): Record<string, T> => mapValues(definitions, (definition, name) => build(name, definition, site.at(name)));

/** The entries of a section that an archetype lists, each once. */
export const listedFrom = <T>(site: Site, what: string, names: readonly string[], section: Record<string, T>): T[] => [
  ...new Set(names.flatMap((name, i) => site.at(i).lookUp(what, name, section) ?? [])),
];
