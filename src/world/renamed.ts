import type { Renamed } from "../../schemas/renamed.ts";
import type { World as Definition } from "../../schemas/world.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { Renames } from "../core/renames.ts";
import { quote, unknownName } from "../core/suggest.ts";
import type { EntityShape } from "../model/state.ts";

/** Refuses an entry of `renamed` that could have no effect, since its author expects data to be carried over. */
export function checkRenamed(definition: Definition, entities: readonly EntityShape[], problems: Problems): void {
  const { renamed, blackboard, shared, relations, needs, interrupts, facts, archetypes } = definition;
  if (!renamed) return;
  const check = (list: keyof Renamed, noun: string, sections: object[]) => {
    const renames = sections.map((declared) => new Renames(renamed[list], declared));
    for (const [old, name] of Object.entries(renamed[list] ?? {})) {
      const isDeclared = renames.some((section) => section.has(old));
      // Renaming to null drops a name, so it is a mistake only while that name is still declared.
      const hasEffect = renames.some((section) => (isDeclared ? (section.of(old) ?? old) : section.of(old)) !== old);
      if (hasEffect) continue;
      const message = isDeclared
        ? `the ${noun} ${quote(old)} is still declared; remove this entry, or choose a name that was never used`
        : unknownName(noun, name as string, sections.flatMap(Object.keys));
      problems.error(pathTo("renamed", list, old), message);
    }
  };
  check("keys", "key", [blackboard, shared, relations, ...entities.map((entity) => entity.blackboard)]);
  check("needs", "need", [needs]);
  check("kinds", "kind", [interrupts.kinds, facts]);
  check("archetypes", "archetype", [archetypes]);
}
