import type { WallClock } from "../../schemas/days.ts";
import { alignWithWall } from "../clock/set.ts";
import type { EventLog } from "../model/event-log.ts";
import { Stage } from "../model/stage.ts";
import type { SceneState } from "../model/state.ts";
import type { World } from "../model/world.ts";
import { spawnAgent, spawnEntity } from "../population/spawn.ts";
import { NO_PARAMS } from "../tree/compile/params.ts";
import { populate, type readCheckpoint } from "./checkpoint.ts";

export function firstStage(
  world: World,
  events: EventLog,
  log: Stage["log"],
  orderPrefix: string,
  wall: WallClock | null,
): Stage {
  const state = world.features.createScene(world, orderPrefix);
  if (wall) alignWithWall(state, 0, world.clock, wall);
  const stage = new Stage(world, state, events, log);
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
