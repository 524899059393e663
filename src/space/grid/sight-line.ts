import { NOISE } from "../../core/geometry.ts";
import type { Position } from "../../core/position.ts";

/**
 * Whether the straight line between two points crosses only open cells, those of its ends aside. It may graze one
 * blocked corner, but not slip between two.
 */
export function isLineClear(a: Position, b: Position, isOpen: (x: number, y: number) => boolean): boolean {
  // Always traced from the same end, so that rounding cannot make it clear one way only.
  const isInOrder = a[0] < b[0] || (a[0] === b[0] && a[1] <= b[1]);
  const from = isInOrder ? a : b;
  const to = isInOrder ? b : a;
  const across = to[0] - from[0];
  const down = Math.abs(to[1] - from[1]);
  const stepY = to[1] < from[1] ? -1 : 1;
  const lastX = Math.floor(to[0]);
  const lastY = Math.floor(to[1]);
  let x = Math.floor(from[0]);
  let y = Math.floor(from[1]);
  while (x !== lastX || y !== lastY) {
    // Negative when the line meets the next column before the next row.
    const lead = (x + 1 - from[0]) * down - (stepY > 0 ? y + 1 - from[1] : from[1] - y) * across;
    const movesX = x !== lastX && (y === lastY || lead <= NOISE);
    const movesY = y !== lastY && (x === lastX || lead >= -NOISE);
    if (movesX && movesY && !isOpen(x + 1, y) && !isOpen(x, y + stepY)) return false;
    if (movesX) x++;
    if (movesY) y += stepY;
    if ((x !== lastX || y !== lastY) && !isOpen(x, y)) return false;
  }
  return true;
}
