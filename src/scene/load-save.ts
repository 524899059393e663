import { type Save, SavedAgent, type SavedEntity } from "../../schemas/save.ts";
import type { Travellers } from "../../schemas/travel.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { validate } from "../document/validate.ts";
import { renamedSave } from "../model/renames.ts";
import type { Stage } from "../model/stage.ts";
import type { World } from "../model/world.ts";
import { checkSavedAgent, checkSavedEntity } from "../population/saved.ts";
import { capacity } from "../population/spawn.ts";
import { stopAllActivity } from "../population/stop.ts";
import { type SavedIds, Whereabouts } from "../travel/whereabouts.ts";
import { populate } from "./checkpoint.ts";
import { successorOf } from "./stages.ts";

interface LoadOptions {
  /** In place of the save's. They are read one at a time, and more than once, since a large crowd's do not fit in memory together. */
  agents?: Iterable<SavedAgent>;
  /** Whether an agent who is leaving stays on its journey, or is replaced like any other. */
  keepsLeaving?: boolean;
}

/** A stage made from a save. Whatever was under way on the old one is ended first, so that the game gets the events. */
export function stageFromSave(
  old: Stage,
  sent: Save,
  options: LoadOptions = {},
): { stage: Stage; travellers: Travellers } {
  const { world } = old;
  const { keepsLeaving = false } = options;
  const [save, agents] = renamedSave(world, sent, options.agents ?? sent.agents);
  const ids = checkSave(world, save, agents);
  checkRoomForTravellers(world, new Whereabouts(old, ids, keepsLeaving));
  for (const agent of [...old.roster.agents]) stopAllActivity(old, agent);
  old.settle();
  // A `finally` may have made an offer to an agent that had already been stopped.
  for (const agent of old.roster.agents.filter(({ state }) => state.interrupt)) stopAllActivity(old, agent);
  const state = { ...old.state, tick: world.clock.ticksIn(save.t) };
  for (const part of world.features.sceneParts) part.save?.read(state, save, world, old);
  const stage = successorOf(old, world, state);
  const whereabouts = new Whereabouts(old, ids, keepsLeaving);
  addBodies(stage, save, whereabouts.entities(save.entities), whereabouts.agents(agents));
  whereabouts.resumeJourneys(stage);
  return { stage, travellers: whereabouts.travellers };
}

/** Validates each of a save's agents as it is read. */
export const validatedAgents = (agents: Iterable<unknown>): Iterable<SavedAgent> => ({
  *[Symbol.iterator]() {
    let i = 0;
    for (const agent of agents) yield validate(SavedAgent, agent, pathTo("agents", i++));
  },
});

function checkSave(world: World, save: Save, agents: Iterable<SavedAgent>): SavedIds {
  const problems = new Problems();
  const checker = world.compiler.checker(problems);
  for (const part of world.features.sceneParts) part.save?.check?.(save, checker);
  const ids = new Map<string, "agent" | "entity">();
  function addId(id: string, kind: "agent" | "entity", path: string): void {
    if (ids.has(id) || world.keys.has(id))
      problems.error(pathTo(path, "id"), `${quote(id)} is already an id or a key; ids must differ`);
    ids.set(id, kind);
  }

  for (const [i, saved] of save.entities.entries()) {
    addId(saved.id, "entity", pathTo("entities", i));
    checkSavedEntity(checker, saved, pathTo("entities", i));
  }
  const most = capacity("agents", world.keys.size);
  const agentIds: string[] = [];
  for (const saved of agents) {
    if (agentIds.length === most) {
      problems.error("agents", `with this world's keys a scene holds at most ${most} agents`);
      break;
    }
    const path = pathTo("agents", agentIds.push(saved.id) - 1);
    addId(saved.id, "agent", path);
    checkSavedAgent(world, checker, saved, path, save);
  }
  for (const [i, { carriedBy }] of save.entities.entries()) {
    if (carriedBy === undefined || ids.get(carriedBy) === "agent") continue;
    problems.error(pathTo("entities", i, "carriedBy"), unknownName("agent", carriedBy, agentIds));
  }
  problems.refuseIfAny();
  return ids;
}

function checkRoomForTravellers({ keys }: World, whereabouts: Whereabouts): void {
  const hasRoom =
    whereabouts.count("agent") <= capacity("agents", keys.size) &&
    whereabouts.count("entity") <= capacity("entities", keys.size);
  if (hasRoom) return;
  const fix = "send some away or remove them, and load it again";
  throw new Refusal(
    "conflict",
    `the scene has no room for both the save and the travellers who have arrived since; ${fix}`,
  );
}

/** The bodies have been checked already. */
function addBodies(stage: Stage, save: Save, entities: readonly SavedEntity[], agents: Iterable<SavedAgent>): void {
  const { world } = stage;
  const checker = world.compiler.checker(new Problems());
  const carried = new Map<string | undefined, string[]>();
  for (const { id, carriedBy } of entities) if (!carried.get(carriedBy)?.push(id)) carried.set(carriedBy, [id]);
  populate(
    stage,
    entities.map((saved) => checkSavedEntity(checker, saved, "")(stage)),
    Array.from(agents, (saved) => checkSavedAgent(world, checker, saved, "", save)(stage, carried.get(saved.id) ?? [])),
  );
}
