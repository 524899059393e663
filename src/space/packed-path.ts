import type { Point } from "../../schemas/common.ts";
import { sharedCentre } from "./centres.ts";

/** A point, or so many steps in one direction from the centre of a cell. */
export type Stretch = Point | [dx: number, dy: number, steps: number];

const isCentre = ([x, y]: Point): boolean => x === Math.floor(x) + 0.5 && y === Math.floor(y) + 0.5;

/** A path has a point for every cell. Stored like that, a crowd's paths would not fit in memory as they are read. */
export function packPath(path: readonly Point[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const [i, point] of path.entries()) {
    const from = path[i - 1] ?? point;
    const [dx, dy] = [point[0] - from[0], point[1] - from[1]];
    const isStep = Math.max(Math.abs(dx), Math.abs(dy)) === 1 && isCentre(from) && isCentre(point);
    const last = stretches.at(-1);
    if (isStep && last?.length === 3 && last[0] === dx && last[1] === dy) last[2]++;
    else stretches.push(isStep ? [dx, dy, 1] : point);
  }
  return stretches;
}

export function unpackPath(stretches: readonly Stretch[]): Point[] {
  const path: Point[] = [];
  for (const stretch of stretches) {
    if (stretch.length === 2) {
      path.push(stretch);
      continue;
    }
    const [dx, dy, steps] = stretch;
    const [x, y] = path.at(-1) as Point;
    for (let n = 1; n <= steps; n++) path.push(sharedCentre(x - 0.5 + n * dx, y - 0.5 + n * dy));
  }
  return path;
}
