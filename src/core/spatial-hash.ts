import type { Position } from "./position.ts";

const MOST_CELLS = 1_024;
const NONE: readonly never[] = [];

// Cells far apart may share a key, which only adds candidates.
const keyOf = (column: number, row: number) => ((column & 0x7fff) << 15) | (row & 0x7fff);

/** A uniform grid that narrows a search by place to a few candidates. */
export class SpatialHash<T> {
  private readonly cells = new Map<number, T[]>();

  constructor(private readonly side: number) {}

  /** Adds an item to each cell within `reach` of a point. False, with nothing added, if those cells are too many. */
  add(item: T, at: Position, reach = 0): boolean {
    return this.cover(at, reach, (key) => {
      const cell = this.cells.get(key);
      if (cell) cell.push(item);
      else this.cells.set(key, [item]);
    });
  }

  at([x, y]: Position): readonly T[] {
    return this.cells.get(keyOf(Math.floor(x / this.side), Math.floor(y / this.side))) ?? NONE;
  }

  /** Visits at most `most` items of each cell within `reach`, and gives the number visited. */
  forEachNear(at: Position, reach: number, most: number, visit: (item: T) => void): number {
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

  private cover([x, y]: Position, reach: number, visit: (key: number) => void): boolean {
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
