import type { Grid } from "../grid.ts";
import { BitRows } from "./bit-rows.ts";
import { Regions } from "./regions.ts";

/** A cell of a `WalkGrid`. The map's top left cell is (1, 1), inside a blocked border. */
export type Cell = { readonly x: number; readonly y: number };

/** A box of cells, edges included. */
export type CellBox = { left: number; top: number; right: number; bottom: number };

const withoutDoors = new WeakMap<Grid, WalkGrid>();

/** What can be walked on, with one set of doors shut, in the form that searches read. It never changes. */
export class WalkGrid {
  #regions: Regions | undefined;

  private constructor(
    readonly rows: BitRows,
    readonly columns: BitRows,
  ) {}

  /** The grid with no door shut, made once for all the scenes on a map. */
  static of(grid: Grid): WalkGrid {
    const known = withoutDoors.get(grid);
    if (known) return known;
    const floor = new WalkGrid(
      new BitRows(grid.height + 2, grid.width + 2),
      new BitRows(grid.width + 2, grid.height + 2),
    );
    for (let y = 0; y < floor.height; y++) {
      for (let x = 0; x < floor.width; x++) {
        if (!grid.isBlocked(grid.left + x - 1, grid.top + y - 1)) continue;
        floor.rows.block(y, x, x);
        floor.columns.block(x, y, y);
      }
    }
    withoutDoors.set(grid, floor);
    return floor;
  }

  get width(): number {
    return this.rows.length;
  }

  get height(): number {
    return this.rows.count;
  }

  get regions(): Regions {
    this.#regions ??= new Regions(this.rows);
    return this.#regions;
  }

  withBlocked(boxes: readonly CellBox[]): WalkGrid {
    if (boxes.length === 0) return this;
    const floor = new WalkGrid(this.rows.copy(), this.columns.copy());
    for (const { left, top, right, bottom } of boxes) {
      for (let y = top; y <= bottom; y++) floor.rows.block(y, left, right);
      for (let x = left; x <= right; x++) floor.columns.block(x, top, bottom);
    }
    return floor;
  }

  /** Whether a cell is one of the map's own. */
  contains(x: number, y: number): boolean {
    return x >= 1 && y >= 1 && x < this.width - 1 && y < this.height - 1;
  }

  isOpen(x: number, y: number): boolean {
    return this.contains(x, y) && !this.rows.isBlocked(y, x);
  }
}
