import { distance, isWithin } from "../core/geometry.ts";
import { mapOf, onMap, onSameMap, type Position } from "../core/position.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Navigation } from "../space/navigation.ts";
import { MAP, navigationAt } from "./doors.ts";
import { isOpenTo } from "./link.ts";
import { areJoined } from "./paths.ts";
import { type Costs, onlyWayBetween, searchPortals } from "./portal-search.ts";
import { Portals } from "./portals.ts";

// How far off places are, and whether they can be got to, without searching for paths.

const STRAIGHT_LINES: Costs = {
  least: distance,
  walk: distance,
  pass: (link) => (link.isEnabled ? 0 : null),
};

/** In a straight line, or to another map by straight lines between portals. Infinity if none lead there. */
export function distanceBetween(ctx: TickContext, from: Position, to: Position): number {
  if (onSameMap(from, to)) return distance(from, to);
  ctx.watch(MAP);
  const { stage } = ctx;
  const onlyWay = onlyWayBetween(stage, from, to);
  if (!onlyWay) return searchPortals(stage, from, to, STRAIGHT_LINES)?.cost ?? Number.POSITIVE_INFINITY;
  let at = from;
  let length = 0;
  for (const link of onlyWay) {
    if (!link.isEnabled) return Number.POSITIVE_INFINITY;
    length += distance(at, link.from);
    at = link.to;
  }
  return length + distance(at, to);
}

/** Whether a portal starts less than `reach` away. If none does, nothing on another map is that near. */
export function hasExitNear(ctx: TickContext, from: Position, reach: number): boolean {
  if (mapOf(from) === undefined) return false;
  ctx.watch(MAP);
  return ctx.stage.system(Portals).hasLinkNear(from, reach);
}

/** Within `reach`, with no wall between. */
export const isWithinReach = (navigation: Navigation, from: Position, to: Position, reach: number): boolean =>
  isWithin(from, to, reach) && navigation.canTouch(from, to);

/** Whether there is a path from the agent to a place, through the portals that are open to it. */
export function isReachable(ctx: TickContext, to: Position): boolean {
  const { stage, here } = ctx;
  const canWalk = (a: Position, b: Position) => areJoined(navigationAt(stage, a), a, b);
  if (onSameMap(here, to) && canWalk(here, to)) return true;
  if (stage.system(Portals).count === 0) return false;
  const costs: Costs = {
    least: () => 0,
    walk: (a, b) => (canWalk(a, b) ? 0 : null),
    pass: (link) => (isOpenTo(ctx, link) ? 0 : null),
  };
  return searchPortals(stage, here, to, costs) !== null;
}

/** The standing place nearest to `to` that the agent can reach: on the way to another map, by the portal that is shut. */
export function nearestReachable(ctx: TickContext, to: Position): Position {
  const { stage, here } = ctx;
  const links = onSameMap(here, to) ? [] : searchPortals(stage, here, to, { ...STRAIGHT_LINES, pass: () => 0 })?.links;
  if (!links) return here;
  const last = links.findLastIndex((link) => isReachable(ctx, link.to));
  const from = links[last]?.to ?? here;
  return onMap(navigationAt(stage, from).nearestReachable(from, links[last + 1]?.from ?? to) ?? from, mapOf(from));
}
