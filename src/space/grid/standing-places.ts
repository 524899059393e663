import type { Cell, WalkGrid } from "./walk-grid.ts";

type Direction = readonly [number, number];

// biome-ignore format: a table
const SIDES: Direction[] = [[0, 1], [1, 0], [-1, 0], [0, -1]];
// biome-ignore format: a table
const CORNERS: Direction[] = [[1, 1], [-1, 1], [1, -1], [-1, -1]];

/** Blocked cells that run on this far to one side are a wall, and not furniture. */
const LONGEST_FURNITURE = 16;

/**
 * Where one can stand to be at a cell, in groups from best to worst: the cell itself if it is open; else the open
 * cells at its sides, then those at its corners; else the nearest edges of the thing that it is in the middle of.
 */
export function standingPlaces(floor: WalkGrid, cell: Cell): Cell[][] {
  if (floor.isOpen(cell.x, cell.y)) return [[cell]];
  const neighbours = [SIDES, CORNERS]
    .map((group) => group.map(([dx, dy]) => ({ x: cell.x + dx, y: cell.y + dy })))
    .map((group) => group.filter(({ x, y }) => floor.isOpen(x, y)))
    .filter((group) => group.length > 0);
  return neighbours.length > 0 ? neighbours : [nearestEdges(floor, cell)];
}

function nearestEdges(floor: WalkGrid, cell: Cell): Cell[] {
  const all = SIDES.flatMap((side) => edgeTowards(floor, cell, side) ?? []);
  const edges = all.every((edge) => edge.isBehindWall) ? all : all.filter((edge) => !edge.isBehindWall);
  const least = Math.min(...edges.map((edge) => edge.depth));
  return edges.filter((edge) => edge.depth === least).map((edge) => edge.cell);
}

/** A grid does not say which cells are walls, but a wall behind a table is broader than the table. */
function edgeTowards(floor: WalkGrid, from: Cell, [dx, dy]: Direction) {
  const breadthAt = (at: Cell) => blockedRun(floor, at, [dy, dx]) + blockedRun(floor, at, [-dy, -dx]);
  const ownBreadth = breadthAt(from);
  let isBehindWall = false;
  for (let depth = 1; ; depth++) {
    const cell = { x: from.x + dx * depth, y: from.y + dy * depth };
    if (!floor.contains(cell.x, cell.y)) return undefined;
    if (floor.isOpen(cell.x, cell.y)) return { cell, depth, isBehindWall };
    isBehindWall ||= breadthAt(cell) >= ownBreadth + 2;
  }
}

function blockedRun(floor: WalkGrid, { x, y }: Cell, [dx, dy]: Direction): number {
  let run = 1;
  while (run < LONGEST_FURNITURE && !floor.isOpen(x + dx * run, y + dy * run)) run++;
  return run;
}
