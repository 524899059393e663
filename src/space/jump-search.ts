import type { Cell, Floor } from "./floor.ts";
import { Frontier } from "./frontier.ts";
import type { Lanes } from "./lanes.ts";

/** Costs are whole numbers, so that ways of one length tie exactly. The ratio is within 3e-16 of the root of 2. */
const STRAIGHT = 38_613_965;
const DIAGONAL = 54_608_393;

const NO_PARENT = -1;

/** The cost of the shortest way across an open floor. */
function costAcross(dx: number, dy: number): number {
  const across = Math.abs(dx);
  const down = Math.abs(dy);
  return (across + down) * STRAIGHT - Math.min(across, down) * (2 * STRAIGHT - DIAGONAL);
}

/** What a search knows of each cell. Searches never overlap, so all scenes share one, as large as the largest floor. */
class Scratch {
  readonly frontier = new Frontier();
  readonly costs: Float64Array;
  readonly parents: Int32Array;
  /** `reached` for a cell that this search has reached, one more once it is expanded, and less for any other. */
  readonly stamps: Uint8Array;
  reached = 0;

  constructor(readonly cells: number) {
    this.costs = new Float64Array(cells);
    this.parents = new Int32Array(cells);
    this.stamps = new Uint8Array(cells);
  }

  clear(): void {
    this.frontier.size = 0;
    this.reached += 2;
    if (this.reached < 255) return;
    this.stamps.fill(0);
    this.reached = 2;
  }
}

let sharedScratch = new Scratch(0);

/**
 * One jump point search (Harabor and Grastien) that never cuts a corner. Of all the shortest ways it looks only at
 * those that go diagonally first and turn at corners, so only the cells just past a corner enter the frontier.
 */
export class JumpSearch {
  /** Jumps made so far. */
  steps = 0;
  readonly #rows: Lanes;
  readonly #columns: Lanes;
  readonly #width: number;
  readonly #goals: readonly Cell[];
  readonly #scratch: Scratch;
  /** The cell being expanded. */
  #origin = NO_PARENT;
  #originX = 0;
  #originY = 0;

  constructor(floor: Floor, goals: readonly Cell[]) {
    const cells = floor.width * floor.height;
    if (sharedScratch.cells < cells) sharedScratch = new Scratch(cells);
    this.#scratch = sharedScratch;
    this.#rows = floor.rows;
    this.#columns = floor.columns;
    this.#width = floor.width;
    this.#goals = goals;
  }

  /**
   * The shortest way from any start to any goal, as its ends and the corners between. From each of these to the next
   * it goes diagonally for as long as that helps, and then straight.
   */
  run(starts: readonly Cell[]): Cell[] | null {
    const scratch = this.#scratch;
    scratch.clear();
    const { frontier, stamps, reached } = scratch;
    for (const { x, y } of starts) this.#reach(x, y);
    while (frontier.size > 0) {
      const cell = frontier.pop();
      if (stamps[cell] !== reached) continue;
      stamps[cell] = reached + 1;
      const y = (cell / this.#width) | 0;
      const x = cell - y * this.#width;
      if (this.#isGoal(x, y)) return this.#cornersTo(cell);
      this.#origin = cell;
      this.#originX = x;
      this.#originY = y;
      this.#expand(x, y, scratch.parents[cell] as number);
    }
    return null;
  }

  #expand(x: number, y: number, parent: number): void {
    if (parent === NO_PARENT) {
      for (let step = -1; step <= 1; step += 2) {
        this.#jumpAcross(x, y, step);
        this.#jumpDown(x, y, step);
        this.#jumpDiagonally(x, y, step, -1);
        this.#jumpDiagonally(x, y, step, 1);
      }
      return;
    }
    const rows = this.#rows;
    const parentY = (parent / this.#width) | 0;
    const dx = x - (parent - parentY * this.#width);
    const dy = y - parentY;
    if (Math.abs(dx) > Math.abs(dy)) {
      const step = dx > 0 ? 1 : -1;
      this.#jumpAcross(x, y, step);
      for (let side = -1; side <= 1; side += 2) {
        if (rows.isBlocked(y + side, x) || !rows.isBlocked(y + side, x - step)) continue;
        this.#jumpDown(x, y, side);
        this.#jumpDiagonally(x, y, step, side);
      }
    } else {
      const step = dy > 0 ? 1 : -1;
      this.#jumpDown(x, y, step);
      for (let side = -1; side <= 1; side += 2) {
        if (rows.isBlocked(y, x + side) || !rows.isBlocked(y - step, x + side)) continue;
        this.#jumpAcross(x, y, side);
        this.#jumpDiagonally(x, y, side, step);
      }
    }
  }

  #jumpAcross(x: number, y: number, step: number): void {
    this.steps++;
    let stop = this.#rows.nextStop(y, x, step);
    for (let i = 0; i < this.#goals.length; i++) {
      const goal = this.#goals[i] as Cell;
      if (goal.y === y && (goal.x - x) * (stop - goal.x) > 0) stop = goal.x;
    }
    if (!this.#rows.isBlocked(y, stop)) this.#reach(stop, y);
  }

  #jumpDown(x: number, y: number, step: number): void {
    this.steps++;
    let stop = this.#columns.nextStop(x, y, step);
    for (let i = 0; i < this.#goals.length; i++) {
      const goal = this.#goals[i] as Cell;
      if (goal.x === x && (goal.y - y) * (stop - goal.y) > 0) stop = goal.y;
    }
    if (!this.#columns.isBlocked(x, stop)) this.#reach(x, stop);
  }

  #jumpDiagonally(fromX: number, fromY: number, dx: number, dy: number): void {
    const rows = this.#rows;
    let x = fromX;
    let y = fromY;
    while (!rows.isBlocked(y, x + dx) && !rows.isBlocked(y + dy, x) && !rows.isBlocked(y + dy, x + dx)) {
      x += dx;
      y += dy;
      if (this.#isGoal(x, y)) {
        this.#reach(x, y);
        return;
      }
      this.#jumpAcross(x, y, dx);
      this.#jumpDown(x, y, dy);
    }
  }

  #reach(x: number, y: number): void {
    const { costs, parents, stamps, reached, frontier } = this.#scratch;
    const cell = y * this.#width + x;
    const origin = this.#origin;
    const cost =
      origin === NO_PARENT ? 0 : (costs[origin] as number) + costAcross(x - this.#originX, y - this.#originY);
    if ((stamps[cell] as number) >= reached && (costs[cell] as number) <= cost) return;
    stamps[cell] = reached;
    costs[cell] = cost;
    parents[cell] = this.#origin;
    frontier.push(cell, cost + this.#costToGoal(x, y));
  }

  #isGoal(x: number, y: number): boolean {
    for (let i = 0; i < this.#goals.length; i++) {
      const goal = this.#goals[i] as Cell;
      if (goal.x === x && goal.y === y) return true;
    }
    return false;
  }

  #costToGoal(x: number, y: number): number {
    let least = Number.POSITIVE_INFINITY;
    for (let i = 0; i < this.#goals.length; i++) {
      const goal = this.#goals[i] as Cell;
      const cost = costAcross(goal.x - x, goal.y - y);
      if (cost < least) least = cost;
    }
    return least;
  }

  #cornersTo(goal: number): Cell[] {
    const corners: Cell[] = [];
    for (let cell = goal; cell !== NO_PARENT; cell = this.#scratch.parents[cell] as number) {
      corners.push({ x: cell % this.#width, y: (cell / this.#width) | 0 });
    }
    return corners.reverse();
  }
}
