import type { Json } from "../../schemas/common.ts";
import type { Save, SavedAgent } from "../../schemas/save.ts";
import { LIMITS } from "../core/limits.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { equal } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityState } from "../model/state.ts";
import { storedSize } from "../model/stored-size.ts";
import type { World } from "../model/world.ts";
import { checkSavedAgent, checkSavedEntity, savedAgent, savedEntity } from "../population/saved.ts";
import { capacity } from "../population/spawn.ts";
import { stringifyWithin } from "./checkpoint.ts";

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

export function writeSave(stage: Stage): Save {
  const entities = [...stage.entities.values()].map((entity) => savedEntity(stage, entity));
  const agents = stage.roster.agents.map((agent) => withoutLongDefaults(stage, agent, savedAgent(stage, agent)));
  // Agents share their defaults in memory, but not in a file.
  stringifyWithin([...entities, ...agents], { left: LIMITS.stateSize });
  const save: Save = { format: "townsfolk-save", version: 1, t: stage.t, shared: {}, entities, agents };
  for (const part of stage.world.features.sceneParts) part.save?.write?.(save, stage);
  return save;
}

/** Checks a save against a world, and gives a function that makes the states of its bodies. */
export function checkSave(world: World, save: Save): (stage: Stage) => [EntityState[], AgentState[]] {
  const problems = new Problems();
  const checker = world.compiler.checker(problems);
  for (const part of world.features.sceneParts) part.save?.check?.(save, checker);
  const most = capacity("agents", world.keys.size);
  if (save.agents.length > most)
    problems.error("agents", `with this world's keys a scene holds at most ${most} agents`);
  const ids = new Set<string>();
  for (const list of ["entities", "agents"] as const) {
    for (const [i, { id }] of save[list].entries()) {
      if (ids.has(id) || world.keys.has(id))
        problems.error(pathTo(list, i, "id"), `${quote(id)} is already an id or a key; ids must differ`);
      ids.add(id);
    }
  }
  const carried = new Map(save.agents.map(({ id }) => [id, [] as string[]]));
  const entities = save.entities.map((saved, i) => {
    const { id, carriedBy } = saved;
    if (carriedBy !== undefined && !carried.get(carriedBy)?.push(id)) {
      problems.error(pathTo("entities", i, "carriedBy"), unknownName("agent", carriedBy, carried.keys()));
    }
    return checkSavedEntity(checker, saved, pathTo("entities", i));
  });
  const agents = save.agents.map((saved, i) => {
    const make = checkSavedAgent(world, checker, saved, pathTo("agents", i));
    return (stage: Stage) => make(stage, carried.get(saved.id) ?? []);
  });
  problems.refuseIfAny();
  return (stage) => [entities.map((make) => make(stage)), agents.map((make) => make(stage))];
}
