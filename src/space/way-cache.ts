import type { Cell } from "./floor.ts";

export interface Way {
  /** Null where there is no way. */
  readonly corners: readonly Cell[] | null;
  /** What it took to find out. */
  readonly jumps: number;
}

/** Corners in one generation: about three megabytes, which holds the errands of a town of 10,000. */
const GENERATION = 72_000;
/** What an entry takes up besides its corners, in corners. */
const OVERHEAD = 4;

/** Remembers recent ways in two generations. The older is dropped whole, so a hit needs no bookkeeping. */
export class WayCache {
  #recent = new Map<number, Way>();
  #older = new Map<number, Way>();
  #size = 0;

  get(key: number): Way | undefined {
    const recent = this.#recent.get(key);
    if (recent !== undefined) return recent;
    const older = this.#older.get(key);
    if (older !== undefined) this.set(key, older);
    return older;
  }

  set(key: number, way: Way): void {
    const size = OVERHEAD + (way.corners?.length ?? 0);
    if (size > GENERATION) return;
    if (this.#size + size > GENERATION) {
      this.#older = this.#recent;
      this.#recent = new Map();
      this.#size = 0;
    }
    this.#recent.set(key, way);
    this.#size += size;
  }
}
