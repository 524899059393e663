import type { World as WorldDefinition } from "../../schemas/world.ts";
import { LIMITS } from "../core/limits.ts";
import { type MapName, onMap, type Position } from "../core/position.ts";
import type { Problems } from "../core/problems.ts";
import { type LoadedMap, loadMap, loadMaps } from "../space/load-map.ts";

/** Reads a world's `map` or `maps`, by name. A lone `map` has none. */
export function readMaps({ map, maps }: WorldDefinition, problems: Problems): Map<MapName, LoadedMap> {
  const count = Object.keys(maps ?? {}).length;
  if (map && maps) problems.error("maps", "a world has `map` or `maps`, not both; move the `map` into `maps`");
  if (maps && count === 0) problems.error("maps", "there is no map in it; add one, or leave `maps` out");
  if (count > LIMITS.maps) {
    problems.error("maps", `there are ${count}, and a world may have at most ${LIMITS.maps}; split it into scenes`);
    problems.refuseIfAny();
  }
  const only = !maps && map && loadMap(map, problems);
  const loaded = new Map<MapName, LoadedMap>(maps ? loadMaps(maps, problems) : only ? [[undefined, only]] : []);
  // Without a map's objects, every mention of one would be a second error.
  if (loaded.size < count || ((map?.tiled ?? map?.mesh) !== undefined && !only)) problems.refuseIfAny();
  return loaded;
}

/** The lines that are drawn on the maps, by id. */
export const routesOn = (maps: ReadonlyMap<MapName, LoadedMap>): Map<string, Position[]> =>
  new Map(
    [...maps].flatMap(([name, { objects }]) =>
      objects.flatMap(({ id, points }) => (points ? [[id, points.map((point) => onMap(point, name))] as const] : [])),
    ),
  );
