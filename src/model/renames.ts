import type { JsonObject } from "../../schemas/common.ts";
import type { Save, SavedAgent } from "../../schemas/save.ts";
import type { World as Definition } from "../../schemas/world.ts";
import { NOTHING, own } from "../core/value.ts";
import type { World } from "./world.ts";

/** Translates older names into those of one section of a world, by the world's `renamed`. */
export class Renames {
  constructor(
    private readonly newNames: Readonly<Record<string, string | null>> = NOTHING,
    private readonly declared: object,
  ) {}

  has(name: string): boolean {
    return Object.hasOwn(this.declared, name);
  }

  /**
   * The name now, or null if its data is dropped on purpose. A scene may sleep through several renames, so a chain is
   * followed to its end. A name that leads to nothing declared is left as it is.
   */
  of(old: string): string | null {
    const seen = new Set<string>();
    let name: string | null | undefined = old;
    while (typeof name === "string" && !this.has(name) && !seen.has(name)) {
      seen.add(name);
      name = own(this.newNames, name);
    }
    return name === null || (name !== undefined && this.has(name)) ? name : old;
  }

  /** The same values under their new names. A value whose new name is already taken keeps its old name. */
  record<T>(values: Readonly<Record<string, T>>): Record<string, T> {
    if (this.newNames === NOTHING) return values;
    const renamed = new Map<string, T>();
    for (const [old, value] of Object.entries(values)) {
      const name = this.of(old);
      if (name !== null) renamed.set(Object.hasOwn(values, name) || renamed.has(name) ? old : name, value);
    }
    return Object.fromEntries(renamed);
  }

  /** Those of an older world's names whose values would be lost by accident. */
  lostOf(older: Readonly<Record<string, unknown>>): Set<string> {
    return new Set(Object.keys(this.record(older)).filter((name) => !this.has(name)));
  }
}

export function renamesIn({ renamed = {}, blackboard, shared, relations, needs, interrupts, archetypes }: Definition) {
  return {
    keys: new Renames(renamed.keys, blackboard),
    shared: new Renames(renamed.keys, shared),
    relations: new Renames(renamed.keys, relations),
    needs: new Renames(renamed.needs, needs),
    kinds: new Renames(renamed.kinds, interrupts.kinds),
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
