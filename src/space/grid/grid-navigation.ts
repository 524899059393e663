import type { Point } from "../../../schemas/common.ts";
import { type Position, toFlat } from "../../core/position.ts";
import type { Grid } from "../grid.ts";
import type { Door, Navigation, NavigationMeter, StandingPlace } from "../navigation.ts";
import type { BitRows } from "./bit-rows.ts";
import { boxOf } from "./door-boxes.ts";
import { PathFinder } from "./path-finder.ts";
import { isLineClear } from "./sight-line.ts";
import { hasClearance } from "./smoothing.ts";
import { exitsFrom, standingPlaces } from "./standing-places.ts";
import { STEPS, stepsBetween, WalkGrid } from "./walk-grid.ts";

/** At this rate the longest search of the largest map still fits in one agent's update. */
const JUMPS_PER_STEP = 32;

const SIDES = STEPS.slice(0, 4);

/** Navigation over square cells, in eight directions or smoothed, and never cutting a corner. */
export class GridNavigation implements Navigation {
  /** Made on first use, since most of a town's interiors are empty at any time. */
  #finder: PathFinder | undefined;
  /** The doors' cells as text, to tell at once that they are as they were. */
  #doorsKey = "[]";

  constructor(
    readonly grid: Grid,
    private readonly meter: NavigationMeter = { search: 0, sightTiles: 0 },
  ) {}

  get #paths(): PathFinder {
    this.#finder ??= new PathFinder(WalkGrid.of(this.grid));
    return this.#finder;
  }

  get #floor(): WalkGrid {
    return this.#paths.floor;
  }

  get leastCost(): number {
    return this.#floor.costs.least;
  }

  setDoors(doors: readonly Door[]): boolean {
    const boxes = doors.flatMap((door) => boxOf(this.#floor, door) ?? []);
    const key = JSON.stringify(boxes);
    if (key === this.#doorsKey) return false;
    this.#doorsKey = key;
    const before = this.#floor;
    const floor = WalkGrid.of(this.grid).withDoors(boxes);
    this.#finder = new PathFinder(floor);
    // A new grid costs about a jump for every eight cells.
    this.#count((floor.width * floor.height) >> 3);
    return !floor.rows.equals(before.rows) || !floor.opaque.equals(before.opaque);
  }

  snap(at: Position): Point {
    return toFlat(at);
  }

  isWalkable(at: Position): boolean {
    return this.#floor.isOpenAt(at);
  }

  isClearAround(at: Position, margin: number): boolean {
    const floor = this.#floor;
    const first = floor.cellAt(at[0] - margin, at[1] - margin);
    const last = floor.cellAt(at[0] + margin, at[1] + margin);
    if (!floor.isOpen(first.x, first.y)) return false;
    return stepsBetween(first, last) === 0 || floor.canStep(first.x, first.y, last.x - first.x, last.y - first.y);
  }

  canSee(from: Position, to: Position): boolean {
    return this.#isLineClear(this.#floor.opaque, from, to);
  }

  canTouch(from: Position, to: Position): boolean {
    return this.#isLineClear(this.#floor.rows, from, to);
  }

  path(from: Position, to: Position): Point[] | null {
    const { points, work } = this.#paths.find(toFlat(from), toFlat(to));
    this.#count(work);
    return points;
  }

  costOf(path: readonly Point[]): number {
    const { costs } = this.#floor;
    let cost = 0;
    for (let i = 1; i < path.length; i++) cost += costs.ofLine(path[i - 1] as Point, path[i] as Point);
    return cost;
  }

  nearestReachable(from: Position, to: Position): Point | null {
    const floor = this.#floor;
    const local = (at: Position): Point => [at[0] - this.grid.left + 1, at[1] - this.grid.top + 1];
    this.#count(floor.height + floor.regions.stretches);
    const cell = floor.regions.nearestCell(this.regionsAt(from), local(to), local(from));
    return cell ? floor.centreOf(cell.x, cell.y) : null;
  }

  regionsAt(at: Position): number[] {
    const floor = this.#floor;
    const cell = floor.cellOf(at);
    if (floor.isOpen(cell.x, cell.y)) return [floor.regions.of(cell.x, cell.y)];
    if (!floor.contains(cell.x, cell.y)) return [];
    return [...new Set(standingPlaces(floor, cell).map(({ x, y }) => floor.regions.of(x, y)))];
  }

  *standingPlacesNear(from: Position, limit: number, allows = (_: StandingPlace) => true): Iterable<StandingPlace> {
    const floor = this.#floor;
    const start = floor.cellOf(from);
    const queue: StandingPlace[] = [{ at: floor.centreOf(start.x, start.y), previous: null }];
    const seen = new Set([start.y * floor.width + start.x]);
    for (const place of queue) {
      const { x, y } = floor.cellOf(place.at);
      if (floor.isOpen(x, y)) yield place;
      if (queue.length > limit) return;
      for (const [dx, dy] of SIDES) {
        const cell = (y + dy) * floor.width + x + dx;
        if (!floor.canStep(x, y, dx, dy) || seen.has(cell)) continue;
        const next = { at: floor.centreOf(x + dx, y + dy), previous: place };
        if (!allows(next)) continue;
        seen.add(cell);
        queue.push(next);
      }
    }
  }

  isPassable(path: readonly Point[]): boolean {
    const first = this.#firstOpenPoint(path);
    if (first === undefined) return false;
    for (let i = first + 1; i < path.length; i++) {
      if (!this.#canWalkStraight(path[i - 1] as Point, path[i] as Point)) return false;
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
    const floor = this.#floor;
    const start = floor.cellOf(from);
    const index = path.findIndex((point) => this.isWalkable(point));
    if (index < 0)
      return path.every((point) => stepsBetween(start, floor.cellOf(point)) === 0) ? path.length : undefined;
    const exit = floor.cellOf(path[index] as Point);
    // Half way out, the walker is in another cell, whose own standing places may lie elsewhere.
    const exits = [...standingPlaces(floor, start), ...exitsFrom(floor, start).map(({ cell }) => cell)];
    return exits.some((cell) => stepsBetween(cell, exit) === 0) ? index : undefined;
  }

  #canWalkStraight(from: Point, to: Point): boolean {
    const floor = this.#floor;
    const [a, b] = [floor.cellOf(from), floor.cellOf(to)];
    if (!floor.isOpen(b.x, b.y)) return false;
    const steps = stepsBetween(a, b);
    if (steps === 0 || (steps === 1 && floor.canStep(a.x, a.y, b.x - a.x, b.y - a.y))) return true;
    return this.grid.isSmooth ? hasClearance(floor, from, to) : steps > 1 && this.canTouch(from, to);
  }

  #isLineClear(obstacles: BitRows, from: Position, to: Position): boolean {
    this.meter.sightTiles += 1 + Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
    return isLineClear(this.#floor, obstacles, from, to);
  }

  #count(jumps: number): void {
    this.meter.search += Math.floor(jumps / JUMPS_PER_STEP);
  }
}
