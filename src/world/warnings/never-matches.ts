import type { Problems } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { own } from "../../core/value.ts";
import type { World } from "../../model/world.ts";
import type { Check } from "../../tree/nodes/instant.ts";
import { nodesOfArchetype, type Plugs } from "./trees.ts";

/** The part of an entity that each kind of node uses. */
export const PARTS = { sit: "seat", join: "gathering", useSlot: "slots", waitForService: "servicePoint" } as const;

/** Nodes that ask an entity for a part that it lacks, or an agent for a sense. */
export function neverMatches({ archetypes, entities }: World, problems: Problems, plugs: Plugs): void {
  const shapes = new Map(entities.map((shape) => [shape.id, shape]));
  /** The trees that have been checked for each set of senses, since archetypes share most of theirs. */
  const checked = new Map<string, Set<object>>();
  for (const archetype of archetypes.values()) {
    const senses = Object.keys(archetype.definition.senses ?? {}).join();
    const seen = checked.get(senses) ?? new Set();
    checked.set(senses, seen);
    for (const { kind, path, source, when, logic } of nodesOfArchetype(archetype, plugs, seen)) {
      const part = own(PARTS, kind);
      const shape = part && shapes.get(source[kind as keyof typeof PARTS] as string);
      if (part && shape && !shape[part])
        problems.warn("NeverMatches", path, `${quote(shape.id)} has no \`${part}\`, so this always fails; give it one`);
      for (const sense of ["sight", "hearing"] as const) {
        const isAsked = when?.reads.has(sense) || (logic as Partial<Check>).condition?.reads.has(sense);
        if (!isAsked || archetype.definition.senses?.[sense]) continue;
        problems.warn(
          "NeverMatches",
          path,
          `${quote(archetype.name)} has no ${sense}; give it \`senses: { ${sense}: { range: 8 } }\``,
        );
      }
    }
  }
}
