import type { Point } from "../../schemas/common.ts";
import type { WalkAnchor } from "../../schemas/views.ts";
import { facingBefore, travelled } from "./anchors.ts";
import { along, legsOf } from "./geometry.ts";
import { memoize } from "./memoize.ts";
import { heightOf, type MapName } from "./position.ts";

/** Where to draw something, in tiles. */
export interface DrawnPosition {
  x: number;
  y: number;
  /** The height; only on a mesh. */
  z?: number;
  /** Degrees: 0 along +x, 90 along +y. */
  facing: number;
  moving: boolean;
  /** Only in a world that has `maps`. */
  map?: string;
}

export function drawnPosition(at: Point, facing: number, moving: boolean, map: MapName): DrawnPosition {
  const position: DrawnPosition = { x: at[0], y: at[1], facing, moving };
  if (at.length > 2) position.z = heightOf(at);
  if (map !== undefined) position.map = map;
  return position;
}

/** `now` is in ticks, and may have a fraction. */
export function walkingPosition(walk: WalkAnchor, now: number, tickSeconds: number, map: MapName): DrawnPosition {
  const tick = Math.max(walk.departed, now);
  const { at, next } = progressOf(walk, tick, tickSeconds);
  return drawnPosition(at, facingBefore(walk.path, next), tick < walk.arrives, map);
}

const cachedLegsOf = memoize(legsOf);

/** `along` for a walk that is drawn many times a second, so its path is measured only once. */
export function progressOf(walk: WalkAnchor, tick: number, tickSeconds: number): { at: Point; next: number } {
  const { path } = walk;
  return along(path, travelled(walk, tick, tickSeconds), cachedLegsOf(path));
}
