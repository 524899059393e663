import { OpenList } from "../open-list.ts";
import { DIAGONAL, STRAIGHT } from "./octile.ts";
import { type Cell, STEPS, type WalkGrid } from "./walk-grid.ts";

/** A lower bound on the cost that remains from each cell, give or take a constant. */
export interface Heuristic {
  at(x: number, y: number): number;
}

const DX = Int8Array.from(STEPS, ([dx]) => dx);
const DY = Int8Array.from(STEPS, ([, dy]) => dy);
const HALF_LENGTH = Float64Array.from(STEPS, ([dx, dy]) => (dx && dy ? DIAGONAL : STRAIGHT) / 2);

/** A cell's state is 0 until it is reached. Then it holds these flags, over the index of the step that reached it. */
const STEP_BITS = 7;
const REACHED = 8;
const EXPANDED = 16;
const START = 32;
/** The cell is inside the perimeter, and its cost and step are those from a goal. */
const INSIDE = 64;

const NO_CELL = -1;

/** Cells that the search back from the goals takes between looks at its progress. */
const ROUND = 256;

const ALL_STEPS = 0xff;

/**
 * For each step, the steps worth taking next amid ground of one kind: straight on, and either part of a diagonal.
 * As in jump point search, every other neighbour has a way as cheap that misses this cell.
 */
const ONWARD_STEPS = Uint8Array.from(STEPS, ([dx, dy]) =>
  STEPS.reduce((bits, [x, y], i) => ((x === 0 || x === dx) && (y === 0 || y === dy) ? bits | (1 << i) : bits), 0),
);

// Searches never overlap, so all scenes share these. `scratch` has an entry for each cell.
const openList = new OpenList();
let scratch = { states: new Uint8Array(0), costs: new Float64Array(0) };

/**
 * One A* search, cell by cell. It is for maps where jumps would miss something: a change of cost, or an edge. It ends at
 * a perimeter: the goals, and any cells around them whose cheapest way to a goal is already known.
 */
export class TerrainSearch {
  /** Cells expanded so far. */
  steps = 0;
  /** The cheapest way found so far, by its cost and the step on which it enters the perimeter. */
  #best = { cost: Number.POSITIVE_INFINITY, outside: NO_CELL, inside: NO_CELL };

  constructor(
    private readonly floor: WalkGrid,
    private readonly goals: readonly Cell[],
  ) {
    const cells = floor.width * floor.height;
    if (scratch.states.length < cells) scratch = { states: new Uint8Array(cells), costs: new Float64Array(cells) };
    this.#setPerimeter([]);
  }

