import type { JsonObject } from "../../schemas/common.ts";
import type { Relations, StoredRelation } from "../../schemas/relations.ts";
import { put } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import { renamesIn } from "../model/renames.ts";
import type { Stage } from "../model/stage.ts";
import { isPresent, RelationStore } from "./store.ts";

// A host keeps the relations about those who are away in storage. The engine never reads that storage in a tick or a
// command, so a journal replays without it: it is lent only to the code that copies agents out of the scene.

/** Reads the stored relations by subject. Given the ids of some agents, it may skip the subjects that none of them knows. */
export type Archive = (holders?: readonly string[]) => Iterable<[subject: string, relations: StoredRelation[]]>;

export const NO_ARCHIVE: Archive = () => [];

/** The agent that a stored relation belongs to, unless that agent has left the scene. */
export function holderOf(stage: Stage, [id, serial]: StoredRelation): Agent | undefined {
  const agent = stage.agent(id);
  return agent?.state.serial === serial ? agent : undefined;
}

/** By agent: all of its relations, from memory and from the archive. An agent with none in the archive is left out. */
export function withArchived(stage: Stage, archive: Archive, only?: readonly string[]): Map<string, Relations> {
  const renames = renamesIn(stage.world.definition).relations;
  const wanted = only && new Set(only);
  const all = new Map<string, Relations>();
  for (const [subject, stored] of archive(only)) {
    for (const relation of stored) {
      const agent = holderOf(stage, relation);
      if (!agent || wanted?.has(agent.id) === false) continue;
      const held = agent.state.relations;
      if (!all.has(agent.id)) all.set(agent.id, Object.fromEntries(held ?? []));
      put(all.get(agent.id) as Relations, subject, { ...renames.record(relation[2]), ...held?.get(subject) });
    }
  }
  return all;
}

/** Undefined if the agent has none, so that a traveller without relations is as an older release expects it. */
export function allRelationsOf(stage: Stage, id: string, archive: Archive): Relations | undefined {
  const held = stage.agent(id)?.state.relations;
  return withArchived(stage, archive, [id]).get(id) ?? (held?.size ? Object.fromEntries(held) : undefined);
}

/** Gives the agents that a loaded save has kept the relations that they had in the old stage's archive. */
export function carryArchived(old: Stage, stage: Stage, archive: Archive, kept: readonly string[]): void {
  for (const [id, relations] of kept.length > 0 ? withArchived(old, archive, kept) : []) {
    for (const [subject, values] of Object.entries<JsonObject>(relations))
      stage.system(RelationStore).put(stage.agent(id) as Agent, subject, values);
  }
}

/**
 * The ids that have come or gone since the last call, so the host can load or unload the relations about them. The
 * first call gives every id.
 */
export function takeMoves(stage: Stage): { present: string[]; absent: string[] } {
  const store = stage.system(RelationStore);
  const moves = store.moves ?? new Set(stage.bodies.keys());
  if (!store.moves)
    for (const { state } of store.holders) for (const id of state.relations?.keys() ?? []) moves.add(id);
  store.moves = new Set();
  const found = { present: [] as string[], absent: [] as string[] };
  for (const id of moves) {
    if (isPresent(stage, id)) found.present.push(id);
    else if (store.holders.size > 0) found.absent.push(id);
  }
  return found;
}
