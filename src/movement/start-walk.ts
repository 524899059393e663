import { along, samePoint } from "../core/geometry.ts";
import { heightOf, mapOf, type Position } from "../core/position.ts";
import type { Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { TickContext } from "../model/tick-context.ts";
import { navigationAt } from "./doors.ts";
import { isOpenTo, type Link, secondsThrough } from "./link.ts";
import { Occupancy, radiusOf } from "./occupancy.ts";
import { planPath } from "./paths.ts";
import { freePlaceNear } from "./personal-space.ts";
import { Portals } from "./portals.ts";
import { nearestReachable } from "./reach.ts";
import { endOf, type Leg, planFirstLeg, walkerOf } from "./route.ts";
import { SPREAD } from "./spiral.ts";
import type { MovementState, Walk } from "./state.ts";
import { putAt, stopWalk } from "./walk.ts";

export interface WalkRequest {
  readonly goals: readonly Position[];
  /** How far short of the last goal to stop. */
  readonly within: number;
  readonly speed: number;
  /** The walk ends at its goal even if somebody stands there, as for a seat. */
  readonly isExact: boolean;
  /** With no way to the goal, it goes as near as it can. */
  readonly isPartial: boolean;
}

/**
 * Sets an agent walking from where it is, as far as the first portal on its route. False if there is no way. A walk of
 * no length is over at once.
 */
export function startWalk(ctx: TickContext, request: WalkRequest): boolean {
  const { stage, agent } = ctx;
  const { goals, within, speed } = request;
  const state: MovementState = agent.state;
  stopWalk(stage, agent);
  const leg = firstLeg(ctx, request);
  if (!leg) return false;
  const { path, length, link } = leg;
  const ticks = ctx.world.clock.ticksIn(length / speed + (link ? secondsThrough(link) : 0));
  if (!link && (ticks === 0 || path.length < 2)) return true;
  const departed = agent.ownTick(ctx.tick);
  stage.work.walks++;
  state.walk = {
    path: path.length < 2 ? [...path, ...path] : path,
    speed,
    departed,
    arrives: departed + ticks,
    goals,
    reachedAfter: leg.reachedAfter,
    within,
    blocked: false,
    portal: link ? { id: link.portal.id, from: link.from } : undefined,
  };
  stage.moved(agent);
  return true;
}

function firstLeg(ctx: TickContext, request: WalkRequest): Leg | null {
  const { goals, within, speed, isExact, isPartial } = request;
  const walker = walkerOf(ctx, speed);
  const { at } = ctx.state;
  const goal = goals.at(-1) as Position;
  const room = roomAtGoal(ctx, request);
  const toGoal = planFirstLeg(walker, at, room ? [room] : goals, within);
  if (toGoal && room) return toGoal;
  const leg = toGoal ?? (isPartial ? planFirstLeg(walker, at, [nearestReachable(ctx, goal)], 0) : null);
  if (!leg || leg.link || radiusOf(ctx.agent) === 0) return leg;
  const end = endOf([leg]);
  if ((isExact && samePoint(end, goal)) || ctx.stage.system(Occupancy).isFree(ctx.agent, end)) return leg;
  const approach = along(leg.path, Math.max(0, leg.length - SPREAD)).at;
  const free = freePlaceNear(ctx.stage, ctx.agent, end, approach, within > 0 ? { centre: goal, radius: within } : null);
  const planned = free && planPath(walker.navigationAt(at), at, goals.with(-1, free), 0);
  return planned ? { ...leg, ...planned } : leg;
}

/**
 * Where an agent with a `radius` will stand, if its walk is the usual kind that ends right at one goal on flat ground.
 * Null if it takes a path to tell where the walk ends, and so a second path if that place is taken.
 */
function roomAtGoal({ stage, agent, state }: TickContext, { goals, within, isExact }: WalkRequest): Position | null {
  const goal = goals[0] as Position;
  if (radiusOf(agent) === 0 || isExact || within > 0 || goals.length > 1) return null;
  if (mapOf(goal) !== mapOf(state.at) || heightOf(state.at) !== undefined) return null;
  if (!navigationAt(stage, goal).isWalkable(goal)) return null;
  return stage.system(Occupancy).isFree(agent, goal)
    ? goal
    : (freePlaceNear(stage, agent, goal, state.at, null) ?? goal);
}

/** Takes an agent through the portal at the end of its walk. False if that has shut or moved since it set off. */
export function passPortal(ctx: TickContext, { id, from }: NonNullable<Walk["portal"]>): boolean {
  const { stage, agent } = ctx;
  const links = stage.system(Portals).through(id);
  const link = links.find((each) => samePoint(each.from, from));
  if (!link || !isOpenTo(ctx, link)) return false;
  putAt(stage, agent, link.to);
  announceCrossing(stage, agent, link);
  return true;
}

export function announceCrossing({ events, t }: Stage, body: Body, { portal, to }: Link): void {
  const map = mapOf(to) ?? null;
  events.add({ seq: events.seq + 1, t, agent: body.id, type: "portal.crossed", portal: portal.id, map }, 0);
}
