import { OpenList } from "../open-list.ts";
import type { BitRows, Stops } from "./bit-rows.ts";
import { NO_NODE, NodePool } from "./node-pool.ts";
import { octile, octileToNearest } from "./octile.ts";
import type { Cell, WalkGrid } from "./walk-grid.ts";

// Searches never overlap, so all scenes share these.
const nodes = new NodePool();
const openList = new OpenList();

/**
 * One jump point search (Harabor and Grastien) that never cuts a corner. Of all the shortest ways it looks only at
 * those that go diagonally first and turn at corners, so only the cells just past a corner enter the open list.
 */
export class JumpSearch {
  /** Jumps made so far. */
  steps = 0;
  readonly #rows: BitRows;
  readonly #columns: BitRows;
  readonly #rowStops: Stops;
  readonly #columnStops: Stops;
  readonly #goals: readonly Cell[];
  /** The node being expanded. */
  #origin = NO_NODE;
  #originX = 0;
  #originY = 0;
  #originCost = Number.NaN;

  constructor(floor: WalkGrid, goals: readonly Cell[]) {
    this.#rows = floor.rows;
    this.#columns = floor.columns;
    this.#rowStops = floor.rows.stops;
    this.#columnStops = floor.columns.stops;
    this.#goals = goals;
  }

  /**
   * The shortest way from any start to any goal, as its ends and the corners between. From each of these to the next
   * it goes diagonally for as long as that helps, and then straight.
   */
  run(starts: readonly Cell[]): Cell[] | null {
    nodes.restart(this.#rows.length, this.#rows.count);
    openList.size = 0;
    for (const { x, y } of starts) this.#offer(x, y, 0);
    while (openList.size > 0) {
      const node = openList.pop();
      if (nodes.isExpanded[node]) continue;
      nodes.isExpanded[node] = 1;
      const x = nodes.xs[node] as number;
      const y = nodes.ys[node] as number;
      if (this.#isGoal(x, y)) return cornersTo(node);
      this.#origin = node;
      this.#originX = x;
      this.#originY = y;
      this.#originCost = nodes.costs[node] as number;
      this.#expand(x, y, nodes.parents[node] as number);
    }
    return null;
  }

  #expand(x: number, y: number, parent: number): void {
    if (parent === NO_NODE) {
      for (let step = -1; step <= 1; step += 2) {
        this.#jumpAcross(x, y, step);
        this.#jumpDown(x, y, step);
        this.#jumpDiagonally(x, y, step, -1);
        this.#jumpDiagonally(x, y, step, 1);
      }
      return;
    }
    const rows = this.#rows;
    const dx = x - (nodes.xs[parent] as number);
    const dy = y - (nodes.ys[parent] as number);
    if (Math.abs(dx) > Math.abs(dy)) {
      const step = dx > 0 ? 1 : -1;
      const canGoOn = !rows.isBlocked(y, x + step);
      if (canGoOn) this.#jumpAcross(x, y, step);
      for (let side = -1; side <= 1; side += 2) {
        if (rows.isBlocked(y + side, x) || !rows.isBlocked(y + side, x - step)) continue;
        this.#jumpDown(x, y, side);
        if (canGoOn) this.#jumpDiagonally(x, y, step, side);
      }
    } else {
      const step = dy > 0 ? 1 : -1;
      const canGoOn = !rows.isBlocked(y + step, x);
      if (canGoOn) this.#jumpDown(x, y, step);
      for (let side = -1; side <= 1; side += 2) {
        if (rows.isBlocked(y, x + side) || !rows.isBlocked(y - step, x + side)) continue;
        this.#jumpAcross(x, y, side);
        if (canGoOn) this.#jumpDiagonally(x, y, side, step);
      }
    }
  }

  #jumpAcross(x: number, y: number, step: number): void {
    this.steps++;
    let stop = this.#rowStops.next(y, x, step);
    for (let i = 0; i < this.#goals.length; i++) {
      const goal = this.#goals[i] as Cell;
      if (goal.y === y && (goal.x - x) * (stop - goal.x) > 0) stop = goal.x;
    }
    if (!this.#rows.isBlocked(y, stop)) this.#reach(stop, y);
  }

  #jumpDown(x: number, y: number, step: number): void {
    this.steps++;
    let stop = this.#columnStops.next(x, y, step);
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
    this.#offer(x, y, this.#originCost + octile(x - this.#originX, y - this.#originY));
  }

  #offer(x: number, y: number, cost: number): void {
    const node = nodes.improve(x, y, cost, this.#origin);
    if (node !== NO_NODE) openList.push(node, cost + octileToNearest(this.#goals, x, y));
  }

  #isGoal(x: number, y: number): boolean {
    for (let i = 0; i < this.#goals.length; i++) {
      const goal = this.#goals[i] as Cell;
      if (goal.x === x && goal.y === y) return true;
    }
    return false;
  }
}

function cornersTo(goal: number): Cell[] {
  const corners: Cell[] = [];
  for (let node = goal; node !== NO_NODE; node = nodes.parents[node] as number) {
    corners.push({ x: nodes.xs[node] as number, y: nodes.ys[node] as number });
  }
  return corners.reverse();
}
