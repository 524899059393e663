import { doorsAt, isDoorCell, isInAny, isShutDoorway } from "./door-boxes.ts";
import type { Cell, WalkGrid } from "./walk-grid.ts";

type Direction = readonly [number, number];

/** The first open cell in a straight line from a blocked one. */
type Exit = {
  cell: Cell;
  direction: Direction;
  /** The blocked cells on the way, after the one that the line starts in. */
  crossed: Cell[];
};

// biome-ignore format: a table
const SIDES: Direction[] = [[0, 1], [1, 0], [-1, 0], [0, -1]];
// biome-ignore format: a table
const CORNERS: Direction[] = [[1, 1], [-1, 1], [1, -1], [-1, -1]];

/** Blocked cells that run on this far to one side are a wall, and not furniture. */
const LONGEST_FURNITURE = 16;
const WIDEST_DOORWAY = 3;

/**
 * Where one can stand to be at a cell: the cell itself if it is open; else the open cells at its sides; else those at
 * its corners; else the nearest edges of the thing that it is in the middle of. None is behind a wall or a shut door.
 * The choice never depends on where the walker is, or one who is locked out would settle for the wall's far side.
 */
export function standingPlaces(floor: WalkGrid, cell: Cell): Cell[] {
  if (floor.isOpen(cell.x, cell.y)) return [cell];
  const sides = SIDES.filter(([dx, dy]) => floor.canStep(cell.x, cell.y, dx, dy)).map((side) => moved(cell, side));
  const near = isDoorCell(floor, cell) ? facesOfDoor(floor, cell) : sides;
  if (near.length > 0) return near;
  const corners = CORNERS.filter((corner) => isCornerInside(floor, cell, corner));
  return corners.length > 0 ? corners.map((corner) => moved(cell, corner)) : nearestEdges(floor, cell);
}

/** The ways out of a blocked cell in a straight line, through neither an edge nor another's shut doorway. */
export function exitsFrom(floor: WalkGrid, from: Cell): Exit[] {
  return SIDES.flatMap((direction) => {
    const crossed: Cell[] = [];
    for (let last = from; !floor.hasEdge(last.x, last.y, ...direction); ) {
      const cell = moved(last, direction);
      if (floor.isOpen(cell.x, cell.y)) return [{ cell, direction, crossed }];
      if (!floor.contains(cell.x, cell.y) || isBarred(floor, from, cell)) break;
      crossed.push(cell);
      last = cell;
    }
    return [];
  });
}

const moved = ({ x, y }: Cell, [dx, dy]: Direction, times = 1): Cell => ({ x: x + dx * times, y: y + dy * times });

/** Whether a cell is in a shut doorway, other than that of the door at `from`. */
const isBarred = (floor: WalkGrid, from: Cell, cell: Cell): boolean =>
  isShutDoorway(floor, cell) && !isInAny(doorsAt(floor, from), cell);

function nearest(exits: Exit[]): Exit[] {
  const least = Math.min(...exits.map(({ crossed }) => crossed.length));
  return exits.filter(({ crossed }) => crossed.length === least);
}

/** The nearest face of a door, and the face opposite, however thick the door is. */
function facesOfDoor(floor: WalkGrid, cell: Cell): Cell[] {
  const doors = doorsAt(floor, cell);
  const isOwn = (each: Cell) => isDoorCell(floor, each) && isInAny(doors, each);
  const exits = exitsFrom(floor, cell).filter(({ crossed }) => crossed.every(isOwn));
  const axes = nearest(exits).map(({ direction }) => Math.abs(direction[0]));
  return exits.filter(({ direction }) => axes.includes(Math.abs(direction[0]))).map((exit) => exit.cell);
}

/** A corner lies between two blocked cells. It is outside the room if either of those runs on past the furniture. */
function isCornerInside(floor: WalkGrid, cell: Cell, [dx, dy]: Direction): boolean {
  const isFurniture = (side: Direction, onwards: Direction) => {
    const flank = moved(cell, side);
    if (floor.hasEdge(cell.x, cell.y, ...side) || floor.hasEdge(flank.x, flank.y, ...onwards)) return false;
    const back: Direction = [-onwards[0], -onwards[1]];
    return !isBarred(floor, cell, flank) && wallLength(floor, flank, back) <= wallLength(floor, cell, back);
  };
  return floor.isOpen(cell.x + dx, cell.y + dy) && isFurniture([dx, 0], [0, dy]) && isFurniture([0, dy], [dx, 0]);
}

/** A grid does not say which cells are walls, but a wall behind a table is broader than the table. */
function nearestEdges(floor: WalkGrid, cell: Cell): Cell[] {
  const crossesWall = ({ direction: [dx, dy] }: Exit, crossed: Cell[]) => {
    const breadthAt = (at: Cell) => wallLength(floor, at, [dy, dx]) + wallLength(floor, at, [-dy, -dx]);
    const ownBreadth = breadthAt(cell);
    return crossed.some((at) => breadthAt(at) >= ownBreadth + 2);
  };
  const exits = exitsFrom(floor, cell);
  const clear = exits.filter((exit) => !crossesWall(exit, exit.crossed));
  // If every exit seems to cross a wall, as in a forest, only each exit's last cell is tested: a forest narrows there.
  const usable = clear.length > 0 ? clear : exits.filter((exit) => !crossesWall(exit, exit.crossed.slice(-1)));
  return nearest(usable).map((exit) => exit.cell);
}

/** How far blocked cells run on from a cell in one direction. A doorway does not end the run if more wall follows. */
function wallLength(floor: WalkGrid, from: Cell, direction: Direction): number {
  const isOpenAt = (steps: number) => floor.isOpen(from.x + direction[0] * steps, from.y + direction[1] * steps);
  let length = 1;
  for (let next = 1; next < LONGEST_FURNITURE && next - length <= WIDEST_DOORWAY; next++) {
    if (isOpenAt(next)) continue;
    const isAfterGap = next > length;
    if (isAfterGap && !isDoorpost(floor, moved(from, direction, next), direction)) break;
    length = next + 1;
  }
  return length;
}

/** Whether a blocked cell starts a wall that runs along `direction`, and is not part of a wall across it. */
function isDoorpost(floor: WalkGrid, { x, y }: Cell, [dx, dy]: Direction): boolean {
  const openSides = Number(floor.isOpen(x + dy, y + dx)) + Number(floor.isOpen(x - dy, y - dx));
  return floor.contains(x, y) && openSides >= (floor.isOpen(x + dx, y + dy) ? 2 : 1);
}
