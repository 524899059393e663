import type { Point } from "../../schemas/common.ts";
import type { Position } from "../core/position.ts";
import { sharedCentre } from "./grid/centres.ts";

/** So many steps in one direction, from the centre of a cell. */
type Run = [dx: number, dy: number, steps: number];

/** A list of three numbers is always a run, so a position with more than x and y is wrapped. */
export type Segment = Point | Run | { at: Position };

const isCentre = (at: Position): boolean =>
  at.length === 2 && at[0] === Math.floor(at[0]) + 0.5 && at[1] === Math.floor(at[1]) + 0.5;

export const isRun = (segment: Segment | undefined): segment is Run => Array.isArray(segment) && segment.length === 3;

/** Run-length encodes a path. With a point for every cell, a crowd's paths would not fit in memory as they are parsed. */
export function packPath(path: readonly Position[]): Segment[] {
  const segments: Segment[] = [];
  let from = path[0] as Position;
  let run: Run | undefined;
  for (const point of path) {
    const dx = point[0] - from[0];
    const dy = point[1] - from[1];
    const isStep = Math.max(Math.abs(dx), Math.abs(dy)) === 1 && isCentre(from) && isCentre(point);
    from = point;
    if (isStep && run?.[0] === dx && run[1] === dy) {
      run[2]++;
      continue;
    }
    run = isStep ? [dx, dy, 1] : undefined;
    segments.push(run ?? (point.length === 2 ? point : { at: point }));
  }
  return segments;
}

export function unpackPath(segments: readonly Segment[]): Position[] {
  const path: Position[] = [];
  for (const segment of segments) {
    if (!isRun(segment)) {
      path.push(Array.isArray(segment) ? segment : segment.at);
      continue;
    }
    const from = path[path.length - 1] as Position;
    const x = Math.floor(from[0]);
    const y = Math.floor(from[1]);
    for (let n = 1; n <= segment[2]; n++) path.push(sharedCentre(x + n * segment[0], y + n * segment[1]));
  }
  return path;
}
