import type { Point } from "../../../schemas/common.ts";

const SLOTS = 256 * 256;

/** Each slot's point and, in a flat array for a quick comparison, its cell's x and y. */
let table: { points: (Point | undefined)[]; cells: Int32Array } | undefined;

/** The centre of a cell. Thousands of walkers hold paths down the same streets, so recent points are used again. */
export function sharedCentre(x: number, y: number): Point {
  table ??= { points: new Array(SLOTS), cells: new Int32Array(2 * SLOTS) };
  const { points, cells } = table;
  const slot = ((y & 255) << 8) | (x & 255);
  const known = cells[2 * slot] === x && cells[2 * slot + 1] === y ? points[slot] : undefined;
  if (known) return known;
  const centre: Point = [x + 0.5, y + 0.5];
  points[slot] = centre;
  cells[2 * slot] = x;
  cells[2 * slot + 1] = y;
  return centre;
}
