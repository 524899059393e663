import type { Point } from "../../../schemas/common.ts";
import { LEFT_EDGE, TOP_EDGE } from "../../core/geometry.ts";
import { memoize } from "../../core/memoize.ts";
import type { Position } from "../../core/position.ts";
import type { Grid } from "../grid.ts";
import { blocksSight, blocksWalking, type TerrainKind } from "../terrain.ts";
import { BitRows } from "./bit-rows.ts";
import { CellCosts } from "./cell-costs.ts";
import { sharedCentre } from "./centres.ts";
import { Regions } from "./regions.ts";

/** A cell of a `WalkGrid`. The map's top left cell is (1, 1), inside a blocked border. */
export type Cell = { readonly x: number; readonly y: number };

/** A box of cells, edges included. */
export type CellBox = { left: number; top: number; right: number; bottom: number };

/** The cells that have a wall along their top, and along their left side. */
export type Edges = { top: BitRows; left: BitRows };

/** The directions of a step: four sides, then four corners. */
// biome-ignore format: a table
export const STEPS: readonly Point[] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/** In cells. */
const SMALL_MAP = 128 * 128;

export const stepsBetween = (a: Cell, b: Cell): number => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

/** What can be walked on and seen past, with one set of doors shut, in the form that searches read. It never changes. */
export class WalkGrid {
  #regions: Regions | undefined;
  /** Each cell's `stepsFrom`, once a search has asked for it. */
  #steps: Uint8Array | undefined;

  private constructor(
    readonly grid: Grid,
    /** The cells that block walking, by row and by column. */
    readonly rows: BitRows,
    readonly columns: BitRows,
    /** The cells that block sight, by row. */
    readonly opaque: BitRows,
    readonly edges: Edges | undefined,
    readonly costs: CellCosts,
    readonly doors: readonly CellBox[],
  ) {}

  /** The grid with no door shut, made once for all the scenes on a map. */
  static readonly of = memoize((grid: Grid): WalkGrid => {
    const cellsWhere = (test: (kind: TerrainKind) => boolean) => {
      const passes = grid.kinds.map(test);
      return bitsOf(grid, true, (cell) => passes[grid.cells[cell] as number] as boolean);
    };
    const rows = cellsWhere(blocksWalking);
    const opaque = grid.kinds.some((kind) => blocksSight(kind) !== blocksWalking(kind))
      ? cellsWhere(blocksSight)
      : rows;
    const walls = (edge: number) => bitsOf(grid, false, (cell) => ((grid.edges?.[cell] as number) & edge) !== 0);
    const edges = grid.edges && { top: walls(TOP_EDGE), left: walls(LEFT_EDGE) };
    return new WalkGrid(grid, rows, rows.transposed(), opaque, edges, new CellCosts(grid), []);
  });

  get width(): number {
    return this.rows.length;
  }

  get height(): number {
    return this.rows.count;
  }

  get isSmall(): boolean {
    return this.grid.width * this.grid.height <= SMALL_MAP;
  }

  get regions(): Regions {
    this.#regions ??= new Regions(this.rows, this.edges);
    return this.#regions;
  }

  withDoors(doors: readonly CellBox[]): WalkGrid {
    if (doors.length === 0) return this;
    const [rows, columns] = [this.rows.copy(), this.columns.copy()];
    const opaque = this.opaque === this.rows ? rows : this.opaque.copy();
    for (const { left, top, right, bottom } of doors) {
      for (let y = top; y <= bottom; y++) {
        rows.block(y, left, right);
        opaque.block(y, left, right);
      }
      for (let x = left; x <= right; x++) columns.block(x, top, bottom);
    }
    return new WalkGrid(this.grid, rows, columns, opaque, this.edges, this.costs, doors);
  }

  cellOf(at: Position): Cell {
    return this.cellAt(at[0], at[1]);
  }

  cellAt(x: number, y: number): Cell {
    return { x: Math.floor(x) - this.grid.left + 1, y: Math.floor(y) - this.grid.top + 1 };
  }

  centreOf(x: number, y: number): Point {
    return [x + this.grid.left - 0.5, y + this.grid.top - 0.5];
  }

  sharedCentreOf(x: number, y: number): Point {
    return sharedCentre(x + this.grid.left - 1, y + this.grid.top - 1);
  }

  /** Whether a cell is one of the map's own. */
  contains(x: number, y: number): boolean {
    return x >= 1 && y >= 1 && x < this.width - 1 && y < this.height - 1;
  }

  isOpen(x: number, y: number): boolean {
    return this.contains(x, y) && !this.rows.isBlocked(y, x);
  }

  isOpenAt(at: Position): boolean {
    const { x, y } = this.cellOf(at);
    return this.isOpen(x, y);
  }

  /** Whether a wall runs between a cell and the one at its side. */
  hasEdge(x: number, y: number, dx: number, dy: number): boolean {
    if (!this.edges) return false;
    return dx === 0
      ? this.edges.top.isBlocked(y + Math.max(dy, 0), x)
      : this.edges.left.isBlocked(y, x + Math.max(dx, 0));
  }

  /** Whether a walker can step to a neighbouring cell. A diagonal step needs both ways round its corner. */
  canStep(x: number, y: number, dx: number, dy: number): boolean {
    if (dx === 0 || dy === 0) return this.isOpen(x + dx, y + dy) && !this.hasEdge(x, y, dx, dy);
    const canGoAcrossFirst = this.canStep(x, y, dx, 0) && this.canStep(x + dx, y, 0, dy);
    return canGoAcrossFirst && this.canStep(x, y, 0, dy) && this.canStep(x, y + dy, dx, 0);
  }

  /** A bit for each of the `STEPS` that can be taken from a cell, which is given as `y * width + x`. */
  stepsFrom(cell: number): number {
    this.#steps ??= new Uint8Array(this.width * this.height);
    let steps = this.#steps[cell] as number;
    if (steps !== 0) return steps;
    const x = cell % this.width;
    const y = (cell - x) / this.width;
    for (let i = 0; i < STEPS.length; i++) {
      const step = STEPS[i] as Point;
      if (this.canStep(x, y, step[0], step[1])) steps |= 1 << i;
    }
    this.#steps[cell] = steps;
    return steps;
  }
}

/** A bit for each cell of a map, by its index there, inside a border that is all set or all clear. */
function bitsOf({ width, height }: Grid, border: boolean, isSet: (cell: number) => boolean): BitRows {
  const bits = new BitRows(height + 2, width + 2);
  for (let y = 0; y < height + 2; y++) {
    for (let x = 0; x < width + 2; x++) {
      const isBorder = x === 0 || y === 0 || x > width || y > height;
      if (isBorder ? border : isSet((y - 1) * width + x - 1)) bits.block(y, x, x);
    }
  }
  return bits;
}
