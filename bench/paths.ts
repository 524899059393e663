import EasyStar from "easystarjs";
import PF from "pathfinding";
import type { Point } from "../schemas/common.ts";
import { lengthOf } from "../src/core/geometry.ts";
import { GridNavigation } from "../src/space/grid/grid-navigation.ts";
import type { Grid } from "../src/space/grid.ts";
import { readRows } from "../src/space/rows.ts";
import { Terrain } from "../src/space/terrain.ts";
import { cpuTime, figure, type Row, times } from "./measure.ts";
import { COSTS, countryside, type Dice, dice, MAPS, SIDE } from "./path-maps.ts";

const WALKS = 30;
const ROUNDS = 4;

type Walk = [from: Point, to: Point];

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

  /** Times one round, and gives the path of each walk. */
  run(walks: Walk[]): Point[][] {
    return walks.map((walk, i) => {
      const find = this.prepare();
      const start = cpuTime();
      const path = find(...walk);
      this.#best[i] = Math.min(this.#best[i] ?? Infinity, cpuTime() - start);
      return path;
    });
  }
}

export async function measurePaths(): Promise<Row[]> {
  return [...shortestPaths(), ...[128, 32].map(cheapestPaths), ...smoothPaths()];
}

const rowsOf = (cells: number[][]): string[] => cells.map((row) => row.join("").replaceAll("1", "#"));

/** Each walk gets a new navigation, whose cache is empty. */
const uncached = (grid: Grid) =>
  new Stopwatch(() => {
    const navigation = new GridNavigation(grid);
    return (from, to) => navigation.path(from, to) ?? [];
  });

/** Uncached shortest paths between random cells, against whichever optimal finder of PathFinding.js is faster. */
function shortestPaths(): Row[] {
  return Object.entries(MAPS).map(([name, generate]) => {
    const roll = dice(7);
    const cells = generate(roll);
    const grid = readRows(rowsOf(cells));
    const walks = pickWalks(new GridNavigation(grid), roll);
    const peerGrid = new PF.Grid(cells);
    const ours = uncached(grid);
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
      const lengths = ours.run(walks).map(lengthOf);
      for (const { finder, watch } of peers) {
        const odd = watch
          .run(walks)
          .map(lengthOf)
          .findIndex((length, i) => Math.abs(length - (lengths[i] as number)) > 1e-6);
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

function countrysideGrid(cells: number[][]): Grid {
  const terrain = Object.entries(COSTS).map(([kind, cost]) => [kind, { cost }]);
  return readRows(rowsOf(cells), new Terrain(Object.fromEntries(terrain)));
}

/** Uncached cheapest paths over three costs. EasyStar.js's paths are priced as ours are, and none may be cheaper. */
function cheapestPaths(roadsEvery: number): Row {
  const roll = dice(7);
  const cells = countryside(roll, roadsEvery);
  const grid = countrysideGrid(cells);
  const navigation = new GridNavigation(grid);
  const walks = pickWalks(navigation, roll);
  const easyStar = new EasyStar.js();
  easyStar.setGrid(cells);
  easyStar.setAcceptableTiles(Object.keys(COSTS).map(Number));
  for (const [kind, cost] of Object.entries(COSTS)) easyStar.setTileCost(Number(kind), cost);
  easyStar.enableDiagonals();
  easyStar.disableCornerCutting();
  easyStar.enableSync();
  const ours = uncached(grid);
  const peer = new Stopwatch(() => (from, to) => {
    let path: Point[] = [];
    easyStar.findPath(from[0] - 0.5, from[1] - 0.5, to[0] - 0.5, to[1] - 0.5, (found: { x: number; y: number }[]) => {
      path = found.map(({ x, y }) => [x + 0.5, y + 0.5]);
    });
    easyStar.calculate();
    return path;
  });
  for (let round = 0; round < ROUNDS; round++) {
    const costs = ours.run(walks).map((path) => navigation.costOf(path));
    const odd = peer.run(walks).findIndex((path, i) => navigation.costOf(path) < (costs[i] as number) - 1e-6);
    if (odd >= 0) throw new Error(`walk ${odd} costs ${costs[odd]}, and less by EasyStar.js`);
  }
  return {
    work: `Cheapest paths, ${SIDE} x ${SIDE} with three costs and a road every ${roadsEvery} cells`,
    ours: figure(ours.each, "ms"),
    against: `EasyStar.js, ${figure(peer.each, "ms")}`,
    result: `${times(peer.each / ours.each)} faster, and never dearer`,
    target: "5 x",
  };
}

function smoothPaths(): Row[] {
  return Object.entries({ ...MAPS, countryside }).map(([name, generate]) => {
    const roll = dice(7);
    const cells = generate(roll);
    const grid = generate === countryside ? countrysideGrid(cells) : readRows(rowsOf(cells));
    const walks = pickWalks(new GridNavigation(grid), roll);
    const [smooth, eightWay] = [uncached(grid.smoothed()), uncached(grid)];
    for (let round = 0; round < ROUNDS; round++) for (const watch of [smooth, eightWay]) watch.run(walks);
    return {
      work: `Smooth paths, ${SIDE} x ${SIDE} ${name}`,
      ours: figure(smooth.each, "ms"),
      against: `Our eight-way paths, ${figure(eightWay.each, "ms")}`,
      result: `${times(smooth.each / eightWay.each)} the time`,
      target: "At most 1.5 x",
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
