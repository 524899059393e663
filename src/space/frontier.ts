/** A binary heap of visits that gives up the one with the least estimate first. */
export class Frontier {
  size = 0;
  #visits = new Int32Array(256);
  #estimates = new Float64Array(256);

  push(visit: number, estimate: number): void {
    if (this.size === this.#visits.length) this.#grow();
    this.#rise(this.size++, visit, estimate);
  }

  pop(): number {
    const visits = this.#visits;
    const estimates = this.#estimates;
    const least = visits[0] as number;
    const last = --this.size;
    // The last entry nearly always belongs at the bottom, so sink the hole all the way and let the entry rise into it.
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      child += Number((estimates[child + 1] as number) < (estimates[child] as number));
      visits[hole] = visits[child] as number;
      estimates[hole] = estimates[child] as number;
      hole = child;
    }
    if (hole < last) this.#rise(hole, visits[last] as number, estimates[last] as number);
    return least;
  }

  /** Passes equal estimates too: the newest of them is the furthest on. */
  #rise(from: number, visit: number, estimate: number): void {
    const visits = this.#visits;
    const estimates = this.#estimates;
    let hole = from;
    while (hole > 0) {
      const parent = (hole - 1) >> 1;
      if ((estimates[parent] as number) < estimate) break;
      visits[hole] = visits[parent] as number;
      estimates[hole] = estimates[parent] as number;
      hole = parent;
    }
    visits[hole] = visit;
    estimates[hole] = estimate;
  }

  #grow(): void {
    const visits = new Int32Array(this.size * 2);
    const estimates = new Float64Array(this.size * 2);
    visits.set(this.#visits);
    estimates.set(this.#estimates);
    this.#visits = visits;
    this.#estimates = estimates;
  }
}
