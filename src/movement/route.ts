import type { Point } from "../../schemas/common.ts";
import { distance } from "../core/geometry.ts";
import { mapOf, onMap, onSameMap, type Position } from "../core/position.ts";
import { NONE } from "../core/value.ts";
import type { Stage } from "../model/stage.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Navigation } from "../space/navigation.ts";
import { navigationAt } from "./doors.ts";
import { type PlannedPath, planPath } from "./paths.ts";
import { searchPortals } from "./portal-search.ts";
import { isOpenTo, type Link, Portals, secondsThrough } from "./portals.ts";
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

/** The cheapest way through some goals, portals included, stopping `within` short of the last; null if there is none. */
export function planRoute(walker: Walker, start: Position, goals: readonly Position[], within: number): Leg[] | null {
  if (walker.stage.system(Portals).count === 0) return planWithoutPortals(walker, start, goals, within);
  const legs: Leg[] = [];
  let [from, at] = [start, start];
  let passed: Position[] = [];
  const endLeg = (link: Link | null) => {
    const planned = planPath(
      walker.navigationAt(from),
      from,
      link ? [...passed, link.from] : passed,
      link ? 0 : within,
    );
    if (link) planned?.reachedAfter.pop();
    if (planned) legs.push(legOf(planned, from, link));
    [from, passed] = [link?.to ?? from, []];
    return planned !== null;
  };
  for (const goal of goals) {
    if (!portalsBetween(walker, at, goal)?.every(endLeg)) return null;
    passed.push(goal);
    at = goal;
  }
  return endLeg(null) ? legs : null;
}

function planWithoutPortals(walker: Walker, from: Position, goals: readonly Position[], within: number): Leg[] | null {
  const planned =
    goals.every((goal) => onSameMap(from, goal)) && planPath(walker.navigationAt(from), from, goals, within);
  return planned ? [legOf(planned, from, null)] : null;
}

const legOf = ({ path, length, reachedAfter }: PlannedPath, from: Position, link: Link | null): Leg => ({
  path,
  length,
  reachedAfter,
  from,
  link,
});

function portalsBetween(walker: Walker, from: Position, to: Position): readonly Link[] | undefined {
  const portals = walker.stage.system(Portals);
  if (!portals.towards(mapOf(to)).has(mapOf(from))) return onSameMap(from, to) ? NONE : undefined;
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
