import type { Archetype as ArchetypeDefinition } from "../../schemas/agent.ts";
import { indexBehaviours } from "../archetype/variants.ts";
import type { CompiledSections } from "../model/feature.ts";
import type { Archetype } from "../model/world.ts";
import { buildHandlers } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";

/** Puts an archetype together from what each feature gives it. */
export function buildArchetype(
  name: string,
  definition: ArchetypeDefinition,
  sections: readonly CompiledSections[],
  site: Site,
): Archetype {
  const parts = sections.flatMap((section) => section.forArchetype?.(definition, site) ?? []);
  const behaviours = parts.flatMap((part) => part.behaviours ?? []);
  const on = buildHandlers(definition.on, site.at("on"));
  return { ...Object.assign({}, ...parts), name, definition, ...indexBehaviours(behaviours, on) };
}
