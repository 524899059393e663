import type { Point } from "../../../schemas/common.ts";
import { bearing, distance, heading, NOISE, samePoint, tidy } from "../../core/geometry.ts";
import type { Turn } from "../../model/turn.ts";
import { placeOnWalk, plot } from "../../model/walk.ts";
import type { Terrain } from "../../space/terrain.ts";

const TURNS = [0, 45, -45, 90, -90];
const SIDES: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const CELLS_EXPLORED = 2_000;

/** Where to run to: that far from a threat, as directly away as may be, or else as far as it can get. None if it is cornered. */
export function refuge({ stage, agent, state }: Turn, threat: Point, range: number): Point[] {
  const { terrain } = stage;
  const here = placeOnWalk(stage, agent);
  if (distance(here, threat) >= range - NOISE) return [here];
  const away = samePoint(here, threat) ? state.facing : bearing(threat, here);
  for (const turned of TURNS) {
    const [dx, dy] = heading(away + turned);
    const goal: Point = [tidy(threat[0] + dx * range), tidy(threat[1] + dy * range)];
    if (!terrain || (terrain.isOpen(goal) && plot(stage, here, [goal], 0))) return [goal];
  }
  stage.steps += CELLS_EXPLORED;
  const furthest = explore(terrain as Terrain, here, threat, range);
  return distance(furthest, threat) > distance(here, threat) + NOISE ? [furthest] : [];
}

/** Spreads from cell to cell, until one is far enough. Gives the furthest from the threat. */
function explore(terrain: Terrain, from: Point, threat: Point, range: number): Point {
  const cells: Point[] = [[Math.floor(from[0]) + 0.5, Math.floor(from[1]) + 0.5]];
  const seen = new Set([String(cells[0])]);
  let furthest = from;
  for (const cell of cells) {
    if (terrain.isOpen(cell) && distance(cell, threat) > distance(furthest, threat) + NOISE) furthest = cell;
    if (distance(furthest, threat) >= range || cells.length > CELLS_EXPLORED) break;
    for (const [dx, dy] of SIDES) {
      const next: Point = [cell[0] + dx, cell[1] + dy];
      if (terrain.isOpen(next) && !seen.has(String(next)) && seen.add(String(next))) cells.push(next);
    }
  }
  return furthest;
}
