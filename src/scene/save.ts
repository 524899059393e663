import type { Json } from "../../schemas/common.ts";
import type { Save, SavedAgent } from "../../schemas/save.ts";
import { equal } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { storedSize } from "../model/stored-size.ts";
import { savedAgent, savedEntity } from "../population/saved.ts";
import { type Archive, withArchived } from "../relations/archive.ts";
import { jsonOfBodies } from "./checkpoint.ts";

/** A default longer than this is a table or a script. A copy for each agent could make the save too large to load. */
const LONG_DEFAULT = 256;

function withoutLongDefaults({ world }: Stage, { archetype }: Agent, saved: SavedAgent): SavedAgent {
  const isLeftOut = ([key, value]: [string, Json]) =>
    storedSize(value) > LONG_DEFAULT &&
    !Object.hasOwn(saved.starting, key) &&
    equal(value, archetype.keys[world.keys.get(key) as number]);
  const entries = Object.entries(saved.blackboard);
  if (!entries.some(isLeftOut)) return saved;
  return { ...saved, blackboard: Object.fromEntries(entries.filter((entry) => !isLeftOut(entry))) };
}

/** The save's JSON, in pieces. A large crowd's save fits in memory only as text, and not as one string. */
export function writeSave(stage: Stage, archive: Archive): string[] {
  const save = { format: "townsfolk-save", version: 1, t: stage.t, shared: {} } as Save;
  for (const part of stage.world.features.sceneParts) part.save?.write?.(save, stage);
  const archived = withArchived(stage, archive);
  function agentOf(agent: Agent): SavedAgent {
    const saved = withoutLongDefaults(stage, agent, savedAgent(stage, agent));
    return archived.has(agent.id) ? { ...saved, relations: archived.get(agent.id) } : saved;
  }
  return jsonOfBodies(stage, save, (entity) => savedEntity(stage, entity), agentOf);
}
