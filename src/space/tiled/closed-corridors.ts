import type { Point } from "../../../schemas/common.ts";
import type { Problems } from "../../core/problems.ts";
import type { Grid } from "../grid.ts";
import { GridBuilder } from "./grid-builder.ts";
import type { Shape } from "./shapes.ts";

/** A blocking object, and its place in the map's file. */
export type Wall = { shape: Shape; path: string };

/** Whether the map, as drawn, lets an agent step from a cell's centre to its neighbour's. */
type CanStep = (x: number, y: number, dx: number, dy: number) => boolean;

const CORRIDORS_SHOWN = 10;

/**
 * A thin wall blocks whole cells, so a wall along the side of a narrow corridor can close it. A wall drawn across a
 * corridor is meant to close it, and gets no warning. `solid` is the grid without the thin walls.
 */
export function warnOfClosedCorridors(thinWalls: Wall[], solid: Grid, grid: Grid, problems: Problems): void {
  const canStep = stepsAsDrawn(thinWalls, solid);
  const cells = [...closedCells(grid, canStep, 1, 0), ...closedCells(grid, canStep, 0, 1)];
  for (const [x, y] of cells.slice(0, CORRIDORS_SHOWN)) {
    const wall = thinWalls.find(({ shape }) => blocksCell(shape, x, y));
    const cause =
      "a thin wall blocks every cell that it enters, and a line on the grid blocks below it or to its right";
    const fix = "move the wall out of that cell, or widen the corridor";
    const message = `this wall closes the corridor at cell (${x}, ${y}): ${cause}; ${fix}`;
    if (wall) problems.warn("WallClosesCorridor", wall.path, message);
  }
}

/** Draws the thin walls at twice the resolution, where odd coordinates are cells' centres and even ones their edges. */
function stepsAsDrawn(thinWalls: Wall[], solid: Grid): CanStep {
  const { left, top, width, height } = solid;
  const bounds = { left: 2 * left, top: 2 * top, right: 2 * (left + width), bottom: 2 * (top + height) };
  // These walls have already been drawn once within the budget, which bounds this work too.
  const builder = new GridBuilder(bounds, Number.POSITIVE_INFINITY);
  for (const { shape } of thinWalls) {
    const points = shape.outline.map(([x, y]): Point => [2 * x + 0.5, 2 * y + 0.5]);
    builder.blockLines(shape.isClosed ? [...points, ...points.slice(0, 1)] : points);
  }
  const fine = builder.toGrid();
  const isFree = (x: number, y: number) => !solid.isBlocked(x, y) && !fine.isBlocked(2 * x + 1, 2 * y + 1);
  return (x, y, dx, dy) => isFree(x, y) && isFree(x + dx, y + dy) && !fine.isBlocked(2 * x + 1 + dx, 2 * y + 1 + dy);
}

/** Follows every straight run that is drawn open in the direction (dx, dy), and gives a cell where it is closed. */
function* closedCells(grid: Grid, canStep: CanStep, dx: number, dy: number): Generator<Point> {
  const canGoRound = (x: number, y: number, side: number) =>
    canStep(x, y, side * dy, side * dx) && !grid.isBlocked(x + side * dy, y + side * dx);
  const [lanes, length] = dx ? [grid.height, grid.width] : [grid.width, grid.height];

  for (let lane = 0; lane < lanes; lane++) {
    let start = 0;
    let closed: Point | undefined;
    let hasOpenCell = false;
    for (let i = 0; i < length; i++) {
      const x = grid.left + (dx ? i : lane);
      const y = grid.top + (dx ? lane : i);
      const goesOn = canStep(x, y, dx, dy);
      if (!grid.isBlocked(x, y)) hasOpenCell = true;
      else if (i > start && goesOn && !canGoRound(x, y, 1) && !canGoRound(x, y, -1)) closed ??= [x, y];
      if (goesOn) continue;
      // A short run with no open cell is the inside of an outline, which nobody was meant to enter.
      if (closed && (hasOpenCell || i - start === length - 1)) yield closed;
      [start, closed, hasOpenCell] = [i + 1, undefined, false];
    }
  }
}

function blocksCell(shape: Shape, x: number, y: number): boolean {
  const builder = new GridBuilder({ left: x, top: y, right: x + 1, bottom: y + 1 });
  builder.blockShape(shape);
  return builder.toGrid().hasWalls;
}
