import type { Point } from "../../schemas/common.ts";

const MOST_CELLS = 1_024;
const NONE: readonly never[] = [];

// Cells far apart may share a key, which only adds candidates.
const keyOf = (column: number, row: number) => ((column & 0x7fff) << 15) | (row & 0x7fff);

/** A uniform grid that narrows a search by place to a few candidates. */
export class Cells<T> {
  private readonly cells = new Map<number, T[]>();

  constructor(private readonly side: number) {}

  /** Files an item under each cell within `reach` of a point, unless those are too many. */
  add(item: T, at: Point, reach = 0): boolean {
    return this.cover(at, reach, (key) => {
      const cell = this.cells.get(key);
      if (cell) cell.push(item);
      else this.cells.set(key, [item]);
    });
  }

  at([x, y]: Point): readonly T[] {
    return this.cells.get(keyOf(Math.floor(x / this.side), Math.floor(y / this.side))) ?? NONE;
  }

  /** Visits at most `most` items of each cell that is within reach, and gives how many that was. */
  forEachNear(at: Point, reach: number, most: number, visit: (item: T) => void): number {
    let visited = 0;
    const visitAll = (cell: readonly T[] = NONE) => {
      const count = Math.min(cell.length, most);
      for (let i = 0; i < count; i++) visit(cell[i] as T);
      visited += count;
    };
    if (!this.cover(at, reach, (key) => visitAll(this.cells.get(key))))
      for (const cell of this.cells.values()) visitAll(cell);
    return visited;
  }

  private cover([x, y]: Point, reach: number, visit: (key: number) => void): boolean {
    const left = Math.floor((x - reach) / this.side);
    const right = Math.floor((x + reach) / this.side);
    const top = Math.floor((y - reach) / this.side);
    const bottom = Math.floor((y + reach) / this.side);
    if ((right - left + 1) * (bottom - top + 1) > MOST_CELLS) return false;
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) visit(keyOf(column, row));
    }
    return true;
  }
}
