import type { Point } from "../../../schemas/common.ts";
import type { Shape } from "./shapes.ts";

/** A wall is thin up to a fifth of a tile, so both of its faces lie this near to a grid line that one is drawn on. */
const SNAP = 0.2 + 1e-6;

export type Line = [from: Point, to: Point];

/** Splits a thin wall into the lines that run along the grid, snapped to its corners, and the shapes that do not. */
export function splitAlongGrid(shape: Shape): { lines: Line[]; rest: Shape[] } {
  const { outline, isClosed } = shape;
  const sides = outline.map((from, i): Line => [from, outline[(i + 1) % outline.length] as Point]);
  if (!isClosed) sides.pop();
  const others = sides.filter((side) => !isAlongGrid(side));
  if (isClosed && others.length > 0) return { lines: [], rest: [shape] };
  return {
    lines: sides.filter(isAlongGrid).map(([from, to]) => [snapped(from), snapped(to)]),
    rest: others.map((side) => ({ outline: side, isClosed: false })),
  };
}

const snapped = ([x, y]: Point): Point => [Math.round(x), Math.round(y)];

const isAlongGrid = ([from, to]: Line): boolean =>
  ([0, 1] as const).some((axis) => [from, to].every((end) => Math.abs(end[axis] - Math.round(from[axis])) <= SNAP));
