import { clamp } from "../../core/curve.ts";
import { tidy } from "../../core/geometry.ts";
import { asPoint, type Position } from "../../core/position.ts";
import type { Vec3 } from "./box-tree.ts";

/** A flat, convex piece of walkable surface. Its inside is where `side` is positive for each edge. */
export interface Polygon {
  readonly id: number;
  /** Its index in the map's kinds of terrain. */
  readonly kind: number;
  readonly corners: readonly Vec3[];
}

/** A place on a polygon. */
export type NavLocation = { readonly polygon: Polygon; readonly at: Vec3 };

export type Rectangle = [left: number, top: number, right: number, bottom: number];

/** In metres. Corners are stored to the millimetre, so things that are this near are touching. */
export const TOUCHING = 0.004;
/** In metres. A path gets a point wherever a walker's feet would otherwise be further than this from the surface. */
export const HEIGHT_ERROR = 0.05;

/** Twice the area of a triangle on the ground: positive if `point` is to the left of the line from `a` to `b`. */
export const side = (a: Position, b: Position, point: Position): number =>
  (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0]);

/** How far along the line from `a` to `b` a point is, times the length of that line. */
export const ahead = (a: Position, b: Position, point: Position): number =>
  (b[0] - a[0]) * (point[0] - a[0]) + (b[1] - a[1]) * (point[1] - a[1]);

export const groundDistance = (a: Position, b: Position): number => Math.sqrt(ahead(a, b, b));

export const between = (a: Vec3, b: Vec3, part: number): Vec3 => [
  a[0] + (b[0] - a[0]) * part,
  a[1] + (b[1] - a[1]) * part,
  a[2] + (b[2] - a[2]) * part,
];

export const tidyPoint = (at: Vec3) => asPoint(tidy(at[0]), tidy(at[1]), tidy(at[2]));

export const raised = (at: Vec3, height: number): Vec3 => [at[0], at[1], at[2] + height];

export const cornerAfter = (corners: readonly Vec3[], i: number): Vec3 => corners[(i + 1) % corners.length] as Vec3;

export const nearestOnEdge = (a: Vec3, b: Vec3, point: Position): Vec3 =>
  between(a, b, clamp(ahead(a, b, point) / (ahead(a, b, b) || 1), 0, 1));

export const areaOf = (corners: readonly Vec3[]): number =>
  corners.reduce((sum, corner, i) => sum + side(corners[0] as Vec3, corner, cornerAfter(corners, i)), 0) / 2;

export const centreOf = (corners: readonly Vec3[]): Vec3 =>
  corners.reduce((mean, corner, i) => between(mean, corner, 1 / (i + 1)));

export function boundsOf(corners: readonly Position[], margin: number): Rectangle {
  let [left, top] = corners[0] as Position;
  let [right, bottom] = [left, top];
  for (const corner of corners) {
    left = Math.min(left, corner[0]);
    top = Math.min(top, corner[1]);
    right = Math.max(right, corner[0]);
    bottom = Math.max(bottom, corner[1]);
  }
  return [left - margin, top - margin, right + margin, bottom + margin];
}

/** The point of a polygon that is straight above or below a place, if there is one. */
export function pointOver(corners: readonly Vec3[], point: Position): Vec3 | undefined {
  for (let i = 0; i < corners.length; i++) {
    if (side(corners[i] as Vec3, cornerAfter(corners, i), point) < -1e-7) return undefined;
  }
  const first = corners[0] as Vec3;
  let i = 1;
  while (i < corners.length - 2 && side(first, corners[i + 1] as Vec3, point) > 0) i++;
  const [second, third] = [corners[i] as Vec3, corners[i + 1] as Vec3];
  const whole = side(first, second, third);
  if (whole < 1e-9) return undefined;
  const rise = side(third, first, point) * (second[2] - first[2]) + side(first, second, point) * (third[2] - first[2]);
  return [point[0], point[1], first[2] + rise / whole];
}

/** The point of a polygon that is nearest to a place on the ground. */
export function nearestPoint(corners: readonly Vec3[], point: Position): Vec3 {
  return (
    pointOver(corners, point) ??
    corners
      .map((corner, i) => nearestOnEdge(corner, cornerAfter(corners, i), point))
      .reduce((best, each) => (ahead(point, each, each) < ahead(point, best, best) ? each : best))
  );
}

/** The stretch of edge that two polygons share, as its ends on the right and left of one who leaves the first. */
export function sharedEdge(from: Polygon, to: Polygon, climb: number): [right: Vec3, left: Vec3] | undefined {
  for (let i = 0; i < from.corners.length; i++) {
    const a = from.corners[i] as Vec3;
    const b = cornerAfter(from.corners, i);
    const length = groundDistance(a, b);
    for (let j = 0; j < to.corners.length; j++) {
      const d = to.corners[j] as Vec3;
      const c = cornerAfter(to.corners, j);
      const [start, end] = [ahead(a, b, c), ahead(a, b, d)];
      if (Math.min(end, length * length) - Math.max(start, 0) <= TOUCHING * length) continue;
      const right = start > 0 ? c : a;
      const left = end < length * length ? d : b;
      // Each end is measured against the other polygon's edge, so that both polygons agree.
      const gap = (point: Vec3) =>
        point === a || point === b
          ? Math.abs(side(c, d, point)) / groundDistance(c, d)
          : Math.abs(side(a, b, point)) / length;
      if (gap(right) > TOUCHING / 2 || gap(left) > TOUCHING / 2) continue;
      const middle = between(right, left, 0.5);
      if (Math.abs(nearestOnEdge(a, b, middle)[2] - nearestOnEdge(c, d, middle)[2]) <= climb) return [right, left];
    }
  }
  return undefined;
}
