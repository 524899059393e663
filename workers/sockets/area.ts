import type { Area, LiveAgent } from "../../schemas/live.ts";
import type { EntityView } from "../../schemas/views.ts";
import type { MapName } from "../../src/core/position.ts";

// Whether a record is shown depends only on the record and the area, so no socket needs a list of what it was sent.

/** What a socket watches: an area of one map. */
export interface Region {
  area: Area;
  /** Undefined in a world that has no `maps`. */
  map: MapName;
}

export const WHOLE_MAP: Area = [-Infinity, -Infinity, Infinity, Infinity];

const touch = (a: Area, b: Area) => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

/**
 * A walking agent counts as everywhere in its path's bounding box, so it need not be tested again until the walk ends.
 */
export function showsAgent(region: Region | null, { walk, at, map }: LiveAgent): boolean {
  if (!region) return true;
  if (map !== region.map) return false;
  const box: Area = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of walk?.path ?? [at]) {
    box[0] = Math.min(box[0], x);
    box[1] = Math.min(box[1], y);
    box[2] = Math.max(box[2], x);
    box[3] = Math.max(box[3], y);
  }
  return touch(region.area, box);
}

export function showsEntity(region: Region | null, { at: [x, y], map, size, radius = 0 }: EntityView): boolean {
  if (!region) return true;
  if (map !== region.map) return false;
  const [dx, dy] = size ? [size[0] / 2, size[1] / 2] : [radius, radius];
  return touch(region.area, [x - dx, y - dy, x + dx, y + dy]);
}
