import { openList } from "../open-list.ts";
import { DIAGONAL, STRAIGHT } from "./octile.ts";
import { type Cell, STEPS, type WalkGrid } from "./walk-grid.ts";

/** A lower bound on the cost from each cell to the nearest goal. */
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

const ALL_STEPS = 0xff;

/**
 * For each step, the steps worth taking next amid ground of one kind: straight on, and either part of a diagonal.
 * As in jump point search, every other neighbour has a way as cheap that misses this cell.
 */
const ONWARD_STEPS = Uint8Array.from(STEPS, ([dx, dy]) =>
  STEPS.reduce((bits, [x, y], i) => ((x === 0 || x === dx) && (y === 0 || y === dy) ? bits | (1 << i) : bits), 0),
);

// By cell. Searches never overlap, so all scenes share these.
let scratch = { states: new Uint8Array(0), costs: new Float64Array(0) };

/** One A* search, cell by cell. It is for maps where jumps would miss something: a change of cost, or an edge. */
export class TerrainSearch {
  /** Cells expanded so far. */
  steps = 0;

  constructor(
    private readonly floor: WalkGrid,
    private readonly goals: readonly Cell[],
    private readonly heuristic: Heuristic,
  ) {}

  /** The cheapest way from any start to any goal, as its ends and the cells at which it turns. */
  run(starts: readonly Cell[]): Cell[] | null {
    const { floor, heuristic } = this;
    const { width } = floor;
    const { cells: kinds } = floor.grid;
    const { ofKind } = floor.costs;
    const goals = this.goals.map(({ x, y }) => y * width + x);
    const { states, costs } = this.#begin(starts);
    while (openList.size > 0) {
      const cell = openList.pop();
      const state = states[cell] as number;
      if (state & EXPANDED) continue;
      states[cell] = state | EXPANDED;
      this.steps++;
      if (goals.includes(cell)) return this.#turnsTo(cell);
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
        if (states[next] !== 0 && (costs[next] as number) <= cost) continue;
        states[next] = REACHED | step;
        costs[next] = cost;
        openList.push(next, cost + heuristic.at(x + dx, y + dy));
      }
    }
    return null;
  }

  /** The cost of reaching a cell, or 0 if it was not reached. It holds only until the next search runs. */
  costTo(cell: number): number {
    return scratch.states[cell] === 0 ? 0 : (scratch.costs[cell] as number);
  }

  #begin(starts: readonly Cell[]): typeof scratch {
    const { width, height } = this.floor;
    const cells = width * height;
    if (scratch.states.length < cells) scratch = { states: new Uint8Array(cells), costs: new Float64Array(cells) };
    const { states, costs } = scratch;
    states.fill(0, 0, cells);
    openList.size = 0;
    for (const { x, y } of starts) {
      states[y * width + x] = START;
      costs[y * width + x] = 0;
      openList.push(y * width + x, this.heuristic.at(x, y));
    }
    return scratch;
  }

  #turnsTo(goal: number): Cell[] {
    const { width } = this.floor;
    const { states } = scratch;
    const turns: Cell[] = [];
    for (let cell = goal, stepAfter = -1; ; ) {
      const isStart = ((states[cell] as number) & START) !== 0;
      const step = (states[cell] as number) & STEP_BITS;
      if (isStart || step !== stepAfter) turns.push({ x: cell % width, y: Math.floor(cell / width) });
      if (isStart) return turns.reverse();
      cell -= (DY[step] as number) * width + (DX[step] as number);
      stepAfter = step;
    }
  }
}

function isAmidOneKind(kinds: Uint8Array, cell: number, width: number): boolean {
  const kind = kinds[cell];
  for (let at = cell - width; at <= cell + width; at += width) {
    if (kinds[at - 1] !== kind || kinds[at] !== kind || kinds[at + 1] !== kind) return false;
  }
  return true;
}
