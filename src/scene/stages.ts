import type { Save } from "../../schemas/save.ts";
import type { EventLog } from "../model/event-log.ts";
import { renamedSave } from "../model/renames.ts";
import { Stage } from "../model/stage.ts";
import type { SceneState } from "../model/state.ts";
import type { World } from "../model/world.ts";
import { spawnAgent, spawnEntity } from "../population/spawn.ts";
import { stopAllActivity } from "../population/stop.ts";
import { NO_PARAMS } from "../tree/compile/params.ts";
import { populate, type readCheckpoint } from "./checkpoint.ts";
import { checkSave } from "./save.ts";

export function firstStage(world: World, events: EventLog, log: Stage["log"], orderPrefix: string): Stage {
  const stage = new Stage(world, world.features.createScene(world, orderPrefix), events, log);
  for (const shape of world.entities) spawnEntity(stage, shape, NO_PARAMS);
  for (const seed of world.agents) spawnAgent(stage, seed);
  return stage;
}

export function stageFromCheckpoint(
  world: World,
  { scene, entities, agents }: ReturnType<typeof readCheckpoint>,
  events: EventLog,
  log: Stage["log"],
): Stage {
  const stage = new Stage(world, scene, events, log);
  populate(stage, entities, agents);
  return stage;
}

/** An empty stage that takes over another's events, its count of work, and the changes that it has yet to report. */
export function successorOf(old: Stage, world: World, state: SceneState): Stage {
  const stage = new Stage(world, state, old.events, old.log);
  stage.work.steps = old.work.total;
  stage.changedIds = old.changedIds && new Set([...old.changedIds, ...old.bodies.keys()]);
  return stage;
}

/** A stage made from a save. Whatever was under way on the old one is ended first, so that the game gets the events. */
export function stageFromSave(old: Stage, sent: Save): Stage {
  const { world } = old;
  const save = renamedSave(world, sent);
  const bodiesOn = checkSave(world, save);
  for (const agent of [...old.roster.agents]) stopAllActivity(old, agent);
  old.settle();
  // A `finally` may have made an offer to an agent that had already been stopped.
  for (const agent of old.roster.agents.filter(({ state }) => state.interrupt)) stopAllActivity(old, agent);
  const state = { ...old.state, tick: world.clock.ticksIn(save.t) };
  for (const part of world.features.sceneParts) part.save?.read(state, save, world);
  const stage = successorOf(old, world, state);
  populate(stage, ...bodiesOn(stage));
  return stage;
}
