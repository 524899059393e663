import type { Point } from "../../schemas/common.ts";
import type { WalkAnchor } from "../../schemas/views.ts";
import { facingAt, placeAt } from "./anchors.ts";
import type { MapName } from "./position.ts";

/** Where to draw something, in tiles. */
export interface DrawnPosition {
  x: number;
  y: number;
  /** Degrees: 0 along +x, 90 along +y. */
  facing: number;
  moving: boolean;
  /** Only in a world that has `maps`. */
  map?: string;
}

export const drawnPosition = ([x, y]: Point, facing: number, moving: boolean, map: MapName): DrawnPosition =>
  map === undefined ? { x, y, facing, moving } : { x, y, facing, moving, map };

/** `now` is in ticks, and may have a fraction. */
export function walkingPosition(walk: WalkAnchor, now: number, tickSeconds: number, map: MapName): DrawnPosition {
  const tick = Math.max(walk.departed, now);
  return drawnPosition(placeAt(walk, tick, tickSeconds), facingAt(walk, tick, tickSeconds), tick < walk.arrives, map);
}
