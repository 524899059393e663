/** A binary heap of cells that gives up the one with the least estimate first. */
export class Frontier {
  size = 0;
  #cells = new Int32Array(256);
  #estimates = new Float64Array(256);

  push(cell: number, estimate: number): void {
    if (this.size === this.#cells.length) this.#grow();
    this.#rise(this.size++, cell, estimate);
  }

  pop(): number {
    const cells = this.#cells;
    const estimates = this.#estimates;
    const least = cells[0] as number;
    const last = --this.size;
    // The last entry nearly always belongs at the bottom, so sink the hole all the way and let the entry rise into it.
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += Number((estimates[child + 1] as number) < (estimates[child] as number));
      cells[hole] = cells[child] as number;
      estimates[hole] = estimates[child] as number;
      hole = child;
    }
    if (hole < last) this.#rise(hole, cells[last] as number, estimates[last] as number);
    return least;
  }

  /** Passes equal estimates too: the newest of them is the furthest on. */
  #rise(from: number, cell: number, estimate: number): void {
    const cells = this.#cells;
    const estimates = this.#estimates;
    let hole = from;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if ((estimates[parent] as number) < estimate) break;
      cells[hole] = cells[parent] as number;
      estimates[hole] = estimates[parent] as number;
      hole = parent;
    }
    cells[hole] = cell;
    estimates[hole] = estimate;
  }

  #grow(): void {
    const cells = new Int32Array(this.size * 2);
    const estimates = new Float64Array(this.size * 2);
    cells.set(this.#cells);
    estimates.set(this.#estimates);
    this.#cells = cells;
    this.#estimates = estimates;
  }
}
