import type { Point } from "../../schemas/common.ts";
import type { Area, LiveAgent } from "../../schemas/live.ts";
import type { EntityView, WalkAnchor } from "../../schemas/views.ts";
import { travelled } from "../../src/core/anchors.ts";
import { along } from "../../src/core/geometry.ts";
import type { MapName } from "../../src/core/position.ts";

// A record is shown when its region touches the socket's, so no socket needs a list of what it was sent.

/** An area of one map: what a socket watches, or where a record counts as being. */
export interface Region {
  area: Area;
  /** Undefined in a world that has no `maps`. */
  map: MapName;
}

export const WHOLE_MAP: Area = [-Infinity, -Infinity, Infinity, Infinity];

/** In tiles. A walk is taken a stretch at a time, and each stretch's region also covers the start of the next. */
const STRETCH = 8;
const OVERLAP = 4;

export const touch = ({ area: a, map }: Region, { area: b, map: otherMap }: Region): boolean =>
  a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3] && map === otherMap;

/** The box round some regions, whatever their maps. Null is everywhere, and undefined nowhere. */
export function boxRound(regions: readonly (Region | null | undefined)[]): Area {
  const box: Area = [Infinity, Infinity, -Infinity, -Infinity];
  for (const region of regions) {
    if (region === null) return WHOLE_MAP;
    if (!region) continue;
    box[0] = Math.min(box[0], region.area[0]);
    box[1] = Math.min(box[1], region.area[1]);
    box[2] = Math.max(box[2], region.area[2]);
    box[3] = Math.max(box[3], region.area[3]);
  }
  return box;
}

function boundsOf(points: readonly Point[]): Area {
  const box: Area = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    box[0] = Math.min(box[0], point[0]);
    box[1] = Math.min(box[1], point[1]);
    box[2] = Math.max(box[2], point[0]);
    box[3] = Math.max(box[3], point[1]);
  }
  return box;
}

/** A walking agent counts as everywhere in its path's bounding box. */
export const regionOfAgent = ({ walk, at, map }: LiveAgent): Region => ({ area: boundsOf(walk?.path ?? [at]), map });

/** The bounding box of the stretch that a walker is on, and the tick at which it starts the next, if there is one. */
export function stretchOf(walk: WalkAnchor, tick: number, tickSeconds: number): { area: Area; endsAt: number } {
  const { path, speed, departed, arrives } = walk;
  const ticks = Math.ceil(STRETCH / (speed * tickSeconds));
  const startsAt = tick - ((tick - departed) % ticks);
  const endsAt = startsAt + ticks;
  const from = along(path, travelled(walk, startsAt, tickSeconds));
  const to = along(path, travelled(walk, endsAt, tickSeconds) + OVERLAP);
  const area = boundsOf([from.at, ...path.slice(from.next, to.next), to.at]);
  return { area, endsAt: endsAt < arrives ? endsAt : Infinity };
}

export function regionOfEntity({ at: [x, y], map, size, radius = 0 }: EntityView): Region {
  const [dx, dy] = size ? [size[0] / 2, size[1] / 2] : [radius, radius];
  return { area: [x - dx, y - dy, x + dx, y + dy], map };
}
