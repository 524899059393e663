export const NO_NODE = -1;

/**
 * The nodes of one search, numbered as it reaches their cells. Their data is packed by that number and not spread over
 * the grid, since a search spends most of its time waiting for memory.
 */
export class NodePool {
  count = 0;
  xs = new Uint16Array(256);
  ys = new Uint16Array(256);
  costs = new Float64Array(256);
  parents = new Int32Array(256);
  isExpanded = new Uint8Array(256);
  /** Node numbers by cell. Never cleared: an entry counts only if the node that it names is at that cell. */
  #numbers = new Int32Array(0);
  #width = 0;

  /** Forgets every node, for a search on a grid of this size. */
  restart(width: number, height: number): void {
    if (this.#numbers.length < width * height) this.#numbers = new Int32Array(width * height);
    this.#width = width;
    this.count = 0;
  }

  /** Records a path to a cell and gives its node, or `NO_NODE` if a path as cheap is known. */
  improve(x: number, y: number, cost: number, parent: number): number {
    const cell = y * this.#width + x;
    let node = this.#numbers[cell] as number;
    if (node < this.count && this.xs[node] === x && this.ys[node] === y) {
      if ((this.costs[node] as number) <= cost) return NO_NODE;
    } else {
      if (this.count === this.xs.length) this.#grow();
      node = this.count++;
      this.#numbers[cell] = node;
      this.xs[node] = x;
      this.ys[node] = y;
    }
    this.costs[node] = cost;
    this.parents[node] = parent;
    this.isExpanded[node] = 0;
    return node;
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
