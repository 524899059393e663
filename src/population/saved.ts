import type { SavedAgent, SavedEntity } from "../../schemas/save.ts";
import { onMap } from "../core/position.ts";
import { pathTo } from "../core/problems.ts";
import { isEmpty, mapValues } from "../core/value.ts";
import type { Agent, Entity } from "../model/body.ts";
import type { SavedContext } from "../model/feature.ts";
import { shapeOnGround } from "../model/ground.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityState, Params } from "../model/state.ts";
import type { Checker, World } from "../model/world.ts";
import { NO_PARAMS } from "../tree/compile/params.ts";
import { checkEntity } from "./entity.ts";
import { checkAgent } from "./seed.ts";
export function savedAgent(stage: Stage, agent: Agent): SavedAgent {
  const saved = { id: agent.id, archetype: agent.state.archetype } as SavedAgent;
  for (const { save } of stage.world.features.agentParts) save?.write(saved, agent, stage);
  return saved;
}

export function savedEntity(stage: Stage, entity: Entity): SavedEntity {
  const { params } = entity.state;
  const saved: SavedEntity = { ...stage.shapeOf(entity), ...(!isEmpty(params) && { params }) };
  for (const { save } of stage.world.features.entityParts) save?.write(saved, entity.state);
  return saved;
}

/** Checks a saved agent, and gives a function that makes its state on a stage that is at the right time. */
export function checkSavedAgent(
  { features, firstMap }: World,
  checker: Checker,
  saved: SavedAgent,
  path: string,
  within: SavedContext,
): (stage: Stage, carrying: readonly string[]) => AgentState {
  const listed = checkAgent(checker, { ...saved, sockets: {} }, NO_PARAMS, path);
  for (const { save } of features.agentParts) save?.check?.(saved, checker, path, within);
  const sockets = mapValues(saved.sockets ?? {}, ({ node, params }, name) =>
    checker.plug(node, params as Params, pathTo(path, "sockets", name, "node")),
  );
  const seed = {
    ...listed,
    id: saved.id,
    index: saved.index,
    at: onMap(saved.at, saved.map ?? firstMap),
    own: saved.own ?? listed.own,
    sockets,
  };
  return (stage, carrying) => {
    const state = features.createAgent(stage, seed);
    for (const { save } of features.agentParts) save?.read(state, saved, { stage, seed, carrying });
    return state;
  };
}

/** Like `checkSavedAgent`. The ids that an entity names are not checked, since those bodies may have left. */
export function checkSavedEntity(checker: Checker, saved: SavedEntity, path: string): (stage: Stage) => EntityState {
  const { carriedBy: _, params = NO_PARAMS, ...entity } = saved;
  const anyone = { has: () => true, ids: () => [], markOf: () => undefined };
  const shape = shapeOnGround(checker.maps, checkEntity(checker, entity, params as Params, path, anyone));
  return ({ state: scene, world: { features } }) => {
    const state = features.createEntity(++scene.bodiesMade, shape, params as Params);
    for (const { save } of features.entityParts) save?.read(state, saved);
    return state;
  };
}
