import type { Point } from "../../../schemas/common.ts";
import { lengthOf, NOISE } from "../../core/geometry.ts";
import { LIMITS } from "../../core/limits.ts";
import { type Position, toPoint } from "../../core/position.ts";
import type { Grid } from "../grid.ts";
import type { Door, Navigation, NavigationMeter, StandingPlace } from "../navigation.ts";
import { sharedCentre } from "./centres.ts";
import { JumpSearch } from "./jump-search.ts";
import { type CachedPath, PathCache } from "./path-cache.ts";
import { isLineClear } from "./sight-line.ts";
import { standingPlaces } from "./standing-places.ts";
import { type Cell, type CellBox, WalkGrid } from "./walk-grid.ts";

/** At this rate the longest search of the largest map still fits in one agent's update. */
const JUMPS_PER_STEP = 32;

// biome-ignore format: a table
const SIDES: readonly Point[] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/** Navigation over square cells, in eight directions and never cutting a corner. */
export class GridNavigation implements Navigation {
  readonly leastCost = 1;
  #floor: WalkGrid | undefined;
  /** The doors' cells as text, to tell at once that they are as they were. */
  #doorsKey = "[]";
  #paths = new PathCache();

  constructor(
    readonly grid: Grid,
    private readonly meter: NavigationMeter = { search: 0, sightTiles: 0 },
  ) {}

