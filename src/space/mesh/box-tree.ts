export type Vec3 = [x: number, y: number, z: number];

/** The items in one leaf. */
const LEAF = 4;

const leavesFor = (count: number): number => 2 ** (32 - Math.clz32(Math.max(1, Math.ceil(count / LEAF)) - 1));

/**
 * A bounding volume hierarchy. It is a complete binary tree over the items in the order in which they come, so
 * building it takes one pass. Baking puts them in a good order with `inTreeOrder`.
 */
export class BoxTree {
  /** The least x, y and z of each node, and then the greatest. Node 1 is the root. */
  readonly #bounds: Float32Array;
  readonly #leaves: number;

  /** The corners of item `i` lie in `coordinates` from `startOf(i)` up to `startOf(i + 1)`. */
  constructor(
    private readonly count: number,
    coordinates: ArrayLike<number>,
    startOf: (item: number) => number,
  ) {
    this.#leaves = leavesFor(count);
    const bounds = new Float32Array(12 * this.#leaves);
    for (let leaf = 0; leaf < this.#leaves; leaf++) {
      const start = startOf(Math.min(count, leaf * LEAF));
      const end = startOf(Math.min(count, (leaf + 1) * LEAF));
      for (let axis = 0; axis < 3; axis++) {
        let least = Number.POSITIVE_INFINITY;
        let most = Number.NEGATIVE_INFINITY;
        for (let i = start + axis; i < end; i += 3) {
          least = Math.min(least, coordinates[i] as number);
          most = Math.max(most, coordinates[i] as number);
        }
        bounds[6 * (this.#leaves + leaf) + axis] = least;
        bounds[6 * (this.#leaves + leaf) + axis + 3] = most;
      }
    }
    for (let i = 6 * this.#leaves - 1; i >= 6; i--) {
      const left = bounds[2 * i - (i % 6)] as number;
      const right = bounds[2 * i - (i % 6) + 6] as number;
      bounds[i] = i % 6 < 3 ? Math.min(left, right) : Math.max(left, right);
    }
    this.#bounds = bounds;
  }

  /** The items that may overlap a rectangle on the ground, at any height, in order. */
  over(left: number, top: number, right: number, bottom: number): number[] {
    const bounds = this.#bounds;
    const found: number[] = [];
    for (let node = 1; node > 0; ) {
      const at = 6 * node;
      const overlaps =
        (bounds[at] as number) <= right &&
        (bounds[at + 3] as number) >= left &&
        (bounds[at + 1] as number) <= bottom &&
        (bounds[at + 4] as number) >= top;
      node = this.#next(node, overlaps, found);
    }
    return found;
  }

  /** The items that a line segment may touch. */
  along(from: Vec3, to: Vec3): number[] {
    const bounds = this.#bounds;
    const found: number[] = [];
    for (let node = 1; node > 0; ) {
      let enters = 0;
      let leaves = 1;
      for (let axis = 0; axis < 3 && enters <= leaves; axis++) {
        const start = from[axis] as number;
        const step = (to[axis] as number) - start || Number.EPSILON;
        const low = ((bounds[6 * node + axis] as number) - 1e-6 - start) / step;
        const high = ((bounds[6 * node + axis + 3] as number) + 1e-6 - start) / step;
        enters = Math.max(enters, step > 0 ? low : high);
        leaves = Math.min(leaves, step > 0 ? high : low);
      }
      node = this.#next(node, enters <= leaves, found);
    }
    return found;
  }

  /** One step of a depth-first walk, which collects the items of each leaf that is hit. Gives 0 at the end. */
  #next(node: number, isHit: boolean, found: number[]): number {
    if (isHit && node < this.#leaves) return 2 * node;
    const first = (node - this.#leaves) * LEAF;
    if (isHit) for (let item = first; item < first + LEAF && item < this.count; item++) found.push(item);
    let done = node;
    while (done & 1) done >>= 1;
    return done && done + 1;
  }
}

/** The indices of some items, so ordered that each node of a `BoxTree` holds neighbours. */
export function inTreeOrder(count: number, centreOf: (item: number) => Vec3): Uint32Array {
  const order = Uint32Array.from({ length: count }, (_, i) => i);
  const axes = [0, 1, 2].map(() => new Float32Array(count));
  for (const item of order) for (const [axis, n] of centreOf(item).entries()) (axes[axis] as Float32Array)[item] = n;
  const split = (items: Uint32Array) => {
    if (items.length <= LEAF) return;
    const spreads = axes.map((values) => {
      let [least, most] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
      for (const item of items) {
        least = Math.min(least, values[item] as number);
        most = Math.max(most, values[item] as number);
      }
      return most - least;
    });
    const widest = axes[spreads.indexOf(Math.max(...spreads))] as Float32Array;
    items.sort((a, b) => (widest[a] as number) - (widest[b] as number) || a - b);
    const half = (leavesFor(items.length) * LEAF) / 2;
    split(items.subarray(0, half));
    split(items.subarray(half));
  };
  split(order);
  return order;
}
