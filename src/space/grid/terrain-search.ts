import { DIAGONAL, STRAIGHT } from "./octile.ts";
import { openList } from "./open-list.ts";
import { type Cell, STEPS, type WalkGrid } from "./walk-grid.ts";

/** A lower bound on the cost from each cell to the nearest goal. */
export interface Heuristic {
  at(x: number, y: number): number;
}

const DX = Int8Array.from(STEPS, ([dx]) => dx);
const DY = Int8Array.from(STEPS, ([, dy]) => dy);
const HALF_LENGTH = Float64Array.from(STEPS, ([dx, dy]) => (dx && dy ? DIAGONAL : STRAIGHT) / 2);

/** A cell's state is 0 until it is reached. Then it holds these flags, over the index of the step that reached it. */
const [STEP_BITS, REACHED, EXPANDED, START] = [7, 8, 16, 32];

// By cell. Searches never overlap, so all scenes share these.
let states = new Uint8Array(0);
let costs = new Float64Array(0);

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
    this.#begin(starts);
    while (openList.size > 0) {
      const cell = openList.pop();
      if ((states[cell] as number) & EXPANDED) continue;
      (states[cell] as number) |= EXPANDED;
      this.steps++;
      if (goals.includes(cell)) return this.#turnsTo(cell);
      const y = (cell / width) | 0;
      const x = cell - y * width;
      const spent = costs[cell] as number;
      // The map's own cells have no border.
      const own = (y - 1) * (width - 2) + x - 1;
      const here = ofKind[kinds[own] as number] as number;
      for (let steps = floor.stepsFrom(cell); steps !== 0; steps &= steps - 1) {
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
    return states[cell] === 0 ? 0 : (costs[cell] as number);
  }

  #begin(starts: readonly Cell[]): void {
    const { width, height } = this.floor;
    if (states.length < width * height)
      [states, costs] = [new Uint8Array(width * height), new Float64Array(width * height)];
    states.fill(0, 0, width * height);
    openList.size = 0;
    for (const { x, y } of starts) {
      states[y * width + x] = START;
      costs[y * width + x] = 0;
      openList.push(y * width + x, this.heuristic.at(x, y));
    }
  }

  #turnsTo(goal: number): Cell[] {
    const { width } = this.floor;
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
