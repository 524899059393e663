import type { Point } from "../../schemas/common.ts";
import type { GridView } from "../../schemas/map.ts";
import type { EntityView } from "../../schemas/views.ts";
import { LEFT_EDGE, TOP_EDGE } from "./geometry.ts";
import type { MapName } from "./position.ts";

/** How far a step aside keeps from a wall. */
const MARGIN = 0.18;
/** The longest step aside. With the margin it is under a tile, so only neighbouring cells can be in its way. */
export const LONGEST_STEP = 0.8;

/** A step may go no further than `room` in the direction (`x`, `y`), which is a unit vector. */
export interface Bound {
  x: number;
  y: number;
  room: number;
}

/** What cannot be walked on, for whoever has only a map's view and the entities that block it. */
export class Walls {
  readonly #doorCells = new Set<string>();

  /** `grid` is null on open ground, where doors block nothing. */
  constructor(
    private readonly grid: GridView | null,
    map: MapName,
    entities: Iterable<EntityView>,
  ) {
    for (const each of entities) {
      const isShut = each.blocks && each.enabled && each.carriedBy === undefined;
      if (grid && isShut && each.map === map) this.#shut(grid, each.at, each.size);
    }
  }

  /**
   * A bound for each wall near a point. Each wall lies wholly behind its bound, so a step that keeps to them all crosses
   * none. They change smoothly as the point moves, which narrows a crowd into a doorway.
   */
  boundsAt([x, y]: Point): Bound[] {
    const { grid } = this;
    const bounds: Bound[] = [];
    if (!grid) return bounds;
    const add = (left: number, top: number, width: number, height: number) => {
      const dx = Math.max(left, Math.min(x, left + width)) - x;
      const dy = Math.max(top, Math.min(y, top + height)) - y;
      const gap = Math.sqrt(dx * dx + dy * dy);
      if (gap > 0) bounds.push({ x: dx / gap, y: dy / gap, room: Math.max(gap - MARGIN, gap / 4) });
      else bounds.push(...NO_ROOM);
    };
    for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
      for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
        const isOpen = grid.rows[row - grid.top]?.[column - grid.left] === ".";
        if (!isOpen || (this.#doorCells.size > 0 && this.#doorCells.has(`${column} ${row}`))) add(column, row, 1, 1);
        const edges = Number(grid.edges?.[row - grid.top]?.[column - grid.left] ?? 0);
        if (edges & TOP_EDGE) add(column, row, 1, 0);
        if (edges & LEFT_EDGE) add(column, row, 0, 1);
      }
    }
    return bounds;
  }

  /** A door blocks each cell that it overlaps. Touching a cell is not overlapping it. */
  #shut({ left, top, rows }: GridView, at: Point, size: Point = [0, 0]): void {
    const span = (axis: 0 | 1, first: number, cells: number): Point => {
      const half = Math.max(size[axis] / 2 - 1e-8, 0);
      return [Math.max(first, Math.floor(at[axis] - half)), Math.min(first + cells - 1, at[axis] + half)];
    };
    const [[x0, x1], [y0, y1]] = [span(0, left, rows[0]?.length ?? 0), span(1, top, rows.length)];
    for (let y = y0; y <= y1; y++) for (let x = x0; x <= x1; x++) this.#doorCells.add(`${x} ${y}`);
  }
}

/** The bounds of a point that is in a wall, or among walls that are not known. */
export const NO_ROOM: Bound[] = [-1, 1].flatMap((sign) => [
  { x: sign, y: 0, room: 0 },
  { x: 0, y: sign, room: 0 },
]);

/** Slides a step along the bounds that it would pass, and shortens it to `longest`. */
export function confine(step: Point, bounds: readonly Bound[], longest: number): void {
  for (const { x, y, room } of bounds) {
    const excess = step[0] * x + step[1] * y - room;
    if (excess <= 0) continue;
    step[0] -= x * excess;
    step[1] -= y * excess;
  }
  // Sliding along one bound may pass an earlier one.
  let part = Math.min(1, longest / (Math.sqrt(step[0] * step[0] + step[1] * step[1]) || 1));
  for (const { x, y, room } of bounds) {
    const reach = step[0] * x + step[1] * y;
    if (reach * part > room + 1e-12) part = room / reach;
  }
  step[0] *= part;
  step[1] *= part;
}
