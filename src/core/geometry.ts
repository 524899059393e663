import type { Point } from "../../schemas/common.ts";
import { asPoint, heightOf, onSameMap, type Position } from "./position.ts";

/** Rounding error, which must not decide whether something is within a radius. */
export const EPSILON = 1e-9;

/** The bits of a cell's edges: a wall along its top, and one along its left side. */
export const TOP_EDGE = 1;
export const LEFT_EDGE = 2;

/** Drops float noise, and negative zero, which JSON cannot store. */
export const tidy = (n: number): number => (Math.abs(n) < 1e6 ? Math.round(n * 1e9) / 1e9 + 0 : n);

/**
 * In a straight line, and infinite between two maps. Not `Math.hypot`: only arithmetic and `sqrt` agree to the last
 * bit on every runtime.
 */
export function distance(a: Position, b: Position): number {
  const dx = b[0] - a[0];
  const dy = b[1] - a[1];
  if (a.length === 2 && b.length === 2) return Math.sqrt(dx * dx + dy * dy);
  const dz = (b[2] ?? 0) - (a[2] ?? 0);
  return onSameMap(a, b) ? Math.sqrt(dx * dx + dy * dy + dz * dz) : Number.POSITIVE_INFINITY;
}

export const isWithin = (a: Position, b: Position, radius: number): boolean => distance(a, b) <= radius + EPSILON;

export const samePoint = (a: Position, b: Position): boolean => isWithin(a, b, 0);

/** In metres: how far a storey reaches above and below a place. A box is as high. */
export const STOREY = 1.5;

export const onSameStorey = (a: Point, b: Point): boolean => Math.abs((heightOf(a) ?? 0) - (heightOf(b) ?? 0)) < STOREY;

/** How far outside a box a point is; zero on its edge and negative inside it. */
export function distanceToBox(point: Position, centre: Position, size: Point): number {
  const dx = Math.abs(point[0] - centre[0]) - size[0] / 2;
  const dy = Math.abs(point[1] - centre[1]) - size[1] / 2;
  const onGround = dx > 0 && dy > 0 ? Math.sqrt(dx * dx + dy * dy) : Math.max(dx, dy);
  const [z, middle] = [heightOf(point), heightOf(centre)];
  return z === undefined || middle === undefined ? onGround : Math.max(onGround, Math.abs(z - middle) - STOREY);
}

/** Degrees from 0 to 360, rounded so that runtimes whose `atan2` differs in the last bit agree. */
export function bearing(from: Position, to: Position): number {
  const degrees = (Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI;
  return (Math.round((degrees + 360) * 1e6) % 360e6) / 1e6;
}

/** Any angle as degrees from 0 up to 360. */
export const asFacing = (degrees: number): number => tidy(((degrees % 360) + 360) % 360) % 360;

/** The unit vector of a facing, rounded so that runtimes agree on it. */
export function heading(degrees: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return [tidy(Math.cos(radians)), tidy(Math.sin(radians))];
}

export function lengthOf(path: readonly Point[]): number {
  let length = 0;
  for (let i = 1; i < path.length; i++) length += distance(path[i - 1] as Point, path[i] as Point);
  return length;
}

/** The point that is a share of the way from one to another. */
export function pointBetween(from: Point, to: Point, part: number): Point {
  const x = tidy(from[0] + (to[0] - from[0]) * part);
  const y = tidy(from[1] + (to[1] - from[1]) * part);
  const low = heightOf(from);
  const high = heightOf(to);
  return low === undefined || high === undefined ? [x, y] : asPoint(x, y, tidy(low + (high - low) * part));
}

/** The length of each step of a path. */
export function legsOf(path: readonly Point[]): number[] {
  const legs: number[] = [];
  for (let i = 1; i < path.length; i++) legs.push(distance(path[i - 1] as Point, path[i] as Point));
  return legs;
}

/** The point at a distance along a path, and the index of the path's next point. Repeated callers pass its `legsOf`. */
export function along(
  path: readonly Point[],
  travelled: number,
  legs?: readonly number[],
): { at: Point; next: number } {
  let left = travelled;
  for (let next = 1; next < path.length && left < Number.POSITIVE_INFINITY; next++) {
    const leg = legs ? (legs[next - 1] as number) : distance(path[next - 1] as Point, path[next] as Point);
    if (left < leg - EPSILON)
      return { at: pointBetween(path[next - 1] as Point, path[next] as Point, left / leg), next };
    left -= leg;
  }
  return { at: path[path.length - 1] as Point, next: path.length - 1 };
}

/** Moves forwards along a path, without measuring it from its start each time as `along` does. */
export class PathCursor {
  private next = 1;
  /** The length of the path as far as the point before `next`. */
  private passed = 0;

  constructor(private readonly path: readonly Point[]) {}

  /** The point at a distance along the path. It may differ from `along`'s by rounding. */
  advanceTo(travelled: number): Point {
    const { path } = this;
    for (; this.next < path.length; this.next++) {
      const from = path[this.next - 1] as Point;
      const to = path[this.next] as Point;
      const leg = distance(from, to);
      if (travelled < this.passed + leg) return pointBetween(from, to, (travelled - this.passed) / leg);
      this.passed += leg;
    }
    return path[path.length - 1] as Point;
  }
}

/** The first `length` of a path. */
export function truncate(path: readonly Point[], length: number): Point[] {
  if (length <= EPSILON) return path.slice(0, 1);
  const { at, next } = along(path, length);
  const kept = path.slice(0, next);
  return kept.length > 0 && samePoint(kept[kept.length - 1] as Point, at) ? kept : [...kept, at];
}

/** How near a path comes to a point. */
export function distanceToPath(point: Position, path: readonly Point[]): number {
  let least = distance(point, path[0] as Point);
  for (let i = 1; i < path.length; i++) {
    const [from, to] = [path[i - 1] as Point, path[i] as Point];
    const [[x0, y0], [x1, y1]] = [from, to];
    const [z0, z1] = [heightOf(from) ?? 0, heightOf(to) ?? 0];
    const [dx, dy] = [x1 - x0, y1 - y0];
    const part = Math.min(1, Math.max(0, ((point[0] - x0) * dx + (point[1] - y0) * dy) / (dx * dx + dy * dy || 1)));
    least = Math.min(least, distance(point, [x0 + dx * part, y0 + dy * part, z0 + (z1 - z0) * part]));
  }
  return least;
}
