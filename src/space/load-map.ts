import type { WorldMap } from "../../schemas/map.ts";
import type { Problems } from "../core/problems.ts";
import type { Grid } from "./grid.ts";
import { MapError } from "./map-error.ts";
import { readRows } from "./rows.ts";
import type { MapObject } from "./tiled/objects.ts";
import { readTiled } from "./tiled/read-tiled.ts";

export type { MapObject };

export type LoadedMap = { grid: Grid; objects: MapObject[] };

/** Reads a world's `map`, or says in `problems` why it cannot. */
export function loadMap(map: WorldMap, problems: Problems): LoadedMap | undefined {
  try {
    return read(map, problems);
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    problems.error(error.path, error.message);
    return undefined;
  }
}

function read(map: WorldMap, problems: Problems): LoadedMap {
  if (map.tiled !== undefined) {
    if (map.rows) throw new MapError("map", "a map has `rows` or `tiled`, not both; remove one");
    return readTiled(map.tiled, map, problems);
  }
  if (!map.rows) throw new MapError("map", "the map has no `rows` or `tiled`; give one, or leave `map` out");
  const stray = (["tilesets", "templates", "blocked"] as const).find((key) => map[key]);
  if (stray) throw new MapError(`map.${stray}`, 'this is only for a Tiled map; remove it, since in `rows` "#" blocks');
  return { grid: readRows(map.rows), objects: [] };
}
