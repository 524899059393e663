/**
 * A binary heap of search nodes that gives up the one with the least estimate first. Each search's module keeps its own,
 * because V8 reads a module's own constant more quickly than an imported one.
 */
export class OpenList {
  size = 0;
  #nodes = new Int32Array(256);
  #estimates = new Float64Array(256);

  /** The least estimate; infinite when there is none. */
  get least(): number {
    return this.size > 0 ? (this.#estimates[0] as number) : Number.POSITIVE_INFINITY;
  }

  push(node: number, estimate: number): void {
    if (this.size === this.#nodes.length) this.#grow();
    this.#rise(this.size++, node, estimate);
  }

  pop(): number {
    const nodes = this.#nodes;
    const estimates = this.#estimates;
    const least = nodes[0] as number;
    const last = --this.size;
    // The last entry nearly always belongs at the bottom, so sink the hole all the way and let the entry rise into it.
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += Number((estimates[child + 1] as number) < (estimates[child] as number));
      nodes[hole] = nodes[child] as number;
      estimates[hole] = estimates[child] as number;
      hole = child;
    }
    if (hole < last) this.#rise(hole, nodes[last] as number, estimates[last] as number);
    return least;
  }

  /** Rises past equal estimates too, since the newest node is the furthest along its path. */
  #rise(from: number, node: number, estimate: number): void {
    const nodes = this.#nodes;
    const estimates = this.#estimates;
    let hole = from;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if ((estimates[parent] as number) < estimate) break;
      nodes[hole] = nodes[parent] as number;
      estimates[hole] = estimates[parent] as number;
      hole = parent;
    }
    nodes[hole] = node;
    estimates[hole] = estimate;
  }

  #grow(): void {
    const nodes = new Int32Array(this.size * 2);
    const estimates = new Float64Array(this.size * 2);
    nodes.set(this.#nodes);
    estimates.set(this.#estimates);
    this.#nodes = nodes;
    this.#estimates = estimates;
  }
}
