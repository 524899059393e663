import PF from "pathfinding";
import type { Point } from "../schemas/common.ts";
import { lengthOf } from "../src/core/geometry.ts";
import { GridNavigation } from "../src/space/grid/grid-navigation.ts";
import { readRows } from "../src/space/rows.ts";
import { figure, type Row, times } from "./measure.ts";

const SIDE = 512;
const WALKS = 30;
const ROUNDS = 4;

type Cells = number[][];
type Walk = [from: Point, to: Point];
/** A whole number below its argument. */
type Dice = (below: number) => number;

const MAPS: Record<string, (roll: Dice) => Cells> = { rooms, mazes: maze, scatter };

const options = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };

/** Its other finders are Dijkstra's, which A* never loses to, IDA*, which takes minutes here, or not optimal. */
const PEERS = { "A*": new PF.AStarFinder(options), "jump points": PF.JumpPointFinder(options) };

class Stopwatch {
  readonly #best: number[] = [];

  constructor(private readonly prepare: () => (from: Point, to: Point) => Point[]) {}

  /** The mean over the walks of each one's best round, which leaves out warming up and collections. */
  get each(): number {
    return this.#best.reduce((sum, took) => sum + took) / this.#best.length;
  }

  /** Times one round, and gives the length of each walk. */
  run(walks: Walk[]): number[] {
    return walks.map((walk, i) => {
      const find = this.prepare();
      const start = performance.now();
      const path = find(...walk);
      this.#best[i] = Math.min(this.#best[i] ?? Infinity, performance.now() - start);
      return lengthOf(path);
    });
  }
}

/** Uncached shortest paths between random cells, against whichever optimal finder of PathFinding.js is faster. */
export async function measurePaths(): Promise<Row[]> {
  return Object.entries(MAPS).map(([name, generate]) => {
    const roll = dice(7);
    const cells = generate(roll);
    const grid = readRows(cells.map((row) => row.map((cell) => (cell ? "#" : ".")).join("")));
    const walks = pickWalks(new GridNavigation(grid), roll);
    const peerGrid = new PF.Grid(cells);
    const ours = new Stopwatch(() => {
      // A new terrain has an empty cache.
      const terrain = new GridNavigation(grid);
      return (from, to) => terrain.path(from, to) ?? [];
    });
    const peers = Object.entries(PEERS).map(([finder, peer]) => ({
      finder,
      watch: new Stopwatch(() => {
        // A search spoils its grid. The copy that PathFinding.js needs is not counted against it.
        const copy = peerGrid.clone();
        return (from, to) => peer.findPath(from[0] - 0.5, from[1] - 0.5, to[0] - 0.5, to[1] - 0.5, copy) as Point[];
      }),
    }));
    // They take turns, so that a busy spell on the machine falls on all of them.
    for (let round = 0; round < ROUNDS; round++) {
      const lengths = ours.run(walks);
      for (const { finder, watch } of peers) {
        const odd = watch.run(walks).findIndex((length, i) => Math.abs(length - (lengths[i] as number)) > 1e-6);
        if (odd >= 0) throw new Error(`${name}: walk ${odd} is ${lengths[odd]} long, but not by ${finder}`);
      }
    }
    const best = peers.reduce((a, b) => (b.watch.each < a.watch.each ? b : a));
    const work = `Shortest paths, ${SIDE} x ${SIDE} ${name}`;
    const against = `PathFinding.js (${best.finder}), ${figure(best.watch.each, "ms")}`;
    return {
      work,
      ours: figure(ours.each, "ms"),
      against,
      result: `${times(best.watch.each / ours.each)} faster`,
      target: "5 x",
    };
  });
}

/** Only walks that have a way: PathFinding.js would search the whole map for the rest. */
function pickWalks(terrain: GridNavigation, roll: Dice): Walk[] {
  const walks: Walk[] = [];
  const anywhere = (): Point => [roll(SIDE) + 0.5, roll(SIDE) + 0.5];
  while (walks.length < WALKS) {
    const walk: Walk = [anywhere(), anywhere()];
    if (walk.every((end) => terrain.isWalkable(end)) && terrain.path(...walk)) walks.push(walk);
  }
  return walks;
}

function dice(seed: number): Dice {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor((state / 2_147_483_647) * below);
  };
}

function cellsWhere(isBlocked: (x: number, y: number) => boolean): Cells {
  return Array.from({ length: SIDE }, (_, y) => Array.from({ length: SIDE }, (_, x) => Number(isBlocked(x, y))));
}

function open(cells: Cells, x: number, y: number): void {
  (cells[y] as number[])[x] = 0;
}

/** A fifth of the cells, at random. */
function scatter(roll: Dice): Cells {
  return cellsWhere(() => roll(5) === 0);
}

/** Rooms of 15 x 15, with a doorway in four walls out of five. */
function rooms(roll: Dice): Cells {
  const cells = cellsWhere((x, y) => x % 16 === 0 || y % 16 === 0);
  for (let y = 0; y < SIDE; y += 16) {
    for (let x = 0; x < SIDE; x += 16) {
      if (roll(5) > 0) open(cells, x + 1 + roll(15), y);
      if (roll(5) > 0) open(cells, x, y + 1 + roll(15));
    }
  }
  return cells;
}

/** A depth-first maze with corridors one cell wide, where jumps help least. */
function maze(roll: Dice): Cells {
  const cells = cellsWhere(() => true);
  const trail: Point[] = [[1, 1]];
  open(cells, 1, 1);
  for (let here = trail.pop(); here; here = trail.pop()) {
    const [x, y] = here;
    const around: Point[] = [
      [x + 2, y],
      [x - 2, y],
      [x, y + 2],
      [x, y - 2],
    ];
    const unvisited = around.filter(([column, row]) => cells[row]?.[column] === 1);
    const next = unvisited[roll(unvisited.length)];
    if (!next) continue;
    open(cells, (x + next[0]) / 2, (y + next[1]) / 2);
    open(cells, ...next);
    trail.push(here, next);
  }
  return cells;
}
