import type { Point } from "../../schemas/common.ts";
import { heading } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import type { Neighbours } from "./neighbours.ts";

/** How far an agent walks from a place that is taken, to stand on free ground. */
export const SPREAD = 3;
/** Free places that are within this of being the nearest are as good, so the one on the walker's side is taken. */
const SLACK = 0.15;
const GOLDEN_ANGLE = 137.507_764;
const CANDIDATES = 600;
/** Candidates that are this far apart in the spiral's order lie side by side on the ground. */
const ADJACENT = 21;

// Offsets that cover a disc evenly from the middle outwards, with no rows for a crowd to fall into.
const AWAY = Float64Array.from({ length: CANDIDATES }, (_, i) => SPREAD * Math.sqrt((i + 1) / CANDIDATES));
const ACROSS = AWAY.map((_, i) => heading((i * GOLDEN_ANGLE) % 360)[0]);
const DOWN = AWAY.map((_, i) => heading((i * GOLDEN_ANGLE) % 360)[1]);

/** For each candidate, the neighbour that was in the way of the candidate beside it. */
const firstToTest = new Int32Array(CANDIDATES + ADJACENT);

/**
 * The place nearest to `middle` that no neighbour is in the way of and that `placeAt` accepts, which gives null for one
 * that will not do. Of those that are about as near, it is the one nearest to `approach`.
 */
export function nearestOnSpiral(
  middle: Position,
  approach: Position,
  neighbours: Neighbours,
  placeAt: (direction: Point, away: number) => Position | null,
): Position | null {
  const middleX = middle[0];
  const middleY = middle[1];
  const fromX = approach[0];
  const fromY = approach[1];
  let best: Position | null = null;
  let leastSquared = Number.POSITIVE_INFINITY;
  let limit = SPREAD;
  for (let i = 0; i < CANDIDATES; i++) {
    const away = AWAY[i] as number;
    if (away > limit) break;
    const x = middleX + (ACROSS[i] as number) * away;
    const y = middleY + (DOWN[i] as number) * away;
    const squared = (x - fromX) * (x - fromX) + (y - fromY) * (y - fromY);
    if (squared >= leastSquared) continue;
    const neighbour = neighbours.inTheWay(x, y, firstToTest[i] as number);
    firstToTest[i + ADJACENT] = Math.max(0, neighbour);
    const at = neighbour < 0 && placeAt([ACROSS[i] as number, DOWN[i] as number], away);
    if (!at) continue;
    best = at;
    leastSquared = squared;
    limit = Math.min(limit, away + SLACK);
  }
  return best;
}
