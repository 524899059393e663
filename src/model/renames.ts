import type { JsonObject } from "../../schemas/common.ts";
import type { Save, SavedAgent } from "../../schemas/save.ts";
import type { World as Definition } from "../../schemas/world.ts";
import { Renames } from "../core/renames.ts";
import type { World } from "./world.ts";

export function renamesIn(definition: Definition) {
  const { renamed = {}, blackboard, shared, relations, needs, interrupts, facts, archetypes } = definition;
  return {
    keys: new Renames(renamed.keys, blackboard),
    shared: new Renames(renamed.keys, shared),
    relations: new Renames(renamed.keys, relations),
    needs: new Renames(renamed.needs, needs),
    kinds: new Renames(renamed.kinds, interrupts.kinds),
    factKinds: new Renames(renamed.kinds, facts),
    archetypes: new Renames(renamed.archetypes, archetypes),
    /** An entity's keys are declared by its own entry in the world. */
    entityKeys: (listed: JsonObject) => new Renames(renamed.keys, listed),
  };
}
export type WorldRenames = ReturnType<typeof renamesIn>;

export function renamedAgent({ keys, needs, kinds, archetypes }: WorldRenames, saved: SavedAgent): SavedAgent {
  const { last, counts } = saved.interrupts;
  return {
    ...saved,
    archetype: archetypes.of(saved.archetype) ?? saved.archetype,
    blackboard: keys.record(saved.blackboard),
    starting: keys.record(saved.starting),
    assigned: saved.assigned && keys.record(saved.assigned),
    needs: needs.record(saved.needs),
    interrupts: { last: (last && kinds.of(last)) ?? undefined, counts: kinds.record(counts) },
  };
}

/** An older save under the world's present names. Its agents are given apart, and are renamed as they are read. */
export function renamedSave(
  { definition, entities }: World,
  save: Save,
  agents: Iterable<SavedAgent>,
): [Save, Iterable<SavedAgent>] {
  if (!definition.renamed) return [save, agents];
  const renames = renamesIn(definition);
  const listed = new Map(entities.map(({ id, blackboard }) => [id, renames.entityKeys(blackboard)]));
  const dropped = new Set<string>();
  for (const { id, archetype } of agents) if (!renames.archetypes.of(archetype)) dropped.add(id);
  function* renamedAgents() {
    for (const agent of agents) if (!dropped.has(agent.id)) yield renamedAgent(renames, agent);
  }
  const renamed = {
    ...save,
    shared: renames.shared.record(save.shared),
    entities: save.entities.map(({ carriedBy, ...entity }) => ({
      ...entity,
      blackboard: listed.get(entity.id)?.record(entity.blackboard) ?? entity.blackboard,
      ...(carriedBy !== undefined && !dropped.has(carriedBy) && { carriedBy }),
    })),
  };
  return [renamed, { [Symbol.iterator]: renamedAgents }];
}
