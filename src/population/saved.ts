import type { SavedAgent, SavedEntity } from "../../schemas/save.ts";
import { NEVER } from "../core/clock.ts";
import { pathTo } from "../core/problems.ts";
import { byName, isEmpty, mapValues } from "../core/value.ts";
import { type Agent, type Entity, newEntityState } from "../model/body.ts";
import { levelsOf } from "../model/needs.ts";
import { HIDDEN, USING } from "../model/sockets.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityState, Params } from "../model/state.ts";
import { facingOf } from "../model/walk.ts";
import type { Checker } from "../model/world.ts";
import { NO_PARAMS } from "../tree/compile/params.ts";
import { checkEntity } from "./entity.ts";
import { checkAgent, checkValues } from "./seed.ts";
import { newAgentState } from "./spawn.ts";

export function savedAgent(stage: Stage, agent: Agent): SavedAgent {
  const { state } = agent;
  // What a running node plugged in for its own use ends with that node.
  const sockets = Object.entries(state.sockets).filter(([name]) => name !== USING && !name.startsWith(HIDDEN));
  return {
    id: state.id,
    archetype: state.archetype,
    index: state.index,
    at: stage.positionOf(agent),
    facing: facingOf(stage, agent),
    paused: state.departure === null && state.pause?.until === NEVER,
    blackboard: byName(stage.world.keys, state.keys),
    starting: state.starting,
    interrupts: { ...(state.lastInterrupt !== null && { last: state.lastInterrupt }), counts: state.interruptCounts },
    needs: levelsOf(agent, stage.state.tick),
    sockets: Object.fromEntries(sockets.map(([name, { node, params }]) => [name, { node, params }])),
    random: state.random,
    ...(state.baggage && { baggage: state.baggage }),
  };
}

export function savedEntity(stage: Stage, entity: Entity): SavedEntity {
  const { carriedBy, params } = entity.state;
  return { ...stage.shapeOf(entity), ...(carriedBy !== null && { carriedBy }), ...(!isEmpty(params) && { params }) };
}

/** Checks a saved agent. What it gives makes the agent's state, on a stage that is at the right time. */
export function checkSavedAgent(checker: Checker, saved: SavedAgent, at: string): (stage: Stage) => AgentState {
  const { definition, problems } = checker;
  const seed = checkAgent(checker, { ...saved, sockets: {} }, NO_PARAMS, at);
  checkValues(saved.starting, pathTo(at, "starting"), problems, definition.blackboard);
  const sockets =
    saved.sockets &&
    mapValues(saved.sockets, ({ node, params }, name) =>
      checker.plug(node, params as Params, pathTo(at, "sockets", name, "node")),
    );
  return (stage) => {
    const state = newAgentState(stage, {
      ...seed,
      id: saved.id,
      index: saved.index,
      at: saved.at,
      blackboard: { ...saved.starting, ...saved.blackboard },
    });
    state.starting = saved.starting;
    state.baggage = saved.baggage ?? null;
    state.sockets = sockets ?? state.sockets;
    state.random = saved.random ?? state.random;
    state.lastInterrupt = saved.interrupts.last ?? null;
    state.interruptCounts = saved.interrupts.counts;
    if (saved.paused) state.pause = { since: stage.state.tick, by: null, until: NEVER, facing: state.facing };
    return state;
  };
}

/** The same for an entity. Those that it names may have left the scene before it was saved. */
export function checkSavedEntity(checker: Checker, saved: SavedEntity, at: string): (stage: Stage) => EntityState {
  const { carriedBy = null, params = NO_PARAMS, ...entity } = saved;
  const anyone = { has: () => true, ids: () => [], markOf: () => undefined };
  const shape = checkEntity(checker, entity, params as Params, at, anyone);
  return ({ state }) => ({ ...newEntityState(++state.bodiesMade, shape, params as Params), carriedBy });
}
