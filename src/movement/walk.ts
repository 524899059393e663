import type { Point } from "../../schemas/common.ts";
import { facingAt, travelled } from "../core/anchors.ts";
import { along, asFacing, bearing, EPSILON, lengthOf, samePoint } from "../core/geometry.ts";
import { type Position, toPoint } from "../core/position.ts";
import type { Agent } from "../model/body.ts";
import { standingOnGround } from "../model/ground.ts";
import type { Stage } from "../model/stage.ts";
import { Occupancy, radiusOf } from "./occupancy.ts";
import type { MovementState, Walk } from "./state.ts";

/** False for the walk of an agent that has been put somewhere, and has yet to plan its way on from there. */
const hasSetOff = (walk: Walk): boolean => !walk.blocked || walk.arrives > walk.departed;

/** The agent's walk; null while the agent is paused, or has been put somewhere and has yet to set off from there. */
export const activeWalk = ({ state: { walk, pause } }: Agent): Walk | null =>
  walk && !pause && walk.arrives > walk.departed ? walk : null;

export function facingOf(stage: Stage, agent: Agent): number {
  const walk = activeWalk(agent);
  // A walk that only waits at a portal goes in no direction.
  const goesNowhere = walk?.portal && walk.path.length === 2 && lengthOf(walk.path) === 0;
  return walk && !goesNowhere
    ? facingAt(walk, agent.ownTick(stage.state.tick), stage.world.clock.tick)
    : agent.state.facing;
}

const goneAlong = (stage: Stage, agent: Agent, walk: Walk): number =>
  travelled(walk, agent.ownTick(stage.state.tick), stage.world.clock.tick);

/** What is left of a walk's path. */
export function pathAhead(stage: Stage, agent: Agent, walk: Walk): Point[] {
  const { at, next } = along(walk.path, goneAlong(stage, agent, walk));
  return [at, ...walk.path.slice(next)];
}

/** The goals that a walk has yet to pass, and always its last. */
export function goalsAhead(stage: Stage, agent: Agent, walk: Walk): readonly Position[] {
  const { goals, reachedAfter } = walk;
  if (goals.length === 1) return goals;
  const gone = goneAlong(stage, agent, walk);
  const isAhead = (reached: number | undefined) => reached === undefined || reached > gone + EPSILON;
  return goals.filter((_, i) => i === goals.length - 1 || isAhead(reachedAfter[i]));
}

/** Ends an agent's walk where the agent has got to. */
export function stopWalk(stage: Stage, agent: Agent): void {
  const state: MovementState = agent.state;
  const { walk } = state;
  if (!walk) return;
  if (hasSetOff(walk)) {
    state.at = stage.positionOf(agent);
    holdFacing(stage, agent);
  }
  state.walk = null;
  const isOnReservedGround = !walk.portal && agent.ownTick(stage.state.tick) >= walk.arrives;
  if (!isOnReservedGround && radiusOf(agent) > 0) stage.system(Occupancy).update(agent);
}

/** Keeps the agent facing as it does now, for when its walk is about to stop saying. */
export function holdFacing(stage: Stage, agent: Agent): void {
  const state: MovementState = agent.state;
  state.facing = facingOf(stage, agent);
}

export function face(stage: Stage, agent: Agent, facing: number): void {
  const state: MovementState = agent.state;
  state.facing = asFacing(facing);
  stage.turned(agent);
}

export function faceTowards(stage: Stage, agent: Agent, point: Position): void {
  const at = stage.positionOf(agent);
  if (!samePoint(at, point)) face(stage, agent, bearing(at, point));
}

/** Puts an agent somewhere else. A walk goes on from there, once its action has planned it again. */
export function teleport(stage: Stage, agent: Agent, to: Position): void {
  putAt(stage, agent, to);
  stage.wake(agent);
}

/** `teleport` without the wake, for an agent whose own action is about to plan its walk again. */
export function putAt(stage: Stage, agent: Agent, to: Position): void {
  const state: MovementState = agent.state;
  const at = standingOnGround(stage.world.maps, to);
  if (state.walk) {
    holdFacing(stage, agent);
    const goals = goalsAhead(stage, agent, state.walk);
    const now = agent.ownTick(stage.state.tick);
    const path = [toPoint(at), toPoint(at)];
    const { speed, within } = state.walk;
    state.walk = {
      path,
      speed,
      departed: now,
      arrives: now,
      goals,
      reachedAfter: [],
      within,
      blocked: true,
      portal: undefined,
    };
  }
  state.at = at;
  stage.moved(agent);
}
