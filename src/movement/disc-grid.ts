import { STOREY } from "../core/geometry.ts";
import { heightOf, type Position } from "../core/position.ts";
import { cellKey } from "../core/spatial-hash.ts";
import { isCloser, Neighbours } from "./neighbours.ts";

/** The numbers of one disc: its x, its y, its height and its radius. */
const STRIDE = 4;

interface Cell<T> {
  readonly items: T[];
  readonly discs: number[];
}

/** Discs on one map, by place. They are kept as plain numbers, so that a search through a crowd reads no objects. */
export class DiscGrid<T> {
  private readonly cells = new Map<number, Cell<T>>();
  private readonly side: number;

  /** No disc has a radius over `widest`. */
  constructor(private readonly widest: number) {
    this.side = Math.max(3, 4 * widest);
  }

  /** Gives the key that `remove` needs. */
  add(item: T, at: Position, radius: number): number {
    const key = cellKey(Math.floor(at[0] / this.side), Math.floor(at[1] / this.side));
    const cell = this.cells.get(key) ?? { items: [], discs: [] };
    if (cell.items.length === 0) this.cells.set(key, cell);
    cell.items.push(item);
    cell.discs.push(at[0], at[1], heightOf(at) ?? 0, radius);
    return key;
  }

  remove(item: T, key: number): void {
    const { items, discs } = this.cells.get(key) as Cell<T>;
    const index = items.indexOf(item);
    // The last disc takes its place.
    for (let i = STRIDE - 1; i >= 0; i--) {
      discs[index * STRIDE + i] = discs[discs.length - 1] as number;
      discs.pop();
    }
    items[index] = items[items.length - 1] as T;
    items.pop();
    if (items.length === 0) this.cells.delete(key);
  }

  /** The items, other than `except`, that are nearer to a place than their radius and this one together. */
  overlapping(at: Position, radius: number, except: T): T[] {
    const x = at[0];
    const y = at[1];
    const z = heightOf(at) ?? 0;
    const found: T[] = [];
    this.forCellsNear(x, y, radius, ({ items, discs }) => {
      for (let i = 0; i < discs.length; i += STRIDE) {
        const dx = (discs[i] as number) - x;
        const dy = (discs[i + 1] as number) - y;
        const dz = (discs[i + 2] as number) - z;
        const room = (discs[i + 3] as number) + radius;
        if (dx * dx + dy * dy + dz * dz < room * room && items[i / STRIDE] !== except)
          found.push(items[i / STRIDE] as T);
      }
    });
    return found;
  }

  /** What a disc of this radius could overlap within `reach` of a place, on that storey. `except` is left out. */
  around(at: Position, reach: number, radius: number, except: T): Neighbours {
    const x = at[0];
    const y = at[1];
    const z = heightOf(at) ?? 0;
    const found = new Neighbours();
    this.forCellsNear(x, y, reach + radius, ({ items, discs }) => {
      for (let i = 0; i < discs.length; i += STRIDE) {
        const otherX = discs[i] as number;
        const otherY = discs[i + 1] as number;
        const room = (discs[i + 3] as number) + radius;
        const isNear =
          isCloser(otherX - x, otherY - y, reach + room) && Math.abs((discs[i + 2] as number) - z) < STOREY;
        if (isNear && items[i / STRIDE] !== except) found.add(otherX, otherY, room);
      }
    });
    return found;
  }

  private forCellsNear(x: number, y: number, reach: number, visit: (cell: Cell<T>) => void): void {
    const far = reach + this.widest;
    const right = Math.floor((x + far) / this.side);
    const bottom = Math.floor((y + far) / this.side);
    for (let row = Math.floor((y - far) / this.side); row <= bottom; row++) {
      for (let column = Math.floor((x - far) / this.side); column <= right; column++) {
        const cell = this.cells.get(cellKey(column, row));
        if (cell) visit(cell);
      }
    }
  }
}
