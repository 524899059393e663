import type { Point } from "../../../schemas/common.ts";
import { distance } from "../../core/geometry.ts";
import type { Grid } from "../grid.ts";
import { blocksWalking } from "../terrain.ts";

/** What it costs to cross each cell of a map. */
export class CellCosts {
  /** The cost of the cheapest open cell. */
  readonly least: number;
  /** Whether all open cells cost the same, so that the shortest path is the cheapest. */
  readonly isUniform: boolean;
  /** By kind of ground. A walk may start in a blocked cell, which counts as the cheapest. */
  readonly ofKind: Float64Array;

  constructor(private readonly grid: Grid) {
    const used = grid.kinds.filter((kind, i) => !blocksWalking(kind) && grid.cells.includes(i)).map(({ cost }) => cost);
    this.least = used.length > 0 ? Math.min(...used) : 1;
    this.isUniform = used.every((cost) => cost === this.least);
    this.ofKind = Float64Array.from(grid.kinds, (kind) => (blocksWalking(kind) ? this.least : kind.cost));
  }

  /**
   * A step to a neighbouring cell costs its length times the mean of the two cells. A longer line costs its length
   * in each cell times that cell's cost. Between the centres of cells the two rules agree.
   */
  ofLine(from: Point, to: Point): number {
    const length = distance(from, to);
    if (this.isUniform) return length * this.least;
    let [x, y] = [Math.floor(from[0]), Math.floor(from[1])];
    const [lastX, lastY] = [Math.floor(to[0]), Math.floor(to[1])];
    if (Math.abs(lastX - x) <= 1 && Math.abs(lastY - y) <= 1)
      return (length * (this.#at(x, y) + this.#at(lastX, lastY))) / 2;

    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let mean = 0;
    let done = 0;
    while (x !== lastX || y !== lastY) {
      // The parts of the line that lie before the next column, and before the next row.
      const toColumn = x === lastX ? Infinity : (x + Number(dx > 0) - from[0]) / dx;
      const toRow = y === lastY ? Infinity : (y + Number(dy > 0) - from[1]) / dy;
      const part = Math.min(toColumn, toRow);
      mean += (part - done) * this.#at(x, y);
      done = part;
      if (toColumn < toRow) x += Math.sign(dx);
      else y += Math.sign(dy);
    }
    return length * (mean + (1 - done) * this.#at(x, y));
  }

  #at(x: number, y: number): number {
    const { grid } = this;
    if (!grid.contains(x, y)) return this.least;
    return this.ofKind[grid.cells[(y - grid.top) * grid.width + x - grid.left] as number] as number;
  }
}
