import type { Point } from "../../schemas/common.ts";
import { distance, lengthOf, samePoint, truncate } from "../core/geometry.ts";
import { type Position, toPoint } from "../core/position.ts";
import type { Navigation } from "../space/navigation.ts";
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
  let path = [end];
  // Pushing would reserve room for 16 more, which every walk would keep.
  const reachedAfter = new Array<number>(goals.length);
  let length = 0;
  for (let i = 0; i < goals.length; i++) {
    const goal = goals[i] as Position;
    if (!samePoint(end, goal)) {
      const leg = navigation.path(end, goal);
      if (!leg) return null;
      path = path.length === 1 && leg[0] === end ? leg : path.concat(leg.slice(1));
      length += lengthOf(leg);
      end = path[path.length - 1] as Point;
    }
    reachedAfter[i] = length;
  }
  // A walk to furniture already ends short of its goal.
  const surplus = within > 0 ? within - distance(end, goals.at(-1) ?? end) : 0;
  if (surplus <= 0) return { path, length, reachedAfter };
  length = Math.max(0, length - surplus);
  return { path: truncate(path, length), length, reachedAfter };
}

/** Whether there is a path between two places on one map, without a search for it. */
export function areJoined(navigation: Navigation, a: Position, b: Position): boolean {
  const regions = navigation.regionsAt(a);
  return navigation.regionsAt(b).some((region) => regions.includes(region));
}
