import { hashText } from "./hash.ts";
import type { Position } from "./position.ts";
import { NONE } from "./value.ts";

const MOST_CELLS = 1_024;

/** Cells far apart may share a key, which only adds candidates. So may cells on different maps. */
export const cellKey = (column: number, row: number): number => ((column & 0x7fff) << 15) | (row & 0x7fff);

const keyOf = (column: number, row: number, salt: number) => cellKey(column, row) ^ salt;
const saltOf = (at: Position) => (at.length === 4 ? hashText(at[3]) >>> 2 : 0);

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

  /** Removes an item that was added at that point with no `reach`. */
  remove(item: T, at: Position): void {
    const key = this.keyAt(at);
    const cell = this.cells.get(key) ?? [];
    if (cell.length > 1) cell.splice(cell.indexOf(item), 1);
    else this.cells.delete(key);
  }

  at(at: Position): readonly T[] {
    return this.cells.get(this.keyAt(at)) ?? NONE;
  }

  /** The items of each cell within `reach` that has any. */
  near(at: Position, reach: number): (readonly T[])[] {
    const found: T[][] = [];
    const isCovered = this.cover(at, reach, (key) => {
      const cell = this.cells.get(key);
      if (cell) found.push(cell);
    });
    return isCovered ? found : [...this.cells.values()];
  }

  /** The items within about `reach`, in square rings of cells from the middle outwards. */
  *outwardsFrom(at: Position, reach: number): Iterable<T> {
    const [column, row, salt] = [Math.floor(at[0] / this.side), Math.floor(at[1] / this.side), saltOf(at)];
    for (let ring = 0; ring <= Math.ceil(reach / this.side); ring++) {
      for (let dy = -ring; dy <= ring; dy++) {
        const stride = Math.abs(dy) === ring ? 1 : 2 * ring;
        for (let dx = -ring; dx <= ring; dx += stride)
          yield* this.cells.get(keyOf(column + dx, row + dy, salt)) ?? NONE;
      }
    }
  }

  private keyAt(at: Position): number {
    return keyOf(Math.floor(at[0] / this.side), Math.floor(at[1] / this.side), saltOf(at));
  }

  private cover(at: Position, reach: number, visit: (key: number) => void): boolean {
    const left = Math.floor((at[0] - reach) / this.side);
    const right = Math.floor((at[0] + reach) / this.side);
    const top = Math.floor((at[1] - reach) / this.side);
    const bottom = Math.floor((at[1] + reach) / this.side);
    if ((right - left + 1) * (bottom - top + 1) > MOST_CELLS) return false;
    const salt = saltOf(at);
    for (let row = top; row <= bottom; row++) {
      for (let column = left; column <= right; column++) visit(keyOf(column, row, salt));
    }
    return true;
  }
}
