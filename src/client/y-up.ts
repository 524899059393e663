import type { Point } from "../../schemas/common.ts";
import type { DrawnPosition } from "../core/drawn-position.ts";
import { asPoint, heightOf } from "../core/position.ts";

/** A place in glTF's axes, which are also those of Three.js and PlayCanvas. */
interface YUp {
  x: number;
  y: number;
  z: number;
}

/**
 * A point, or what `positionOf` gives, in glTF's axes. `rotationY` is in radians, and turns a model whose front is
 * along +Z to the position's facing.
 */
export function toYUp(place: Point | DrawnPosition): YUp & { rotationY: number } {
  const {
    x,
    y,
    z = 0,
    facing,
  } = Array.isArray(place) ? { x: place[0], y: place[1], z: heightOf(place), facing: 90 } : place;
  return { x, y: z, z: y, rotationY: ((90 - facing) * Math.PI) / 180 };
}

/** A vector in glTF's axes as a place: [x, y, height]. */
export const fromYUp = ({ x, y, z }: YUp): Point => asPoint(x, z, y);
