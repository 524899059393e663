import type { Point } from "../../schemas/common.ts";
import { heading, LEFT_EDGE, TOP_EDGE } from "../../src/core/geometry.ts";
import type { Floor } from "./contents.ts";
import { blocksAt, edgesAt } from "./terrain.ts";

const DEGREES_BETWEEN_RAYS = 1;

/** The outline of what can be seen from a place, cut short by the walls of a grid. */
export function sightCone(
  floor: Floor | null,
  at: Point,
  facing: number,
  sight: { range: number; angle: number },
): Point[] {
  const rays = Math.max(1, Math.ceil(sight.angle / DEGREES_BETWEEN_RAYS));
  const rim = Array.from({ length: rays + 1 }, (_, ray): Point => {
    const [dx, dy] = heading(facing + sight.angle * (ray / rays - 0.5));
    const length = floor && !floor.mesh ? clearLength(floor, at, [dx, dy], sight.range) : sight.range;
    return [at[0] + dx * length, at[1] + dy * length];
  });
  return sight.angle < 360 ? [at, ...rim, at] : rim;
}

/**
 * How far a ray gets before a wall, stepping from cell edge to cell edge. Cells outside the map block, so the loop
 * ends.
 */
function clearLength(floor: Floor, [x, y]: Point, [dx, dy]: Point, range: number): number {
  const toEdge = (from: number, cell: number, d: number) =>
    d === 0 ? Number.POSITIVE_INFINITY : (cell + (d > 0 ? 1 : 0) - from) / d;
  for (let column = Math.floor(x), row = Math.floor(y); ; ) {
    const [across, down] = [toEdge(x, column, dx), toEdge(y, row, dy)];
    const length = Math.min(across, down);
    if (length >= range) return range;
    const hasEdge =
      across < down
        ? edgesAt(floor, dx > 0 ? column + 1 : column, row) & LEFT_EDGE
        : edgesAt(floor, column, dy > 0 ? row + 1 : row) & TOP_EDGE;
    if (across < down) column += Math.sign(dx);
    else row += Math.sign(dy);
    if (hasEdge || ["sight", "both"].includes(blocksAt(floor, column, row))) return length;
  }
}
