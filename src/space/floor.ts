import type { Grid } from "./grid.ts";
import { Lanes } from "./lanes.ts";
import { Regions } from "./regions.ts";

/** A cell of a floor. The map's top left cell is (1, 1), inside a blocked border. */
export type Cell = { readonly x: number; readonly y: number };

/** A box of a floor's cells, edges included. */
export type CellBox = { left: number; top: number; right: number; bottom: number };

const bareFloors = new WeakMap<Grid, Floor>();

/** What can be walked on, with one set of doors shut, in the form that searches read. It never changes. */
export class Floor {
  #regions: Regions | undefined;

  private constructor(
    readonly rows: Lanes,
    readonly columns: Lanes,
  ) {}

  /** The floor with no door shut, made once for all the scenes on a grid. */
  static of(grid: Grid): Floor {
    const known = bareFloors.get(grid);
    if (known) return known;
    const floor = new Floor(new Lanes(grid.height + 2, grid.width + 2), new Lanes(grid.width + 2, grid.height + 2));
    for (let y = 0; y < floor.height; y++) {
      for (let x = 0; x < floor.width; x++) {
        if (!grid.isBlocked(grid.left + x - 1, grid.top + y - 1)) continue;
        floor.rows.block(y, x, x);
        floor.columns.block(x, y, y);
      }
    }
    bareFloors.set(grid, floor);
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

  withBlocked(boxes: readonly CellBox[]): Floor {
    if (boxes.length === 0) return this;
    const floor = new Floor(this.rows.copy(), this.columns.copy());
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
