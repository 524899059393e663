import { type BakedMesh, type Geometry, WorldMap } from "../../schemas/map.ts";
import { pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { isObject } from "../core/value.ts";
import { readDocument } from "../document/read.ts";
import { validate } from "../document/validate.ts";
import { MapError } from "../space/map-error.ts";
import { type BakeSettings, bakeMesh } from "./bake-mesh.ts";

type Fields = Record<string, unknown>;

/** A map of a world whose `mesh` is a file's name or triangles. */
export interface UnbakedMap {
  /** Its key in `maps`; undefined for a lone `map`. */
  readonly name: string | undefined;
  readonly mesh: string | Geometry;
  readonly settings: BakeSettings;
}

const pathOf = (name: string | undefined) => (name === undefined ? "map" : pathTo("maps", name));

export function unbakedMaps(world: unknown): UnbakedMap[] {
  if (!isObject(world)) return [];
  const maps: [string | undefined, unknown][] = Object.entries(isObject(world.maps) ? world.maps : {});
  return [[undefined, world.map] as const, ...maps].flatMap(([name, map]) => {
    if (!isObject(map)) return [];
    const { mesh, walker, terrain } = map as Fields;
    if (typeof mesh !== "string" && !(isObject(mesh) && mesh.format === undefined)) return [];
    return { name, mesh: mesh as UnbakedMap["mesh"], settings: validate(WorldMap, { walker, terrain }, pathOf(name)) };
  });
}

/** A copy of a world in which one map has its baked level. */
export function withBaked(world: object, { name }: UnbakedMap, mesh: BakedMesh): object {
  const { map, maps } = world as { map?: Fields; maps?: Record<string, Fields> };
  if (name === undefined) return { ...world, map: { ...map, mesh } };
  return { ...world, maps: { ...maps, [name]: { ...maps?.[name], mesh } } };
}

/** What to throw for an error in baking a map: a `Refusal` under the map's own path, unless it is a fault. */
export function refusalFor(error: unknown, { name, mesh }: UnbakedMap): unknown {
  if (!(error instanceof MapError)) return error;
  const message =
    typeof mesh === "string" && !error.message.includes(mesh) ? `${mesh}: ${error.message}` : error.message;
  return Refusal.invalid([{ path: pathOf(name) + error.path.slice("map".length), message }]);
}

/**
 * Bakes each `mesh: { positions, indices }` of a world, so that a Worker will take it. A world with none is given back
 * as it came. Throws a `Refusal` for a level that cannot be used.
 */
export function bakeWorld<World>(world: World): World {
  const isText = typeof world === "string" || world instanceof Uint8Array;
  // Text is parsed again when it is loaded, so most is spared being parsed here.
  if (typeof world === "string" && !world.includes("positions")) return world;
  const written = isText ? readDocument(world) : world;
  let baked = written as object;
  for (const map of unbakedMaps(written)) {
    try {
      if (typeof map.mesh !== "string") baked = withBaked(baked, map, bakeMesh(map.mesh, map.settings));
    } catch (error) {
      throw refusalFor(error, map);
    }
  }
  if (baked === written) return world;
  return (isText ? JSON.stringify(baked) : baked) as World;
}
