import type { Point } from "../../schemas/common.ts";
import { distance, isWithin, lengthOf, samePoint, truncate } from "../core/geometry.ts";
import { type Position, toPoint } from "../core/position.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Navigation } from "../space/navigation.ts";
import { navigationOf } from "./doors.ts";
import type { MovementState } from "./state.ts";
import { stopWalk } from "./walk.ts";
export interface PlannedPath {
  path: Point[];
  length: number;
  /** How far along the path each goal is. */
  reachedAfter: number[];
}

/** The path through some goals, stopping `within` short of the last; null if there is none. */
export function planPath(
  navigation: Navigation,
  from: Position,
  goals: readonly Position[],
  within: number,
): PlannedPath | null {
  let end = toPoint(from);
  const path = [end];
  const reachedAfter: number[] = [];
  let length = 0;
  for (const goal of goals) {
    if (!samePoint(end, goal)) {
      const leg = navigation.path(end, goal);
      if (!leg) return null;
      for (let i = 1; i < leg.length; i++) path.push(leg[i] as Point);
      length += lengthOf(leg);
      end = path[path.length - 1] as Point;
    }
    reachedAfter.push(length);
  }
  // A walk to furniture already ends short of its goal.
  const surplus = within - distance(end, goals[goals.length - 1] ?? end);
  if (surplus <= 0) return { path, length, reachedAfter };
  length = Math.max(0, length - surplus);
  return { path: truncate(path, length), length, reachedAfter };
}

/** Sets an agent walking from where it is. False if there is no path. A walk of no length is over at once. */
export function startWalk(ctx: TickContext, goals: readonly Position[], within: number, speed: number): boolean {
  const { stage, agent } = ctx;
  const state: MovementState = agent.state;
  stopWalk(stage, agent);
  const planned = planPath(navigationOf(stage), state.at, goals, within);
  if (!planned) return false;
  const { path, length, reachedAfter } = planned;
  const ticks = ctx.world.clock.ticksIn(length / speed);
  if (ticks === 0 || path.length < 2) return true;
  const departed = agent.ownTick(ctx.tick);
  ctx.stage.work.walks++;
  state.walk = { path, speed, departed, arrives: departed + ticks, goals, reachedAfter, within, blocked: false };
  stage.moved(agent, ticks);
  return true;
}

/** Within `reach`, with no wall between. */
export const isWithinReach = (navigation: Navigation, from: Position, to: Position, reach: number): boolean =>
  isWithin(from, to, reach) && navigation.canTouch(from, to);

/** Whether there is a path from the agent to a place. */
export function isReachable(ctx: TickContext, to: Position): boolean {
  const navigation = navigationOf(ctx.stage);
  const here = navigation.regionsAt(ctx.here);
  return navigation.regionsAt(to).some((region) => here.includes(region));
}
