import type { Node } from "../../model/node.ts";
import type { Archetype, Behaviour, Routine } from "../../model/world.ts";
import { descendants } from "../../tree/frames.ts";

export const nodesOfRoutine = ({ steps }: Routine): Node[] => steps.flatMap(descendants);

export const treesOfBehaviour = ({ routines, hooks }: Behaviour): Node[] => [
  ...routines.flatMap(({ steps }) => steps),
  ...[hooks.activate, hooks.deactivate].flatMap((hook) => hook ?? []),
];

/** Every node that an archetype has from the start. */
export const nodesOfArchetype = ({ behaviours, listeners, mappings }: Archetype): Node[] =>
  [
    ...behaviours.flatMap(treesOfBehaviour),
    ...[...listeners.values()].flat(),
    ...mappings.map((each) => each.do),
  ].flatMap(descendants);
