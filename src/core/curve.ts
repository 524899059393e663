import type { Curve, Point } from "../../schemas/common.ts";
import { tidy } from "./geometry.ts";

export const clamp = (n: number, low: number, high: number): number => Math.min(high, Math.max(low, n));

export const IDENTITY: Curve = [
  [0, 0],
  [1, 1],
];

export const sorted = (curve: Curve): Curve => curve.toSorted((a, b) => a[0] - b[0]);

/** Reads a sorted curve: straight between its points, flat beyond its ends. */
export function valueAt(curve: Curve, x: number): number {
  let [x0, y0] = curve[0] as Point;
  if (x < x0) return y0;
  for (const [x1, y1] of curve) {
    if (x < x1) return tidy(y0 + ((y1 - y0) * (x - x0)) / (x1 - x0));
    x0 = x1;
    y0 = y1;
  }
  return y0;
}

/** How far `x` can move in a direction (1 or -1) with the curve sure to stay below `y`. */
export function clearance(curve: Curve, x: number, direction: number, y: number): number {
  const nearly = y - 1e-8;
  let from: Point = [x, valueAt(curve, x)];
  if (from[1] >= nearly) return 0;
  for (const to of direction > 0 ? curve : curve.toReversed()) {
    if (direction > 0 ? to[0] <= x : to[0] > x) continue;
    if (to[1] >= nearly) return Math.abs(from[0] + ((to[0] - from[0]) * (nearly - from[1])) / (to[1] - from[1]) - x);
    from = to;
  }
  return Number.POSITIVE_INFINITY;
}
