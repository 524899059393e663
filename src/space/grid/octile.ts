import type { Cell } from "./walk-grid.ts";

/** Lengths are whole numbers, so that paths of one length tie exactly. The ratio is within 3e-16 of the root of 2. */
const SIDE = 38_613_965;
const CORNER = 54_608_393;

// V8 folds a module's own constants into its code, but reads an exported one on every use.
export const STRAIGHT = SIDE;
export const DIAGONAL = CORNER;

/** The octile distance: the length of the shortest path over open ground. */
export function octile(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return (across + down) * SIDE - Math.min(across, down) * (2 * SIDE - CORNER);
}

export function octileToNearest(goals: readonly Cell[], x: number, y: number): number {
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < goals.length; i++) {
    const goal = goals[i] as Cell;
    const length = octile(goal.x - x, goal.y - y);
    if (length < least) least = length;
  }
  return least;
}
