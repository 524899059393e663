import type { Point } from "../../schemas/common.ts";
import { SpatialHash } from "../../src/core/spatial-hash.ts";
import type { Region } from "./area.ts";

const CELL = 16;
/** The most that an item may reach from its centre, and still be found by that centre. */
const SMALL_REACH = 12;
/** A socket may name any area, but cells can be counted only this far out. */
const FURTHEST = 1e12;

const centreOf = ({ area }: Region): Point => [(area[0] + area[2]) / 2, (area[1] + area[3]) / 2];
const reachOf = ({ area }: Region): number => Math.max(area[2] - area[0], area[3] - area[1]) / 2;
const isBounded = ({ area }: Region): boolean => area.every((edge) => Math.abs(edge) < FURTHEST);
const isSmall = (region: Region): boolean => reachOf(region) <= SMALL_REACH && isBounded(region);

/** A loose grid, which narrows a search for the items that touch a region to a few candidates. */
export class RegionIndex<T extends Region> {
  readonly #small = new SpatialHash<T>(CELL);
  readonly #large = new Set<T>();

  add(item: T): void {
    if (isSmall(item)) this.#small.add(item, centreOf(item));
    else this.#large.add(item);
  }

  remove(item: T): void {
    if (!this.#large.delete(item)) this.#small.remove(item, centreOf(item));
  }

  /** Groups that hold, once each, every item that touches one of the regions. Null is everywhere. */
  near(regions: (Region | null)[]): Iterable<readonly T[]> {
    const groups = new Set<readonly T[]>([[...this.#large]]);
    for (const region of regions) {
      const cells =
        region && isBounded(region)
          ? this.#small.near(centreOf(region), reachOf(region) + SMALL_REACH)
          : this.#small.near([0, 0], FURTHEST);
      for (const cell of cells) groups.add(cell);
    }
    return groups;
  }
}
