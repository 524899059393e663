import type { Cell } from "./walk-grid.ts";

export interface CachedPath {
  /** Null where there is no path. */
  readonly corners: readonly Cell[] | null;
  /** The cost of the search, which is counted again on each hit. */
  readonly jumps: number;
}

/** Corners in one generation: about three megabytes, which holds the usual walks of a town of 10,000. */
const GENERATION = 72_000;
/** What an entry takes up besides its corners, in corners. */
const OVERHEAD = 4;

/** Remembers recent paths in two generations. The older is dropped whole, so a hit needs no bookkeeping. */
export class PathCache {
  #recent = new Map<number, CachedPath>();
  #older = new Map<number, CachedPath>();
  #size = 0;

  get(key: number): CachedPath | undefined {
    const recent = this.#recent.get(key);
    if (recent !== undefined) return recent;
    const older = this.#older.get(key);
    if (older !== undefined) this.set(key, older);
    return older;
  }

  set(key: number, way: CachedPath): void {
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
