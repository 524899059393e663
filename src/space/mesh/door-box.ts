import type { Door } from "../navigation.ts";
import type { Vec3 } from "./box-tree.ts";
import type { Walker } from "./format.ts";
import { type Rectangle, TOUCHING } from "./polygon.ts";

/** A shut door: an upright box that stands at its entity's place. */
export class DoorBox {
  readonly #least: Vec3;
  readonly #most: Vec3;
  /** The ground that a walker's centre keeps off: the box, and a walker's radius around it. */
  readonly footprint: Rectangle;
  readonly #floor: number;
  readonly #reach: number;

  constructor({ at, size = [1, 1] }: Door, { radius, height }: Walker) {
    const [x, y] = at;
    this.#floor = at[2] ?? 0;
    this.#reach = 0.8 * height;
    this.#least = [x - size[0] / 2, y - size[1] / 2, this.#floor];
    this.#most = [x + size[0] / 2, y + size[1] / 2, this.#floor + 1.25 * height];
    this.footprint = [this.#least[0] - radius, this.#least[1] - radius, this.#most[0] + radius, this.#most[1] + radius];
  }

  /** Whether ground between two heights is on the door's own storey. */
  isLevelWith(lowest: number, highest = lowest): boolean {
    return lowest < this.#floor + this.#reach && highest > this.#floor - this.#reach;
  }

  /** Whether a walker that stood at a place would be in the door. */
  covers([x, y, z]: Vec3): boolean {
    const [left, top, right, bottom] = this.footprint;
    return Math.min(x - left, right - x, y - top, bottom - y) > TOUCHING / 2 && this.isLevelWith(z);
  }

  /** The places straight out of the footprint along one axis: on both faces, or from beside the box on that side alone. */
  exits(at: Vec3, axis: 0 | 1): Vec3[] {
    const edges: number[] = [];
    if (at[axis] <= this.#most[axis]) edges.push(this.footprint[axis]);
    if (at[axis] >= this.#least[axis]) edges.push(this.footprint[axis + 2] as number);
    return edges.map((edge) => at.with(axis, edge) as Vec3);
  }

  /** Whether a line passes through the box. One that starts or ends in it does not count. */
  isAcross(from: Vec3, to: Vec3): boolean {
    let [enters, leaves] = [0, 1];
    for (let axis = 0; axis < 3 && enters <= leaves; axis++) {
      const start = from[axis] as number;
      const step = (to[axis] as number) - start || Number.EPSILON;
      const low = ((this.#least[axis] as number) - start) / step;
      const high = ((this.#most[axis] as number) - start) / step;
      enters = Math.max(enters, Math.min(low, high));
      leaves = Math.min(leaves, Math.max(low, high));
    }
    return enters > 0 && enters <= leaves && leaves < 1;
  }
}
