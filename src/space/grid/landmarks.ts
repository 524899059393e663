import type { Point } from "../../../schemas/common.ts";
import type { Grid } from "../grid.ts";
import { octileToNearest, STRAIGHT } from "./octile.ts";
import { type Heuristic, TerrainSearch } from "./terrain-search.ts";
import { type Cell, STEPS, WalkGrid } from "./walk-grid.ts";

/** Goals nearer than this, in tiles, are found quickly without landmarks, so a small map never measures any. */
const LONG_WALK = 40;
/** A map with more cells than this has landmarks at its corners only, to save time and memory. */
const LARGE_MAP = 600 * 600;
const MOST_UNITS = 0xffff;

const measured = new WeakMap<Grid, Landmarks>();

/** The heuristic for one search. It depends on the search alone, so a restored scene finds the same paths. */
export function heuristicFor(floor: WalkGrid, start: Cell, goals: readonly Cell[]): Heuristic {
  const isLong = octileToNearest(goals, start.x, start.y) > LONG_WALK * STRAIGHT;
  if (!isLong) return new Estimate(floor, goals, NO_LANDMARKS);
  const landmarks = measured.get(floor.grid) ?? measure(WalkGrid.of(floor.grid));
  measured.set(floor.grid, landmarks);
  return new Estimate(floor, goals, landmarks);
}

/**
 * The cost from a few cells on a map's rim to every other (the ALT method of Goldberg and Harrelson). Two cells are at
 * least as far apart as their costs from a landmark differ. Shutting a door makes no way cheaper, so doors are ignored.
 */
type Landmarks = {
  /** For each landmark, the cost that one step of `table` stands for. */
  units: Float64Array;
  /** For each cell, its cost from each landmark, rounded down. */
  table: Uint16Array;
};

const NO_LANDMARKS: Landmarks = { units: new Float64Array(0), table: new Uint16Array(0) };

function measure(floor: WalkGrid): Landmarks {
  const { width, height, regions } = floor;
  const cells = width * height;
  const directions = cells > LARGE_MAP ? STEPS.slice(4) : STEPS;
  const table = new Uint16Array(cells * directions.length);
  const units = Float64Array.from(directions, ([dx, dy], i) => {
    const rim: Point = [((1 + dx) * width) / 2, ((1 + dy) * height) / 2];
    // With no goal and no estimate, a search reaches every cell. Each region needs a landmark of its own.
    const search = new TerrainSearch(floor, [], new Estimate(floor, [], NO_LANDMARKS));
    search.run(regions.nearestOfEach(rim));
    let most = 1;
    for (let cell = 0; cell < cells; cell++) most = Math.max(most, search.costTo(cell));
    const unit = most / MOST_UNITS;
    for (let cell = 0; cell < cells; cell++) table[cell * directions.length + i] = search.costTo(cell) / unit;
    return unit;
  });
  return { units, table };
}

class Estimate implements Heuristic {
  readonly #width: number;
  readonly #leastCost: number;
  /** For each landmark, the range of the goals' costs, widened by the table's rounding. */
  readonly #lows: Int32Array;
  readonly #highs: Int32Array;

  constructor(
    floor: WalkGrid,
    private readonly goals: readonly Cell[],
    private readonly landmarks: Landmarks,
  ) {
    this.#width = floor.width;
    this.#leastCost = floor.costs.least;
    const { units, table } = landmarks;
    const ofGoals = (i: number) => goals.map(({ x, y }) => table[(y * floor.width + x) * units.length + i] as number);
    this.#lows = Int32Array.from(units, (_, i) => Math.min(...ofGoals(i)) - 1);
    this.#highs = Int32Array.from(units, (_, i) => Math.max(...ofGoals(i)) + 1);
  }

  at(x: number, y: number): number {
    if (this.goals.length === 0) return 0;
    const { units, table } = this.landmarks;
    const first = (y * this.#width + x) * units.length;
    let bound = this.#leastCost * octileToNearest(this.goals, x, y);
    for (let i = 0; i < units.length; i++) {
      const cost = table[first + i] as number;
      const gap = Math.max((this.#lows[i] as number) - cost, cost - (this.#highs[i] as number)) * (units[i] as number);
      if (gap > bound) bound = gap;
    }
    return bound;
  }
}