  setDoors(doors: readonly Door[]): boolean {
    const boxes = doors.flatMap((door) => this.#boxOf(door) ?? []);
    const key = JSON.stringify(boxes);
    if (key === this.#doorsKey) return false;
    this.#doorsKey = key;
    const floor = WalkGrid.of(this.grid).withBlocked(boxes);
    if (floor.rows.equals(this.#currentFloor().rows)) return false;
    this.#floor = floor;
    this.#paths = new PathCache();
    // A new grid costs about a jump for every eight cells.
    const jumps = (floor.width * floor.height) >> 3;
    this.meter.search += Math.floor(jumps / JUMPS_PER_STEP);
    return true;
  }

  isWalkable(at: Position): boolean {
    return this.#isCellOpen(Math.floor(at[0]), Math.floor(at[1]));
  }

  /** Blocked cells block sight, apart from those of the two ends. */
  canSee(from: Position, to: Position): boolean {
    this.meter.sightTiles += 1 + Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
    return isLineClear(from, to, this.#isCellOpen);
  }

  canTouch(from: Position, to: Position): boolean {
    return this.canSee(from, to);
  }

  costOf(path: readonly Point[]): number {
    return lengthOf(path);
  }

  nearestReachable(from: Position, to: Position): Point | null {
    const { left, top } = this.grid;
    const { regions, height } = this.#currentFloor();
    const local = (at: Position): Point => [at[0] - left + 1, at[1] - top + 1];
    this.meter.search += Math.floor((height + regions.stretches) / JUMPS_PER_STEP);
    const cell = regions.nearestCell(this.regionsAt(from), local(to), local(from));
    return cell ? this.#centreOf(cell.x, cell.y) : null;
  }

  /** Gives `from`, the centre of every cell between, and `to`. */
  path(from: Position, to: Position): Point[] | null {
    const floor = this.#currentFloor();
    const start = this.#cellOf(from);
    const goal = this.#cellOf(to);
    if (!floor.contains(start.x, start.y) || !floor.contains(goal.x, goal.y)) return null;
    if (start.x === goal.x && start.y === goal.y) return [toPoint(from), toPoint(to)];
    const { corners, jumps } = this.#cachedSearch(floor, start, goal);
    if (!corners) return null;
    const cells = cellsAlong(start, corners);
    this.meter.search += Math.floor((jumps + cells) / JUMPS_PER_STEP);
    if (cells > LIMITS.pathCells) return null;

    const path = new Array<Point>(cells);
    let count = 0;
    path[count++] = toPoint(from);
    let { x, y } = start;
    for (const corner of corners) {
      while (x !== corner.x || y !== corner.y) {
        x += Number(corner.x > x) - Number(corner.x < x);
        y += Number(corner.y > y) - Number(corner.y < y);
        path[count++] = this.#centreOf(x, y);
      }
    }
    if (x === goal.x && y === goal.y) path[path.length - 1] = toPoint(to);
    else if (path.length === 1) path.push(this.#centreOf(x, y));
    return path;
  }

  regionsAt(at: Position): number[] {
    const floor = this.#currentFloor();
    const cell = this.#cellOf(at);
    if (!floor.contains(cell.x, cell.y)) return [];
    return [
      ...new Set(standingPlaces(floor, cell).flatMap((places) => places.map(({ x, y }) => floor.regions.of(x, y)))),
    ];
  }

  *standingPlacesNear(from: Position, limit: number, allows = (_: StandingPlace) => true): Iterable<StandingPlace> {
    const start: Point = [Math.floor(from[0]) + 0.5, Math.floor(from[1]) + 0.5];
    const queue: StandingPlace[] = [{ at: start, previous: null }];
    const seen = new Set([String(start)]);
    for (const place of queue) {
      if (this.isWalkable(place.at)) yield place;
      if (queue.length > limit) return;
      for (const [dx, dy] of SIDES) {
        const at: Point = [place.at[0] + dx, place.at[1] + dy];
        const next = { at, previous: place };
        if (!this.isWalkable(at) || seen.has(String(at)) || !allows(next)) continue;
        seen.add(String(at));
        queue.push(next);
      }
    }
  }

  isPassable(path: readonly Point[]): boolean {
    const first = this.#firstOpenPoint(path);
    if (first === undefined) return false;
    for (let i = first + 1; i < path.length; i++) {
      if (!this.#canStep(path[i - 1] as Point, path[i] as Point)) return false;
    }
    return true;
  }

  /**
   * The index of a walk's first walkable point; undefined if the walk crosses more than a walker stepping out of
   * furniture would.
   */
  #firstOpenPoint(path: readonly Point[]): number | undefined {
    const [from] = path;
    if (!from || this.isWalkable(from)) return 0;
    const start = this.#cellOf(from);
    const index = path.findIndex((point) => this.isWalkable(point));
    if (index < 0)
      return path.every((point) => stepsBetween(start, this.#cellOf(point)) === 0) ? path.length : undefined;
    const exit = this.#cellOf(path[index] as Point);
    const exits = standingPlaces(this.#currentFloor(), start).flat();
    return exits.some((cell) => stepsBetween(cell, exit) === 0) ? index : undefined;
  }

  #canStep(from: Point, to: Point): boolean {
    if (!this.isWalkable(to)) return false;
    const a = this.#cellOf(from);
    const b = this.#cellOf(to);
    if (stepsBetween(a, b) > 1) return this.canSee(from, to);
    const floor = this.#currentFloor();
    return floor.isOpen(a.x, b.y) && floor.isOpen(b.x, a.y);
  }

  #cachedSearch(floor: WalkGrid, start: Cell, goal: Cell): CachedPath {
    const key = ((start.y * floor.width + start.x) * floor.height + goal.y) * floor.width + goal.x;
    const known = this.#paths.get(key);
    if (known !== undefined) return known;
    const way = this.#search(floor, start, goal);
    this.#paths.set(key, way);
    return way;
  }

  #search(floor: WalkGrid, start: Cell, goal: Cell): CachedPath {
    const regionOf = ({ x, y }: Cell) => floor.regions.of(x, y);
    const joinedTo = (others: Cell[]) => (cell: Cell) => others.some((other) => regionOf(other) === regionOf(cell));
    const arrivals = standingPlaces(floor, goal);
    for (const starts of standingPlaces(floor, start)) {
      for (const group of arrivals) {
        const goals = group.filter(joinedTo(starts));
        if (goals.length === 0) continue;
        const search = new JumpSearch(floor, goals);
        const corners = search.run(starts.filter(joinedTo(goals)));
        return { corners, jumps: search.steps };
      }
    }
    return { corners: null, jumps: 0 };
  }

  #currentFloor(): WalkGrid {
    this.#floor ??= WalkGrid.of(this.grid);
    return this.#floor;
  }

  readonly #isCellOpen = (x: number, y: number): boolean =>
    this.#currentFloor().isOpen(x - this.grid.left + 1, y - this.grid.top + 1);

  #cellOf(at: Position): Cell {
    return { x: Math.floor(at[0]) - this.grid.left + 1, y: Math.floor(at[1]) - this.grid.top + 1 };
  }

  #centreOf(x: number, y: number): Point {
    return sharedCentre(x + this.grid.left - 1, y + this.grid.top - 1);
  }

  #boxOf({ at, size = [0, 0] }: Door): CellBox | undefined {
    const [fromX, toX] = cellsCovered(at[0], size[0]);
    const [fromY, toY] = cellsCovered(at[1], size[1]);
    const first = this.#cellOf([fromX, fromY]);
    const last = this.#cellOf([toX, toY]);
    const box = {
      left: Math.max(first.x, 1),
      top: Math.max(first.y, 1),
      right: Math.min(last.x, this.grid.width),
      bottom: Math.min(last.y, this.grid.height),
    };
    return box.left <= box.right && box.top <= box.bottom ? box : undefined;
  }
}

const stepsBetween = (a: Cell, b: Cell): number => Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y));

function cellsAlong(start: Cell, corners: readonly Cell[]): number {
  let cells = 1;
  let last = start;
  for (const corner of corners) {
    cells += stepsBetween(last, corner);
    last = corner;
  }
  return cells;
}

/** Along one axis, the first and last cell that a length overlaps. Touching one is not overlapping it. */
function cellsCovered(centre: number, length: number): [number, number] {
  const reach = Math.max(length / 2 - 10 * NOISE, 0);
  return [Math.floor(centre - reach), Math.floor(centre + reach)];
}
