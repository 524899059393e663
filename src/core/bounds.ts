import type { Point } from "../../schemas/common.ts";

/** How far a step aside keeps from a wall. */
export const WALL_MARGIN = 0.18;
/** The longest step aside. With the margin it is under a tile, so only neighbouring cells can be in its way. */
export const LONGEST_STEP = 0.8;

/** A step may go no further than `room` in the direction (`x`, `y`), which is a unit vector. */
export interface Bound {
  x: number;
  y: number;
  room: number;
}

/** The bounds of a point that is in a wall, or among walls that are not known. */
export const NO_ROOM: Bound[] = [-1, 1].flatMap((sign) => [
  { x: sign, y: 0, room: 0 },
  { x: 0, y: sign, room: 0 },
]);

/** What keeps a step from a point out of a box on the ground. */
export function boundOfBox([x, y]: Point, left: number, top: number, width: number, height: number): Bound[] {
  const dx = Math.max(left, Math.min(x, left + width)) - x;
  const dy = Math.max(top, Math.min(y, top + height)) - y;
  const gap = Math.sqrt(dx * dx + dy * dy);
  return gap > 0 ? [{ x: dx / gap, y: dy / gap, room: Math.max(gap - WALL_MARGIN, gap / 4) }] : NO_ROOM;
}

/** Slides a step along the bounds that it would pass, and shortens it to `longest`. */
export function confine(step: Point, bounds: readonly Bound[], longest: number): void {
  for (const { x, y, room } of bounds) {
    const excess = step[0] * x + step[1] * y - room;
    if (excess <= 0) continue;
    step[0] -= x * excess;
    step[1] -= y * excess;
  }
  // Sliding along one bound may pass an earlier one.
  let part = Math.min(1, longest / (Math.sqrt(step[0] * step[0] + step[1] * step[1]) || 1));
  for (const { x, y, room } of bounds) {
    const reach = step[0] * x + step[1] * y;
    if (reach * part > room + 1e-12) part = room / reach;
  }
  step[0] *= part;
  step[1] *= part;
}
