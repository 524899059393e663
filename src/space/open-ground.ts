import { lengthOf } from "../core/geometry.ts";
import { toFlat } from "../core/position.ts";
import type { Navigation } from "./navigation.ts";

const ONE_REGION = [0];

/** The navigation of a world with no map, where every walk is a straight line. */
export const OPEN_GROUND: Navigation = {
  leastCost: 1,
  setDoors: () => false,
  path: (from, to) => [toFlat(from), toFlat(to)],
  costOf: lengthOf,
  nearestReachable: (_, to) => toFlat(to),
  isPassable: () => true,
  regionsAt: () => ONE_REGION,
  canSee: () => true,
  canTouch: () => true,
  isWalkable: () => true,
  isClearAround: () => true,
  snap: toFlat,
  standingPlacesNear: (from) => [{ at: toFlat(from), previous: null }],
};
