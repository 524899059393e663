import type { Point } from "../../schemas/common.ts";
import { distance, samePoint } from "../core/geometry.ts";
import { mapOf, onMap, onSameMap, type Position } from "../core/position.ts";
import type { Stage } from "../model/stage.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Navigation } from "../space/navigation.ts";
import { navigationAt } from "./doors.ts";
import { isOpenTo, type Link, secondsThrough } from "./link.ts";
import { areJoined, type PlannedPath, planPath } from "./paths.ts";
import { onlyWayBetween, searchPortals } from "./portal-search.ts";
import { Portals } from "./portals.ts";
/** The part of a route that lies on one map. */
export interface Leg extends PlannedPath {
  readonly from: Position;
  /** The portal that the leg ends by passing; null for the last. */
  readonly link: Link | null;
}

/** Who is walking, and on what ground. */
export interface Walker {
  readonly stage: Stage;
  /** Weighs the seconds that a portal takes against tiles. */
  readonly speed: number;
  navigationAt(at: Position): Navigation;
  isOpen(link: Link): boolean;
}

export const walkerOf = (ctx: TickContext, speed: number): Walker => ({
  stage: ctx.stage,
  speed,
  navigationAt: (at) => navigationAt(ctx.stage, at),
  isOpen: (link) => isOpenTo(ctx, link),
});

/** A leg before its path has been found. With a `link`, its last goal is that link's start. */
type Outline = Pick<Leg, "from" | "link"> & { readonly goals: readonly Position[] };

/** The cheapest way through some goals, portals included, stopping `within` short of the last; null if there is none. */
export function planRoute(walker: Walker, start: Position, goals: readonly Position[], within: number): Leg[] | null {
  const legs = outlineRoute(walker, start, goals)?.map((outline) => planLeg(walker, outline, within));
  return legs?.every((leg) => leg !== null) ? legs : null;
}

/** The first leg of `planRoute`. The others are only checked, since a walker plans each when it gets there. */
export function planFirstLeg(walker: Walker, start: Position, goals: readonly Position[], within: number): Leg | null {
  const outlines = outlineRoute(walker, start, goals);
  const isWalkable = outlines?.every((outline, i) => i === 0 || canWalk(walker, outline));
  return isWalkable ? planLeg(walker, outlines?.[0] as Outline, within) : null;
}

function outlineRoute(walker: Walker, start: Position, goals: readonly Position[]): Outline[] | null {
  if (walker.stage.system(Portals).count === 0)
    return goals.every((goal) => onSameMap(start, goal)) ? [{ from: start, goals, link: null }] : null;
  const outlines: Outline[] = [];
  let from = start;
  /** The first goal that is in no outline yet. */
  let first = 0;
  for (let i = 0; i < goals.length; i++) {
    const goal = goals[i] as Position;
    const links = portalsBetween(walker, i === 0 ? start : (goals[i - 1] as Position), goal);
    if (!links) return null;
    for (const link of links) {
      outlines.push({ from, goals: first === i ? [link.from] : [...goals.slice(first, i), link.from], link });
      from = link.to;
      first = i;
    }
  }
  outlines.push({ from, goals: first === 0 ? goals : goals.slice(first), link: null });
  return outlines;
}

function planLeg(walker: Walker, { from, goals, link }: Outline, within: number): Leg | null {
  const planned = planPath(walker.navigationAt(from), from, goals, link ? 0 : within);
  if (!planned) return null;
  const { path, length, reachedAfter } = planned;
  if (link) reachedAfter.pop();
  return { path, length, reachedAfter, from, link };
}

function canWalk(walker: Walker, outline: Outline): boolean {
  const { from, goals } = outline;
  // A goal may be furniture, and only a path can tell on which side of it the walk goes on.
  if (goals.length > 1) return planLeg(walker, outline, 0) !== null;
  const goal = goals[0] as Position;
  return areJoined(walker.navigationAt(from), from, goal) || samePoint(from, goal);
}

function portalsBetween(walker: Walker, from: Position, to: Position): readonly Link[] | undefined {
  const onlyWay = onlyWayBetween(walker.stage, from, to);
  if (onlyWay) return onlyWay.every(walker.isOpen) ? onlyWay : undefined;
  return searchPortals(walker.stage, from, to, {
    least: (a, b) => distance(a, b) * walker.navigationAt(a).leastCost,
    walk(a, b, isOnEveryWay) {
      // Planning the leg will show whether it can be walked.
      if (isOnEveryWay) return 0;
      const navigation = walker.navigationAt(a);
      const path = navigation.path(a, b);
      return path && navigation.costOf(path);
    },
    pass: (link) => (walker.isOpen(link) ? secondsThrough(link) * walker.speed : null),
  })?.links;
}

/** How long a route takes, passages included. */
export const secondsAlong = (legs: readonly Leg[], speed: number): number =>
  legs.reduce((sum, { length, link }) => sum + length / speed + (link ? secondsThrough(link) : 0), 0);

export function endOf(legs: readonly Leg[]): Position {
  const { path, from } = legs.at(-1) as Leg;
  return onMap(path.at(-1) as Point, mapOf(from));
}
