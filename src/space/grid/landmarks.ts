import type { Point } from "../../../schemas/common.ts";
import { memoize } from "../../core/memoize.ts";
import type { Grid } from "../grid.ts";
import { octileToNearest, STRAIGHT } from "./octile.ts";
import type { CachedPath } from "./path-cache.ts";
import { type Heuristic, TerrainSearch } from "./terrain-search.ts";
import { type Cell, STEPS, WalkGrid } from "./walk-grid.ts";

/** Goals nearer than this, in tiles, are found quickly without landmarks. So is any goal on a small map. */
const LONG_WALK = 40;
/** A map with more cells than this has landmarks at its corners only, to save time and memory. */
const LARGE_MAP = 600 * 600;
/** The most cells to search around a goal, for each tile of the walk. */
const PERIMETER_PER_TILE = 16;
const MOST_UNITS = 0xffff;

/**
 * The cheapest way from any start to any goal, and the cells expanded to find it. Both depend on the search alone, so a
 * restored scene finds the same paths.
 */
export function searchTerrain(floor: WalkGrid, starts: readonly Cell[], goals: readonly Cell[]): CachedPath {
  const start = starts[0] as Cell;
  const tiles = octileToNearest(goals, start.x, start.y) / STRAIGHT;
  const isLong = tiles > LONG_WALK && !floor.isSmall;
  const estimate = new Estimate(floor, goals, isLong ? landmarksOf(floor.grid) : NO_LANDMARKS);
  const search = new TerrainSearch(floor, goals);
  if (isLong) estimate.tighten(search, start, tiles * PERIMETER_PER_TILE);
  return { corners: search.run(starts, estimate), jumps: search.steps };
}

const landmarksOf = memoize((grid: Grid) => measure(WalkGrid.of(grid)));

/**
 * The cost from a few cells on a map's rim to every other (the ALT method of Goldberg and Harrelson). Two cells are at
 * least as far apart as their costs from a landmark differ. Shutting a door makes no way cheaper, so doors are ignored.
 */
type Landmarks = {
  count: number;
  /** The cost that one step of `table` stands for. */
  unit: number;
  /** For each cell, its cost from each landmark, rounded down. */
  table: Uint16Array;
};

const NO_LANDMARKS: Landmarks = { count: 0, unit: 0, table: new Uint16Array(0) };

function measure(floor: WalkGrid): Landmarks {
  const { width, height, regions } = floor;
  const cells = width * height;
  const directions = cells > LARGE_MAP ? STEPS.slice(4) : STEPS;
  const count = directions.length;
  const table = new Uint16Array(cells * count);
  let unit = 0;
  for (const [i, [dx, dy]] of directions.entries()) {
    const rim: Point = [((1 + dx) * width) / 2, ((1 + dy) * height) / 2];
    // With no goal and no estimate, a search reaches every cell. Each region needs a landmark of its own.
    const search = new TerrainSearch(floor, []);
    search.run(regions.nearestOfEach(rim), new Estimate(floor, [], NO_LANDMARKS));
    // No two cells are further apart than twice the furthest from one landmark.
    if (i === 0)
      for (let cell = 0; cell < cells; cell++) unit = Math.max(unit, (2 * search.costTo(cell) + 1) / MOST_UNITS);
    for (let cell = 0; cell < cells; cell++) table[cell * count + i] = search.costTo(cell) / unit;
  }
  return { count, unit, table };
}

/** `Math.max` for small integers, with no branch to mispredict. */
const larger = (a: number, b: number): number => a - ((a - b) & ((a - b) >> 31));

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
    const { count, table } = landmarks;
    const ofGoals = (i: number) => goals.map(({ x, y }) => table[(y * floor.width + x) * count + i] as number);
    this.#lows = Int32Array.from({ length: count }, (_, i) => Math.min(...ofGoals(i)) - 1);
    this.#highs = Int32Array.from({ length: count }, (_, i) => Math.max(...ofGoals(i)) + 1);
  }

  /**
   * A landmark beyond the goal underestimates every way by twice the cost of leaving the road for the goal, and A* then
   * strays that far from every road. A short search back from the goal measures the shortfall, which is added here.
   */
  tighten(search: TerrainSearch, start: Cell, mostCells: number): void {
    const { count, unit, table } = this.landmarks;
    const first = (start.y * this.#width + start.x) * count;
    const leads = Array.from(this.#highs, (high, i) => (table[first + i] as number) - high);
    const beyond = leads.indexOf(Math.max(...leads));
    const bound = search.widenPerimeter(new AwayFrom(this.landmarks, beyond, this.#width), 2 * unit, mostCells);
    this.#highs[beyond] = Math.min(this.#highs[beyond] as number, Math.ceil(Math.max(-bound / unit, -MOST_UNITS)));
  }

  at(x: number, y: number): number {
    if (this.goals.length === 0) return 0;
    const { count, unit, table } = this.landmarks;
    const first = (y * this.#width + x) * count;
    const lows = this.#lows;
    const highs = this.#highs;
    let gap = 0;
    for (let i = 0; i < count; i++) {
      const cost = table[first + i] as number;
      gap = larger(gap, larger((lows[i] as number) - cost, cost - (highs[i] as number)));
    }
    return Math.max(gap * unit, this.#leastCost * octileToNearest(this.goals, x, y));
  }
}

/** Draws a search away from one landmark. */
class AwayFrom implements Heuristic {
  constructor(
    private readonly landmarks: Landmarks,
    private readonly index: number,
    private readonly width: number,
  ) {}

  at(x: number, y: number): number {
    const { count, unit, table } = this.landmarks;
    return -(table[(y * this.width + x) * count + this.index] as number) * unit;
  }
}
