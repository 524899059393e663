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

  forEachNear(at: Point, reach: number, visit: (item: T) => void): void {
    if (this.cover(at, reach, (key) => this.cells.get(key)?.forEach(visit))) return;
    for (const cell of this.cells.values()) cell.forEach(visit);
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
