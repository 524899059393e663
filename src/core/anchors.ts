import type { Point } from "../../schemas/common.ts";
import type { LevelAnchor, WalkAnchor } from "../../schemas/views.ts";
import { clamp } from "./curve.ts";
import { along, bearing, samePoint, tidy } from "./geometry.ts";

// Positions and needs are never stepped. The engine and its clients compute them from a start value (an anchor) and the
// ticks since.

export const travelled = (walk: WalkAnchor, tick: number, tickSeconds: number): number =>
  tick >= walk.arrives ? Number.POSITIVE_INFINITY : (tick - walk.departed) * tickSeconds * walk.speed;

export const placeAt = (walk: WalkAnchor, tick: number, tickSeconds: number): Point =>
  along(walk.path, travelled(walk, tick, tickSeconds)).at;

export const facingAt = (walk: WalkAnchor, tick: number, tickSeconds: number): number =>
  facingBefore(walk.path, along(walk.path, travelled(walk, tick, tickSeconds)).next);

/** The facing of someone who is coming to the point of a path with this index. */
export function facingBefore(path: readonly Point[], index: number): number {
  let next = index;
  while (next > 1 && samePoint(path[next - 1] as Point, path[next] as Point)) next--;
  return bearing(path[next - 1] as Point, path[next] as Point);
}

export const levelAt = ({ level, since, perTick }: LevelAnchor, tick: number): number =>
  clamp(tidy(level + (tick - since) * perTick), 0, 1);
