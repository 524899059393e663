import { bearing, distance, heading, samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { claimOn, type Entity } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";
import { navigationAt } from "../movement/doors.ts";
import { radiusOf } from "../movement/occupancy.ts";
import { isClearOfWalls, stepFrom } from "../movement/personal-space.ts";
import { isReachable } from "../movement/reach.ts";
import { endOf, planRoute, walkerOf } from "../movement/route.ts";
import { SPREAD } from "../movement/spiral.ts";
import { queueState } from "./state.ts";

// Customers who take up room stand in line. Its places are laid out as they are needed, and dropped with the queue.

/** How far from the service point the first customer stands, at least. */
const COUNTER = 0.8;
const ELBOW_ROOM = 0.15;
/** In degrees, tried in order where a wall is in the line's way. */
const BENDS = [0, 30, -30, 60, -60, 90, -90];
/** A line prefers a place with room for this many after it, so that it turns before a corner and does not end in it. */
const LOOK_AHEAD = 3;

export const lineClaim = (point: Entity): string => claimOn(point, "line");

/** Where a customer stands and what it faces; undefined if the line has no place for it. */
export function placeInLine(ctx: TickContext, point: Entity): { at: Position; ahead: Position } | undefined {
  const { stage, agent } = ctx;
  const state = queueState(point);
  const claim = lineClaim(point);
  const index = state.queue
    .filter(({ id }) => stage.agent(id)?.state.claims.includes(claim))
    .findIndex(({ id }) => id === agent.id);
  ctx.steps += state.queue.length >> 3;
  const counter = stage.positionOf(point);
  while (state.line.length <= index) {
    const line = [counter, ...state.line];
    const next =
      state.line.length === 0
        ? headOfLine(ctx, point)
        : (nextInLine(ctx, line, LOOK_AHEAD) ?? nextInLine(ctx, line, 0));
    if (!next) return undefined;
    state.line = [...state.line, next];
  }
  const at = state.line[index];
  return at && { at, ahead: state.line[index - 1] ?? counter };
}

/** The line runs the way that the point's `line` says, or else back the way that its first customer comes. */
function headOfLine(ctx: TickContext, point: Entity): Position | undefined {
  const { stage, here } = ctx;
  const counter = stage.positionOf(point);
  const route = planRoute(walkerOf(ctx, 1), here, [counter], COUNTER);
  if (!route) return undefined;
  const approach = endOf(route);
  const { servicePoint, marks = [] } = stage.shapeOf(point);
  const usual = samePoint(approach, counter) ? ctx.state.facing + 180 : bearing(counter, approach);
  const direction = heading(servicePoint?.line ?? usual);
  const navigation = navigationAt(stage, counter);
  for (let away = COUNTER; away < SPREAD; away += ELBOW_ROOM) {
    const at = stepFrom(navigation, counter, direction, away);
    const isOnMark = marks.some((mark) => distance(mark.at, at) < COUNTER);
    if (!isOnMark && isClearOfWalls(navigation, at) && isReachable(ctx, at)) return at;
  }
  return approach;
}

/** The straightest next place from which the line has room for `more` after it. */
function nextInLine(ctx: TickContext, line: readonly Position[], more: number): Position | undefined {
  const [before, last] = line.slice(-2) as [Position, Position];
  const navigation = navigationAt(ctx.stage, last);
  const width = 2 * radiusOf(ctx.agent);
  const fits = (at: Position) =>
    isClearOfWalls(navigation, at) &&
    navigation.canTouch(last, at) &&
    line.every((each) => distance(each, at) >= width) &&
    (more === 0 || nextInLine(ctx, [...line, at], more - 1) !== undefined);
  return BENDS.map((bend) =>
    stepFrom(navigation, last, heading(bearing(before, last) + bend), width + ELBOW_ROOM),
  ).find(fits);
}
