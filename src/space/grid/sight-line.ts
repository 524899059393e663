import { EPSILON } from "../../core/geometry.ts";
import type { Position } from "../../core/position.ts";
import type { BitRows } from "./bit-rows.ts";
import type { WalkGrid } from "./walk-grid.ts";

/**
 * Whether the straight line between two points crosses no edge and none of the `obstacles`, apart from the cells of
 * its ends. It may graze one corner, but not slip between two.
 */
export function isLineClear(floor: WalkGrid, obstacles: BitRows, a: Position, b: Position): boolean {
  // Always traced from the same end, so that rounding cannot make it clear one way only.
  const isInOrder = a[0] < b[0] || (a[0] === b[0] && a[1] <= b[1]);
  const from = isInOrder ? a : b;
  const to = isInOrder ? b : a;
  const across = to[0] - from[0];
  const down = Math.abs(to[1] - from[1]);
  const stepY = to[1] < from[1] ? -1 : 1;
  const left = floor.grid.left - 1;
  const top = floor.grid.top - 1;
  const lastX = Math.floor(to[0]) - left;
  const lastY = Math.floor(to[1]) - top;
  let x = Math.floor(from[0]) - left;
  let y = Math.floor(from[1]) - top;
  while (x !== lastX || y !== lastY) {
    // Negative when the line meets the next column before the next row.
    const lead = (x + left + 1 - from[0]) * down - (stepY > 0 ? y + top + 1 - from[1] : from[1] - (y + top)) * across;
    const dx = x !== lastX && (y === lastY || lead <= EPSILON) ? 1 : 0;
    const dy = y !== lastY && (x === lastX || lead >= -EPSILON) ? stepY : 0;
    if (!canCross(floor, obstacles, x, y, dx, dy)) return false;
    x += dx;
    y += dy;
    if ((x !== lastX || y !== lastY) && !isFree(floor, obstacles, x, y)) return false;
  }
  return true;
}

const isFree = (floor: WalkGrid, obstacles: BitRows, x: number, y: number): boolean =>
  floor.contains(x, y) && !obstacles.isBlocked(y, x);

/** Whether a line can leave a cell by a side, or by a corner, where one way round the corner is enough. */
function canCross(floor: WalkGrid, obstacles: BitRows, x: number, y: number, dx: number, dy: number): boolean {
  if (dx === 0 || dy === 0) return !floor.hasEdge(x, y, dx, dy);
  return (
    (isFree(floor, obstacles, x + dx, y) && !floor.hasEdge(x, y, dx, 0) && !floor.hasEdge(x + dx, y, 0, dy)) ||
    (isFree(floor, obstacles, x, y + dy) && !floor.hasEdge(x, y, 0, dy) && !floor.hasEdge(x, y + dy, dx, 0))
  );
}
