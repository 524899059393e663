import type { Point } from "../../../schemas/common.ts";
import { LIMITS } from "../../core/limits.ts";
import { JumpSearch } from "./jump-search.ts";
import { searchTerrain } from "./landmarks.ts";
import { type CachedPath, PathCache } from "./path-cache.ts";
import { smooth } from "./smoothing.ts";
import { standingPlaces } from "./standing-places.ts";
import { type Cell, stepsBetween, type WalkGrid } from "./walk-grid.ts";

/** A path, or null if there is none, and the work that it took in jumps of a search. */
type Found = { points: Point[] | null; work: number };

/**
 * In cells. Longer paths share their points to save memory. Shorter ones do so only on a small map, since new points are
 * quicker to read than shared ones that have left the processor's cache.
 */
const LONGEST_UNSHARED = 48;

/** Finds the paths over one `WalkGrid`, and remembers recent searches. */
export class PathFinder {
  readonly #cache = new PathCache();

  constructor(readonly floor: WalkGrid) {}

  /** Gives `from`, the centre of every cell between, and `to`. On a smooth map it gives only the turns between. */
  find(from: Point, to: Point): Found {
    const { floor } = this;
    const start = floor.cellOf(from);
    const goal = floor.cellOf(to);
    if (!floor.contains(start.x, start.y) || !floor.contains(goal.x, goal.y)) return { points: null, work: 0 };
    if (stepsBetween(start, goal) === 0) return { points: [from, to], work: 0 };
    const { corners, jumps } = this.#cachedSearch(start, goal);
    if (!corners) return { points: null, work: 0 };
    const cells = cellsAlong(start, corners);
    const work = jumps + cells;
    if (cells > LIMITS.pathCells) return { points: null, work };

    const points = this.#centresAlong(start, corners, cells);
    const last = corners[corners.length - 1] as Cell;
    points[0] = from;
    if (stepsBetween(last, goal) === 0) points[cells - 1] = to;
    else if (cells === 1) points.push(floor.centreOf(last.x, last.y));
    if (!floor.grid.isSmooth) return { points, work };
    const smoothed = smooth(floor, points);
    return { points: smoothed.points, work: work + smoothed.work };
  }

  /** From each corner to the next, the way is diagonal for as long as that helps, and then straight. */
  #centresAlong(start: Cell, corners: readonly Cell[], cells: number): Point[] {
    const { floor } = this;
    const isShared = cells > LONGEST_UNSHARED || floor.isSmall;
    const points = new Array<Point>(cells);
    let count = 1;
    let { x, y } = start;
    for (const corner of corners) {
      while (x !== corner.x || y !== corner.y) {
        x += Number(corner.x > x) - Number(corner.x < x);
        y += Number(corner.y > y) - Number(corner.y < y);
        points[count++] = isShared ? floor.sharedCentreOf(x, y) : floor.centreOf(x, y);
      }
    }
    return points;
  }

  #cachedSearch(start: Cell, goal: Cell): CachedPath {
    const { width, height } = this.floor;
    const key = ((start.y * width + start.x) * height + goal.y) * width + goal.x;
    const known = this.#cache.get(key);
    if (known !== undefined) return known;
    const way = this.#search(start, goal);
    this.#cache.set(key, way);
    return way;
  }

  #search(start: Cell, goal: Cell): CachedPath {
    const { floor } = this;
    const regionOf = ({ x, y }: Cell) => floor.regions.of(x, y);
    const joinedTo = (others: Cell[]) => (cell: Cell) => others.some((other) => regionOf(other) === regionOf(cell));
    const starts = standingPlaces(floor, start);
    const goals = standingPlaces(floor, goal).filter(joinedTo(starts));
    if (goals.length === 0) return { corners: null, jumps: 0 };
    const joined = starts.filter(joinedTo(goals));
    if (floor.costs.isUniform && !floor.edges) {
      const search = new JumpSearch(floor, goals);
      return { corners: search.run(joined), jumps: search.steps };
    }
    return searchTerrain(floor, joined, goals);
  }
}

function cellsAlong(start: Cell, corners: readonly Cell[]): number {
  let cells = 1;
  let last = start;
  for (const corner of corners) {
    cells += stepsBetween(last, corner);
    last = corner;
  }
  return cells;
}
