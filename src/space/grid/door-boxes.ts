import { EPSILON } from "../../core/geometry.ts";
import type { Door } from "../navigation.ts";
import { type Cell, type CellBox, WalkGrid } from "./walk-grid.ts";

/** The cells of the map that a door overlaps, if any. */
export function boxOf(floor: WalkGrid, { at, size = [0, 0] }: Door): CellBox | undefined {
  // Touching a cell is not overlapping it.
  const [across, down] = [Math.max(size[0] / 2 - 10 * EPSILON, 0), Math.max(size[1] / 2 - 10 * EPSILON, 0)];
  const first = floor.cellAt(at[0] - across, at[1] - down);
  const last = floor.cellAt(at[0] + across, at[1] + down);
  const box = {
    left: Math.max(first.x, 1),
    top: Math.max(first.y, 1),
    right: Math.min(last.x, floor.grid.width),
    bottom: Math.min(last.y, floor.grid.height),
  };
  return box.left <= box.right && box.top <= box.bottom ? box : undefined;
}

/** Whether a cell is blocked by a door alone, and not by the map. */
export const isDoorCell = (floor: WalkGrid, { x, y }: Cell): boolean =>
  !floor.isOpen(x, y) && WalkGrid.of(floor.grid).isOpen(x, y);

const holds = ({ left, top, right, bottom }: CellBox, { x, y }: Cell): boolean =>
  x >= left && x <= right && y >= top && y <= bottom;

export const doorsAt = (floor: WalkGrid, cell: Cell): CellBox[] => floor.doors.filter((door) => holds(door, cell));

export const isInAny = (doors: readonly CellBox[], cell: Cell): boolean => doors.some((door) => holds(door, cell));

/** Whether a cell is in a row or column of doors that runs from wall to wall. A crate on open ground is not. */
export function isShutDoorway(floor: WalkGrid, cell: Cell): boolean {
  const reachesWall = (dx: number, dy: number) => {
    let { x, y } = cell;
    for (; isDoorCell(floor, { x, y }); x += dx, y += dy) if (floor.hasEdge(x, y, dx, dy)) return true;
    return !floor.isOpen(x, y);
  };
  if (!isDoorCell(floor, cell)) return false;
  return (reachesWall(1, 0) && reachesWall(-1, 0)) || (reachesWall(0, 1) && reachesWall(0, -1));
}