  /**
   * Widens the perimeter by searching back from the goals, for as long as that raises the bound that it returns, and for
   * about `most` cells at most. Outside the perimeter, a cell's cost to a goal plus `heuristic` is at least that bound.
   * `error` is how far the heuristic may be from consistent.
   */
  widenPerimeter(heuristic: Heuristic, error: number, most: number): number {
    const { width } = this.floor;
    const { states, costs } = scratch;
    for (const { x, y } of this.goals) states[y * width + x] = 0;
    this.#open(this.goals, heuristic);
    const expanded: number[] = [];
    const worthwhileRise = this.floor.costs.least * STRAIGHT;
    for (let before = -Infinity; openList.least > before + worthwhileRise && expanded.length < most; ) {
      before = openList.least;
      for (let i = 0; i < ROUND && openList.size > 0; i++) {
        const cell = openList.pop();
        if (this.#expand(cell, heuristic)) expanded.push(cell);
      }
    }
    const bound = openList.least - error;
    const inside: number[] = [];
    for (const last of expanded) {
      if ((costs[last] as number) + heuristic.at(last % width, (last / width) | 0) >= bound) continue;
      for (let cell = last; cell !== NO_CELL && !((states[cell] as number) & INSIDE); cell = this.#before(cell)) {
        (states[cell] as number) |= INSIDE;
        inside.push(cell);
      }
    }
    this.#setPerimeter(inside);
    return bound;
  }

  /** The cheapest way from any start to any goal, as its ends and the cells at which it turns. */
  run(starts: readonly Cell[], heuristic: Heuristic): Cell[] | null {
    this.#open(starts, heuristic);
    while (openList.least < this.#best.cost) this.#expand(openList.pop(), heuristic);
    const { outside, inside } = this.#best;
    return inside === NO_CELL ? null : [...this.#turnsFrom(outside).reverse(), ...this.#turnsFrom(inside)];
  }

  /** The cost of reaching a cell, or 0 if it was not reached. It holds only until the next search is made. */
  costTo(cell: number): number {
    return scratch.states[cell] === 0 ? 0 : (scratch.costs[cell] as number);
  }

  /** Forgets every cell but these and the goals. */
  #setPerimeter(inside: readonly number[]): void {
    const { width, height } = this.floor;
    const { states, costs } = scratch;
    const kept = inside.map((cell) => states[cell] as number);
    states.fill(0, 0, width * height);
    for (let i = 0; i < inside.length; i++) states[inside[i] as number] = kept[i] as number;
    for (const { x, y } of this.goals) {
      states[y * width + x] = START | INSIDE;
      costs[y * width + x] = 0;
    }
  }

  #open(starts: readonly Cell[], heuristic: Heuristic): void {
    const { states, costs } = scratch;
    openList.size = 0;
    for (const { x, y } of starts) {
      const cell = y * this.floor.width + x;
      if ((states[cell] as number) & INSIDE) {
        this.#meet(NO_CELL, cell, 0);
        continue;
      }
      states[cell] = START;
      costs[cell] = 0;
      openList.push(cell, heuristic.at(x, y));
    }
  }

  /** False if the cell has been expanded since its cost last fell. */
  #expand(cell: number, heuristic: Heuristic): boolean {
    const { states, costs } = scratch;
    const state = states[cell] as number;
    if (state & EXPANDED) return false;
    states[cell] = state | EXPANDED;
    this.steps++;
    const { floor } = this;
    const { width } = floor;
    const { cells: kinds } = floor.grid;
    const { ofKind } = floor.costs;
    const y = (cell / width) | 0;
    const x = cell - y * width;
    const spent = costs[cell] as number;
    // The map's own cells have no border.
    const own = (y - 1) * (width - 2) + x - 1;
    const here = ofKind[kinds[own] as number] as number;
    let steps = floor.stepsFrom(cell);
    if (steps === ALL_STEPS && state !== START && isAmidOneKind(kinds, own, width - 2)) {
      steps = ONWARD_STEPS[state & STEP_BITS] as number;
    }
    for (; steps !== 0; steps &= steps - 1) {
      const step = 31 - Math.clz32(steps & -steps);
      const dx = DX[step] as number;
      const dy = DY[step] as number;
      const next = cell + dy * width + dx;
      const there = ofKind[kinds[own + dy * (width - 2) + dx] as number] as number;
      const cost = spent + (here + there) * (HALF_LENGTH[step] as number);
      const known = states[next] as number;
      if (known & INSIDE) this.#meet(cell, next, cost);
      else if (known === 0 || cost < (costs[next] as number)) {
        states[next] = REACHED | step;
        costs[next] = cost;
        openList.push(next, cost + heuristic.at(x + dx, y + dy));
      }
    }
    return true;
  }

  #meet(outside: number, inside: number, spent: number): void {
    const cost = spent + (scratch.costs[inside] as number);
    if (cost < this.#best.cost) this.#best = { cost, outside, inside };
  }

  /** The cell that this one was reached from. */
  #before(cell: number): number {
    const state = scratch.states[cell] as number;
    const step = state & STEP_BITS;
    return state & START ? NO_CELL : cell - (DY[step] as number) * this.floor.width - (DX[step] as number);
  }

  /** The way by which a cell was reached, backwards, as its ends and the cells at which it turns. */
  #turnsFrom(last: number): Cell[] {
    const { width } = this.floor;
    const turns: Cell[] = [];
    for (let cell = last, stride = 0; cell !== NO_CELL; ) {
      const before = this.#before(cell);
      if (before === NO_CELL || cell - before !== stride) turns.push({ x: cell % width, y: Math.floor(cell / width) });
      stride = cell - before;
      cell = before;
    }
    return turns;
  }
}

function isAmidOneKind(kinds: Uint8Array, cell: number, width: number): boolean {
  const kind = kinds[cell];
  for (let at = cell - width; at <= cell + width; at += width) {
    if (kinds[at - 1] !== kind || kinds[at] !== kind || kinds[at + 1] !== kind) return false;
  }
  return true;
}
