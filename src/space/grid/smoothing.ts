import type { Point } from "../../../schemas/common.ts";
import { EPSILON } from "../../core/geometry.ts";
import type { WalkGrid } from "./walk-grid.ts";

/** A fifth of a tile, less the noise that must not decide whether the rest of a clear line is clear. */
const CLEARANCE = 0.2 - 1e-6;

/**
 * Straightens a path by skipping as far along it as a straight line can, if that line keeps clear of walls and
 * costs no more. Also gives the work done, in rows of cells.
 */
export function smooth(floor: WalkGrid, path: readonly Point[]): { points: Point[]; work: number } {
  const { costs } = floor;
  let work = 0;
  /** The cost of the path as far as each point. */
  const spent = [0];
  if (!costs.isUniform) {
    for (let i = 1; i < path.length; i++) {
      spent.push((spent[i - 1] as number) + costs.ofLine(path[i - 1] as Point, path[i] as Point));
    }
  }
  function canSkip(first: number, last: number): boolean {
    const from = path[first] as Point;
    const to = path[last] as Point;
    work += 1 + Math.abs(to[1] - from[1]);
    if (!hasClearance(floor, from, to)) return false;
    return (
      costs.isUniform || costs.ofLine(from, to) <= ((spent[last] as number) - (spent[first] as number)) * (1 + EPSILON)
    );
  }

  const end = path.length - 1;
  const points = [path[0] as Point];
  if (!canSkip(0, end)) {
    let anchor = 0;
    let reached = 1;
    for (const turn of turnsOf(floor, path)) {
      if (!canSkip(anchor, turn)) {
        // Bisects the straight stretch before this turn, for the last point that can be skipped to.
        for (let missed = turn; missed - reached > 1; ) {
          const middle = (reached + missed) >> 1;
          if (canSkip(anchor, middle)) reached = middle;
          else missed = middle;
        }
        anchor = reached;
        points.push(path[anchor] as Point);
      }
      reached = turn;
    }
  }
  points.push(path[end] as Point);
  return { points, work };
}

/** The indices, from 2 on, at which a path turns. Its last step, and any out of furniture, count as turns. */
function turnsOf(floor: WalkGrid, path: readonly Point[]): number[] {
  const firstOpen = path.findIndex((point) => floor.isOpenAt(point));
  const turns: number[] = [];
  for (let i = 2; i < path.length; i++) {
    const isNearEnd = i <= firstOpen + 1 || i >= path.length - 2;
    if (isNearEnd || isTurn(path[i - 1] as Point, path[i] as Point, path[i + 1] as Point)) turns.push(i);
  }
  return turns;
}

const isTurn = (before: Point, at: Point, after: Point): boolean =>
  before[0] + after[0] !== 2 * at[0] || before[1] + after[1] !== 2 * at[1];

/** Whether a square that reaches `CLEARANCE` each way can slide along a line and touch no blocked cell or edge. */
export function hasClearance({ grid, rows, edges }: WalkGrid, a: Point, b: Point): boolean {
  const upper = a[1] <= b[1] ? a : b;
  const lower = upper === a ? b : a;
  const x = upper[0] - grid.left + 1;
  const top = upper[1] - grid.top + 1;
  const across = lower[0] - upper[0];
  const down = lower[1] - upper[1];
  const slope = across / down;
  // The map's own border needs no clearance, since no line between two places on the map can leave it.
  const firstRow = Math.max(1, Math.floor(top - CLEARANCE));
  const lastRow = Math.min(grid.height, Math.floor(top + down + CLEARANCE));
  let firstAbove = 1;
  let endAbove = 0;
  for (let row = firstRow; row <= lastRow; row++) {
    // Where the square's centre is when it first and last touches this row.
    const enters = down === 0 ? x : x + slope * Math.max(0, row - CLEARANCE - top);
    const leaves = down === 0 ? x + across : x + slope * Math.min(down, row + 1 + CLEARANCE - top);
    const first = Math.max(1, Math.floor(Math.min(enters, leaves) - CLEARANCE));
    const end = Math.min(grid.width, Math.floor(Math.max(enters, leaves) + CLEARANCE)) + 1;
    if (rows.hasBlocked(row, first, end)) return false;
    if (edges?.left.hasBlocked(row, first + 1, end)) return false;
    if (edges?.top.hasBlocked(row, Math.max(first, firstAbove), Math.min(end, endAbove))) return false;
    firstAbove = first;
    endAbove = end;
  }
  return true;
}
