import { lengthOf } from "../core/geometry.ts";
import { toPoint } from "../core/position.ts";
import type { Navigation } from "./navigation.ts";

const ONE_REGION = [0];

/** The navigation of a world with no map, where every walk is a straight line. */
export const OPEN_GROUND: Navigation = {
  leastCost: 1,
  setDoors: () => false,
  path: (from, to) => [toPoint(from), toPoint(to)],
  costOf: lengthOf,
  nearestReachable: (_, to) => toPoint(to),
  isPassable: () => true,
  regionsAt: () => ONE_REGION,
  canSee: () => true,
  canTouch: () => true,
  isWalkable: () => true,
  standingPlacesNear: (from) => [{ at: toPoint(from), previous: null }],
};
