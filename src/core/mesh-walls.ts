import type { Point } from "../../schemas/common.ts";
import type { MeshView } from "../../schemas/map.ts";
import type { EntityView } from "../../schemas/views.ts";
import { type Bound, boundOfBox, LONGEST_STEP, WALL_MARGIN } from "./bounds.ts";
import { clamp } from "./curve.ts";
import { distance, distanceToBox, onSameStorey, pointBetween } from "./geometry.ts";
import { SpatialHash } from "./spatial-hash.ts";

/** Corners are given to the millimetre. */
const ON_CORNER = 0.005;

/** What a step aside must keep out of on a mesh: the outline of its surface, and the doors that are shut. */
export class MeshWalls {
  readonly #lines = new SpatialHash<[Point, Point]>(4);
  readonly #radius: number;

  constructor({ walls, walker }: MeshView) {
    this.#radius = walker.radius;
    for (const line of walls) this.#lines.add(line, pointBetween(...line, 0.5), distance(...line) / 2 + LONGEST_STEP);
  }

  /** The outline is already a walker's radius from the real walls, so a step may go a little past it. */
  boundsAt(at: Point, doors: readonly EntityView[]): Bound[] {
    const slack = Math.max(0, this.#radius - WALL_MARGIN);
    const bounds = doors
      .filter((door) => distanceToBox(at, door.at, door.size ?? [1, 1]) <= 1)
      .flatMap(({ at: [x, y], size: [width, depth] = [1, 1] }) =>
        boundOfBox(at, x - width / 2, y - depth / 2, width, depth),
      );
    for (const [from, to] of this.#lines.at(at)) {
      const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
      const length = Math.hypot(dx, dy);
      const part = ((at[0] - from[0]) * dx + (at[1] - from[1]) * dy) / (length * length);
      const nearest = pointBetween(from, to, clamp(part, 0, 1));
      const [x, y] = [nearest[0] - at[0], nearest[1] - at[1]];
      const gap = Math.hypot(x, y);
      if (gap > LONGEST_STEP || !onSameStorey(at, nearest)) continue;
      // The surface is on the left of each line, so this is negative for a point that is beyond the line.
      const inside = (x * dy - y * dx) / length;
      if ((part <= 0 || part >= 1) && gap > ON_CORNER) bounds.push({ x: x / gap, y: y / gap, room: gap + slack });
      else if (inside >= -this.#radius)
        bounds.push({ x: dy / length, y: -dx / length, room: Math.max(0, inside + slack) });
    }
    return bounds;
  }
}
