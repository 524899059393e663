const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

/**
 * The rows, or the columns, of a grid as bits, so that a search crosses 32 cells in one step. Each is called a lane.
 * The first and last lane, and both ends of every lane, must be blocked: no scan tests for the edge.
 */
export class BitRows {
  readonly #wordsInLane: number;
  readonly #blocked: Int32Array;
  #stops: Stops | undefined;

  /** All open, unless given the bits of other lanes to start from. */
  constructor(
    readonly count: number,
    readonly length: number,
    blocked?: Int32Array,
  ) {
    this.#wordsInLane = (length + 31) >> 5;
    this.#blocked = blocked?.slice() ?? new Int32Array(count * this.#wordsInLane);
  }

  copy(): BitRows {
    return new BitRows(this.count, this.length, this.#blocked);
  }

  /** Columns for rows. */
  transposed(): BitRows {
    const turned = new BitRows(this.length, this.count);
    for (let lane = 0; lane < this.count; lane++) {
      for (let at = this.find(lane, 0, true); at < this.length; at = this.find(lane, at + 1, true))
        turned.block(at, lane, lane);
    }
    return turned;
  }

  equals(other: BitRows): boolean {
    return this.#blocked.every((word, i) => word === other.#blocked[i]);
  }

  isBlocked(lane: number, at: number): boolean {
    return ((this.#blocked[lane * this.#wordsInLane + (at >> 5)] as number) & (1 << at)) !== 0;
  }

  /** Blocks `first` to `last`, both included. Only for lanes that nobody has searched yet. */
  block(lane: number, first: number, last: number): void {
    for (let at = first; at <= last; at = (at | 31) + 1) {
      const end = Math.min(last, at | 31);
      (this.#blocked[lane * this.#wordsInLane + (at >> 5)] as number) |= (-1 << at) & (-1 >>> (31 - (end & 31)));
    }
  }

  /** The first place at or after `from` that is blocked, or open, as asked; `end` or more if there is none. */
  find(lane: number, from: number, blocked: boolean, end = this.length): number {
    const flip = blocked ? 0 : -1;
    for (let at = from; at < end; at = (at | 31) + 1) {
      const word = ((this.#blocked[lane * this.#wordsInLane + (at >> 5)] as number) ^ flip) & (-1 << at);
      if (word !== 0) return (at & ~31) + lowestBit(word);
    }
    return end;
  }

  /** Whether any place is blocked from `first` up to, but not including, `end`. */
  hasBlocked(lane: number, first: number, end: number): boolean {
    return this.find(lane, first, true, end) < end;
  }

  get stops(): Stops {
    this.#stops ??= this.#findStops();
    return this.#stops;
  }

  #findStops(): Stops {
    const blocked = this.#blocked;
    const forwards = blocked.slice();
    const backwards = blocked.slice();
    for (const side of [-this.#wordsInLane, this.#wordsInLane]) {
      for (let i = this.#wordsInLane; i < blocked.length - this.#wordsInLane; i++) {
        const beside = blocked[i + side] as number;
        (forwards[i] as number) |= ~beside & ((beside << 1) | ((blocked[i + side - 1] ?? 0) >>> 31));
        (backwards[i] as number) |= ~beside & ((beside >>> 1) | ((blocked[i + side + 1] ?? 0) << 31));
      }
    }
    return new Stops(this.#wordsInLane, forwards, backwards);
  }
}

/** The places in each lane that are blocked, or that have just cleared a corner on either side, going each way. */
export class Stops {
  constructor(
    private readonly wordsInLane: number,
    private readonly forwards: Int32Array,
    private readonly backwards: Int32Array,
  ) {}

  /** The first stop after `from`, going along a lane by `step`. */
  next(lane: number, from: number, step: number): number {
    const start = lane * this.wordsInLane;
    const at = from + step;
    let index = start + (at >> 5);
    if (step > 0) {
      const { forwards } = this;
      let word = (forwards[index] as number) & (-1 << at);
      while (word === 0) word = forwards[++index] as number;
      return ((index - start) << 5) + lowestBit(word);
    }
    const { backwards } = this;
    let word = (backwards[index] as number) & (-1 >>> (31 - (at & 31)));
    while (word === 0) word = backwards[--index] as number;
    return ((index - start) << 5) + 31 - Math.clz32(word);
  }
}
