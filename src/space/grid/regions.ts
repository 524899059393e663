import type { Point } from "../../../schemas/common.ts";
import { distance } from "../../core/geometry.ts";
import type { BitRows } from "./bit-rows.ts";
import type { Cell, Edges } from "./walk-grid.ts";

/**
 * Which open cells can be walked between. No path cuts a corner, so these are the cells joined by their sides.
 * It labels stretches of open cells along each row rather than cells: a town has few, so a door's change costs little.
 */
export class Regions {
  /** For each row, the index of its first stretch. */
  readonly #firstOfRow: Int32Array;
  readonly #starts: Uint16Array;
  readonly #ends: Uint16Array;
  /** A union-find forest over the stretches. */
  readonly #parents: Int32Array;

  constructor(rows: BitRows, edges: Edges | undefined) {
    const most = rows.count * (edges ? rows.length : rows.length >> 1);
    const starts = new Uint16Array(most);
    const ends = new Uint16Array(most);
    this.#parents = new Int32Array(most);
    this.#firstOfRow = new Int32Array(rows.count + 1);
    let count = 0;
    for (let y = 1; y < rows.count; y++) {
      const first = count;
      let above = this.#firstOfRow[y - 1] as number;
      for (let x = rows.find(y, 0, false); x < rows.length - 1; count++) {
        const blocked = rows.find(y, x, true);
        const end = edges ? Math.min(blocked, edges.left.find(y, x + 1, true, blocked)) : blocked;
        starts[count] = x;
        ends[count] = end;
        this.#parents[count] = count;
        while (above < first && (ends[above] as number) <= x) above++;
        for (let other = above; other < first && (starts[other] as number) < end; other++) {
          const sharedEnd = Math.min(end, ends[other] as number);
          const isWalledOff = edges && edges.top.find(y, Math.max(x, starts[other] as number), false) >= sharedEnd;
          if (!isWalledOff) this.#join(other, count);
        }
        x = rows.find(y, end, false);
      }
      this.#firstOfRow[y + 1] = count;
    }
    this.#starts = starts.slice(0, count);
    this.#ends = ends.slice(0, count);
    this.#parents = this.#parents.slice(0, count);
  }

  get stretches(): number {
    return this.#starts.length;
  }

  /** The cell of some regions whose centre is nearest to `target`. A tie goes to the cell nearer to `origin`. */
  nearestCell(regions: readonly number[], target: Point, origin: Point): Cell | undefined {
    let best: Point | undefined;
    this.#forEachStretch(target, (region, centre) => {
      if (!regions.includes(region)) return;
      best ??= centre;
      const lead =
        distance(best, target) - distance(centre, target) || distance(best, origin) - distance(centre, origin);
      if (lead > 0) best = centre;
    });
    return best && cellWithCentre(best);
  }

  /** The cell of each region whose centre is nearest to `target`. */
  nearestOfEach(target: Point): Cell[] {
    const nearest = new Map<number, Point>();
    this.#forEachStretch(target, (region, centre) => {
      const best = nearest.get(region);
      if (!best || distance(centre, target) < distance(best, target)) nearest.set(region, centre);
    });
    return Array.from(nearest.values(), cellWithCentre);
  }

  /** Gives each stretch's region, and the centre of its cell that is nearest to `target`. */
  #forEachStretch(target: Point, visit: (region: number, centre: Point) => void): void {
    for (let y = 1, stretch = 0; stretch < this.stretches; stretch++) {
      while (stretch >= (this.#firstOfRow[y + 1] as number)) y++;
      const last = (this.#ends[stretch] as number) - 1;
      const x = Math.max(this.#starts[stretch] as number, Math.min(last, Math.floor(target[0])));
      visit(this.#root(stretch), [x + 0.5, y + 0.5]);
    }
  }

  /** A number that two open cells share exactly when there is a way between them. */
  of(x: number, y: number): number {
    let low = this.#firstOfRow[y] as number;
    let high = (this.#firstOfRow[y + 1] as number) - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.#starts[middle] as number) <= x) low = middle;
      else high = middle - 1;
    }
    return this.#root(low);
  }

  #join(one: number, other: number): void {
    const a = this.#root(one);
    const b = this.#root(other);
    this.#parents[Math.max(a, b)] = Math.min(a, b);
  }

  #root(stretch: number): number {
    const parents = this.#parents;
    let at = stretch;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at] as number] as number;
      at = parents[at] as number;
    }
    return at;
  }
}

const cellWithCentre = ([x, y]: Point): Cell => ({ x: Math.floor(x), y: Math.floor(y) });
