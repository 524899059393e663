import type { Point } from "../schemas/common.ts";

export const SIDE = 512;

/** 0 is open and 1 a wall. Higher numbers are terrain. */
type Cells = number[][];
/** A whole number below its argument. */
export type Dice = (below: number) => number;

export const MAPS: Record<string, (roll: Dice) => Cells> = { rooms, mazes: maze, scatter };

const [ROAD, WALL, GRASS, MARSH] = [0, 1, 2, 3];
export const COSTS = { [ROAD]: 1, [GRASS]: 3, [MARSH]: 6 };

export function dice(seed: number): Dice {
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

/** Grass with patches of marsh and houses, under a lattice of roads. */
export function countryside(roll: Dice, roadsEvery = 128): Cells {
  const cells = cellsWhere(() => false).map((row) => row.fill(GRASS));
  for (const [kind, count, longest] of [
    [MARSH, 300, 24],
    [WALL, 1_500, 8],
  ] as const) {
    for (let i = 0; i < count; i++) {
      const [x, y, width, height] = [roll(SIDE), roll(SIDE), 2 + roll(longest), 2 + roll(longest)];
      for (const row of cells.slice(y, y + height)) row.fill(kind, x, x + width);
    }
  }
  const isRoad = (lane: number) => lane % roadsEvery === roadsEvery / 2;
  return cells.map((row, y) => row.map((kind, x) => (isRoad(x) || isRoad(y) ? ROAD : kind)));
}
