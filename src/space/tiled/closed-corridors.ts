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

const AXES: Point[] = [
  [1, 0],
  [0, 1],
];

/**
 * A thin wall blocks whole cells, so a wall along the side of a narrow corridor can close it. A wall drawn across a
 * corridor is meant to close it, and gets no warning. `solid` is the grid without the thin walls.
 */
export function warnOfClosedCorridors(thinWalls: Wall[], solid: Grid, grid: Grid, problems: Problems): void {
  const canStep = stepsAsDrawn(thinWalls, solid);
  for (const [x, y] of closedCells(solid, grid, canStep)) {
    const wall = thinWalls.find(({ shape }) => blocksCell(shape, x, y));
    const cause =
      "a thin wall blocks every cell that it enters, and a line on the grid blocks below it or to its right";
    const fix =
      "move the wall out of that cell, or widen the corridor; `blocked: { edges: true }` puts a line on the grid between cells";
    const message = `this wall closes the corridor at cell (${x}, ${y}): ${cause}; ${fix}`;
    if (wall) problems.warn("WallClosesCorridor", wall.path, message);
  }
}

/** Draws the thin walls at twice the resolution, where odd coordinates are cells' centres and even ones their edges. */
function stepsAsDrawn(thinWalls: Wall[], solid: Grid): CanStep {
  const { left, top, width, height } = solid;
  const bounds = { left: 2 * left, top: 2 * top, right: 2 * (left + width), bottom: 2 * (top + height) };
  // These walls have already been drawn once within the budget, which bounds this work too.
  const builder = new GridBuilder(bounds, undefined, Number.POSITIVE_INFINITY);
  for (const { shape } of thinWalls) {
    const points = shape.outline.map(([x, y]): Point => [2 * x + 0.5, 2 * y + 0.5]);
    builder.paintLines(shape.isClosed ? [...points, ...points.slice(0, 1)] : points);
  }
  const fine = builder.toGrid();
  const isFree = (x: number, y: number) => !solid.isBlocked(x, y) && !fine.isBlocked(2 * x + 1, 2 * y + 1);
  return (x, y, dx, dy) => isFree(x, y) && isFree(x + dx, y + dy) && !fine.isBlocked(2 * x + 1 + dx, 2 * y + 1 + dy);
}

/** One cell of each straight corridor that is open as drawn, and closed in `grid`. */
function closedCells(solid: Grid, grid: Grid, canStep: CanStep): Point[] {
  const canGoRound = (x: number, y: number, dx: number, dy: number) =>
    canStep(x, y, dx, dy) && !grid.isBlocked(x + dx, y + dy);
  const closed: Point[] = [];
  /** By axis and row or column, where the last corridor that was followed ends. */
  const followedTo = new Map<string, number>();

  for (let y = grid.top; y < grid.top + grid.height; y++) {
    for (let x = grid.left; x < grid.left + grid.width; x++) {
      if (!grid.isBlocked(x, y) || solid.isBlocked(x, y)) continue;
      for (const [dx, dy] of AXES) {
        const isCorridor = canStep(x, y, dx, dy) && canStep(x, y, -dx, -dy);
        if (!isCorridor || canGoRound(x, y, dy, dx) || canGoRound(x, y, -dy, -dx)) continue;
        const [lane, position, length] = dx ? [`row ${y}`, x, grid.width] : [`column ${x}`, y, grid.height];
        if (position <= (followedTo.get(lane) ?? -Infinity)) continue;
        const ahead = cellsAlong(canStep, x, y, dx, dy);
        const others = [...ahead, ...cellsAlong(canStep, x, y, -dx, -dy)];
        followedTo.set(lane, position + ahead.length);
        // A corridor that leads to no open cell, and does not span the map, is the inside of an outline.
        const isUsed = others.length + 1 === length || others.some((cell) => !grid.isBlocked(...cell));
        if (isUsed && closed.push([x, y]) === CORRIDORS_SHOWN) return closed;
      }
    }
  }
  return closed;
}

/** The cells that can be reached from (x, y), as drawn, by going straight on. */
function cellsAlong(canStep: CanStep, x: number, y: number, dx: number, dy: number): Point[] {
  const cells: Point[] = [];
  for (let i = 0; canStep(x + i * dx, y + i * dy, dx, dy); i++) cells.push([x + (i + 1) * dx, y + (i + 1) * dy]);
  return cells;
}

function blocksCell(shape: Shape, x: number, y: number): boolean {
  const builder = new GridBuilder({ left: x, top: y, right: x + 1, bottom: y + 1 });
  builder.paintShape(shape);
  return builder.toGrid().hasWalls;
}
