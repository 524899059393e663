import type { Node } from "../../model/node.ts";
import type { Archetype, Behaviour, Routine, World } from "../../model/world.ts";
import { descendants } from "../../tree/frames.ts";

/** The trees that the world plugs in anywhere, by their keys. */
export type Plugs = ReadonlyMap<string, Node | null>;

export const nodesOfRoutine = ({ steps }: Routine): Node[] => steps.flatMap(descendants);

export const treesOfBehaviour = ({ routines, hooks }: Behaviour): Node[] => [
  ...routines.flatMap(({ steps }) => steps),
  ...[hooks.activate, hooks.deactivate].flatMap((hook) => hook ?? []),
];

/** Every node that an archetype starts with, skipping the trees in `seen` and adding the rest to `seen`. */
export function nodesOfArchetype(
  { behaviours, listeners, mappings, sockets }: Archetype,
  plugs: Plugs,
  seen = new Set<object>(),
): Node[] {
  const isNew = (part: object) => !seen.has(part) && seen.add(part);
  return [
    ...behaviours.filter(isNew).flatMap(treesOfBehaviour),
    ...[...listeners.values()].flat().filter(isNew),
    ...mappings.filter(isNew).map((each) => each.do),
    ...Object.values(sockets)
      .flatMap(({ key }) => plugs.get(key) ?? [])
      .filter(isNew),
  ].flatMap(descendants);
}

/** The nodes of every routine, hook, handler, mapping and plug of a world, in a list for each. */
export function allTrees({ routines, behaviours, archetypes, mappings, rules }: World, plugs: Plugs): Node[][] {
  const roots = new Set([
    ...[...behaviours.values()].flatMap(({ hooks }) => [hooks.activate, hooks.deactivate, ...hooks.on.values()]),
    ...[...archetypes.values()].flatMap(({ listeners }) => [...listeners.values()].flat()),
    ...[...mappings.values()].map((mapping) => mapping.do),
    ...rules.map((rule) => rule.do),
    ...plugs.values(),
  ]);
  return [
    ...[...routines.values()].map(nodesOfRoutine),
    ...[...roots].flatMap((root) => (root ? [descendants(root)] : [])),
  ];
}
