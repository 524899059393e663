export const NO_VISIT = -1;

/**
 * The cells that one search has reached, numbered as it reaches them. What is known of each lies beside what is known
 * of the last, not spread over the floor, since a search spends most of its time waiting for memory.
 */
export class Visits {
  count = 0;
  xs = new Uint16Array(256);
  ys = new Uint16Array(256);
  costs = new Float64Array(256);
  parents = new Int32Array(256);
  isExpanded = new Uint8Array(256);
  /** By cell. Never cleared: an entry counts only if the visit that it names is to that cell. */
  #numbers = new Int32Array(0);
  #width = 0;

  /** Forgets every visit, for a search on a floor of this size. */
  restart(width: number, height: number): void {
    if (this.#numbers.length < width * height) this.#numbers = new Int32Array(width * height);
    this.#width = width;
    this.count = 0;
  }

  /** Records a way to a cell and gives the number of its visit, or `NO_VISIT` if a way as cheap is known. */
  improve(x: number, y: number, cost: number, parent: number): number {
    const cell = y * this.#width + x;
    let visit = this.#numbers[cell] as number;
    if (visit < this.count && this.xs[visit] === x && this.ys[visit] === y) {
      if ((this.costs[visit] as number) <= cost) return NO_VISIT;
    } else {
      if (this.count === this.xs.length) this.#grow();
      visit = this.count++;
      this.#numbers[cell] = visit;
      this.xs[visit] = x;
      this.ys[visit] = y;
    }
    this.costs[visit] = cost;
    this.parents[visit] = parent;
    this.isExpanded[visit] = 0;
    return visit;
  }

  #grow(): void {
    this.xs = doubled(this.xs, Uint16Array);
    this.ys = doubled(this.ys, Uint16Array);
    this.costs = doubled(this.costs, Float64Array);
    this.parents = doubled(this.parents, Int32Array);
    this.isExpanded = doubled(this.isExpanded, Uint8Array);
  }
}

function doubled<T extends { set(items: ArrayLike<number>): void }>(
  items: ArrayLike<number>,
  Kind: new (length: number) => T,
): T {
  const larger = new Kind(items.length * 2);
  larger.set(items);
  return larger;
}
