import type { WorldMap } from "../../schemas/map.ts";
import { LIMITS } from "../core/limits.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { Grid } from "./grid.ts";
import { MapError } from "./map-error.ts";
import type { MapObject, ObjectsWithPrefix } from "./map-object.ts";
import { NavMesh } from "./mesh/nav-mesh.ts";
import { readMesh } from "./mesh/read-mesh.ts";
import { checkCharacters, readRows } from "./rows.ts";
import { Terrain } from "./terrain.ts";
import { readTiled } from "./tiled/read-tiled.ts";

export { type MapObject, NavMesh };

export type Ground = Grid | NavMesh;

export type LoadedMap = { ground: Ground; objects: MapObject[] };

/** What maps that differ only in their `prefix` share. */
type ParsedMap = { ground: Ground; objectsWith: ObjectsWithPrefix };

/** Reads a world's `map`, or says in `problems` why it cannot. */
export function loadMap({ prefix = "", ...map }: WorldMap, problems: Problems): LoadedMap | undefined {
  const parsed = parse(map, "map", problems);
  return parsed && { ground: parsed.ground, objects: parsed.objectsWith(prefix) };
}

/**
 * Reads a world's `maps`, in order, and leaves out those that have errors. Maps that differ only in their `prefix`
 * are parsed once and share their ground.
 */
export function loadMaps(maps: Record<string, WorldMap>, problems: Problems): Map<string, LoadedMap> {
  const byContents = new Map<string, ParsedMap | undefined>();
  const byName = new Map<string, ParsedMap | undefined>();
  let [cells, polygons] = [0, 0];
  for (const [name, { prefix: _, ...map }] of Object.entries(maps)) {
    if (map.like !== undefined) continue;
    const contents = JSON.stringify(map);
    if (!byContents.has(contents)) {
      const parsed = parse(map, pathTo("maps", name), problems);
      byContents.set(contents, parsed);
      const ground = parsed?.ground;
      if (ground instanceof Grid) cells += ground.width * ground.height;
      else polygons += ground?.surface.size ?? 0;
      if (polygons > LIMITS.meshPolygons) refuseTotal(`${LIMITS.meshPolygons} polygons`, problems);
      if (cells > LIMITS.mapCells) refuseTotal(`${LIMITS.mapCells} cells`, problems);
    }
    byName.set(name, byContents.get(contents));
  }

  const loaded = new Map<string, LoadedMap>();
  let objectCount = 0;
  for (const [name, map] of Object.entries(maps)) {
    const problem = problemWithLike(map, maps);
    if (problem) problems.error(pathTo("maps", name, "like"), problem);
    const parsed = byName.get(map.like ?? name);
    if (!parsed) continue;
    const objects = parsed.objectsWith(map.prefix ?? "");
    objectCount += objects.length;
    if (objectCount > LIMITS.entities) refuseTotal(`${LIMITS.entities} named objects`, problems);
    loaded.set(name, { ground: parsed.ground, objects });
  }
  return loaded;
}

function refuseTotal(limit: string, problems: Problems): void {
  problems.error("maps", `the maps have over ${limit} between them; split the world into scenes`);
  problems.refuseIfAny();
}

function problemWithLike({ like, prefix: _, ...rest }: WorldMap, maps: Record<string, WorldMap>): string | undefined {
  if (like === undefined) return undefined;
  if (!Object.hasOwn(maps, like)) return unknownName("map", like, Object.keys(maps));
  if (maps[like]?.like !== undefined)
    return `${quote(like)} is itself a copy; name a map that has \`rows\`, \`tiled\` or \`mesh\``;
  const [stray] = Object.keys(rest);
  return stray && `a copy of another map takes only \`prefix\`; remove \`${stray}\``;
}

/** The readers report everything under `map`, so their problems are moved to `path`. */
function parse(map: WorldMap, path: string, problems: Problems): ParsedMap | undefined {
  const moved = (inner: string) => path + inner.slice("map".length);
  const found = new Problems();
  try {
    const parsed = read(map, found);
    for (const warning of found.warnings) problems.warn(warning.code, moved(warning.path), warning.message);
    return map.smooth && parsed.ground instanceof Grid ? { ...parsed, ground: parsed.ground.smoothed() } : parsed;
  } catch (error) {
    if (!(error instanceof MapError)) throw error;
    problems.error(moved(error.path), error.message);
    return undefined;
  }
}

const TILED_KEYS = ["tilesets", "templates", "project", "blocked"] as const;

function read(map: WorldMap, problems: Problems): ParsedMap {
  if (map.like !== undefined) throw new MapError("map.like", "this is only for an entry of `maps`; remove it");
  const terrain = new Terrain(map.terrain);
  if (map.mesh !== undefined) {
    const stray = (["rows", "tiled", ...TILED_KEYS] as const).find((key) => map[key] !== undefined);
    if (stray) throw new MapError(`map.${stray}`, "this is not for a map that has a `mesh`; remove one or the other");
    return readMesh(map, terrain, problems);
  }
  if (map.walker) throw new MapError("map.walker", "this is only for a map that has a `mesh`; remove it");
  if (map.tiled !== undefined) {
    if (map.rows) throw new MapError("map", "a map has `rows` or `tiled`, not both; remove one");
    const { grid, objectsWith } = readTiled(map.tiled, map, terrain, problems);
    return { ground: grid, objectsWith };
  }
  if (!map.rows) throw new MapError("map", "the map has no `rows` or `tiled`; give one, or leave `map` out");
  const stray = TILED_KEYS.find((key) => map[key]);
  if (stray) throw new MapError(`map.${stray}`, 'this is only for a Tiled map; remove it, since in `rows` "#" blocks');
  const grid = readRows(map.rows, terrain);
  checkCharacters(map.rows, terrain, problems);
  return { ground: grid, objectsWith: () => [] };
}
