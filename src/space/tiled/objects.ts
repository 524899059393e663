import { LIMITS } from "../../core/limits.ts";
import { pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { MapError } from "../map-error.ts";
import { type MapObject, numberRepeats, type ObjectsWithPrefix } from "../map-object.ts";
import type { Classes } from "./classes.ts";
import type { TiledMap, TiledObject } from "./format.ts";
import type { PlacedLayer } from "./layers.ts";
import { flagOf, type Properties, readProperties } from "./properties.ts";
import { boxAround, type Shape, shapeOf, tidyPoint } from "./shapes.ts";
import { type ObjectTemplate, readInstance, templateOf } from "./templates.ts";
import type { TileInfo, Tilesets } from "./tilesets.ts";

/** Where an object lies, named or not, and what decides its effect on the ground. */
export type Footprint = { shape: Shape; path: string; layer: PlacedLayer; tag: string; blocks: boolean };

type MapContext = {
  map: TiledMap;
  tilesets: Tilesets;
  templates: ReadonlyMap<string | undefined, ObjectTemplate>;
  classes: Classes;
  property: string;
  isBlockingTile(tile: TileInfo): boolean;
  place(footprint: Footprint): void;
};

type NamedObject = Omit<MapObject, "id" | "blackboard"> & { name: string; tiledId?: number; properties: Properties[] };

/** Over all named objects. An object's inherited properties count too, since they are copied. */
const MAX_PROPERTIES = 500_000;

/** Over all polygons and polylines. A template's vertices count once for each object that uses it. */
const MAX_VERTICES = 200_000;

/** Calls `place` for each object, and returns the objects that have names. */
export function readObjects(layers: PlacedLayer[], context: MapContext): ObjectsWithPrefix {
  const named: NamedObject[] = [];
  let properties = 0;
  let vertices = 0;
  for (const layer of layers) {
    for (const [i, item] of layer.objects.entries()) {
      const path = pathTo(layer.path, "objects", i);
      const template = context.templates.get(templateOf(item));
      const instance = readInstance(item, template, path);
      vertices += (instance.polygon ?? instance.polyline)?.length ?? 0;
      if (vertices > MAX_VERTICES) {
        throw new MapError("map.tiled", `the limit is ${MAX_VERTICES} points in polygons and polylines; simplify them`);
      }
      const object = readObject(instance, path, layer, context);
      if (!object) continue;
      for (const { size } of object.properties) properties += size;
      if (named.push(object) > LIMITS.entities || properties > MAX_PROPERTIES) {
        const limit = `${LIMITS.entities} named objects, with ${MAX_PROPERTIES} properties between them`;
        throw new MapError("map.tiled", `the limit is ${limit}; clear the names of those that are only scenery`);
      }
    }
  }
  const ids = numberRepeats(
    named.map(({ name }) => name),
    "map.tiled",
  );
  const idsByTiledId = new Map<unknown, string | undefined>(named.map(({ tiledId }, i) => [tiledId, ids[i]]));
  return (prefix) => {
    const idOfObject = (tiledId: unknown) => (idsByTiledId.has(tiledId) ? prefix + idsByTiledId.get(tiledId) : null);
    const references = { idOfObject, classes: context.classes };
    return named.map(({ name, tiledId, properties, ...object }, i) => {
      const entries = properties.flatMap((set) => [...set]).map(([key, value]) => [key, value(references)]);
      return { id: prefix + ids[i], ...object, blackboard: Object.fromEntries(entries) };
    });
  };
}

function readObject(
  object: TiledObject,
  path: string,
  layer: PlacedLayer,
  context: MapContext,
): NamedObject | undefined {
  const { map, tilesets, templates, property, isBlockingTile, place } = context;
  const tile = object.gid ? tilesets.lookUp(object.gid).tile : undefined;
  const own = readProperties(object.properties, path);
  const inherited = templates.get(object.template)?.properties ?? new Map();
  const shape = shapeOf(object, path, layer.offset, map, tilesets);
  const flag = flagOf(own, property) ?? flagOf(inherited, property);
  const tag = object.class || object.type || tile?.tag || "";
  place({ shape, path, layer, tag, blocks: layer.blocks || (flag ?? (tile !== undefined && isBlockingTile(tile))) });

  const name = object.name.trim();
  if (name === "") return undefined;
  if (Math.max(name.length, tag.length) > LIMITS.nameLength) {
    throw new MapError(path, `the name or class of ${quote(name)} is over ${LIMITS.nameLength} characters; shorten it`);
  }
  const { left, top, right, bottom } = boxAround(shape.outline);
  if (Math.max(-left, -top, right, bottom) > LIMITS.coordinate / 2) {
    throw new MapError(path, `${quote(name)} is too far from the origin; move it onto the map`);
  }
  return {
    name,
    tiledId: object.id,
    properties: tile ? [tile.properties, inherited, own] : [inherited, own],
    at: tidyPoint([(left + right) / 2, (top + bottom) / 2]),
    tags: tag ? [tag] : [],
    ...(shape.isClosed && { size: tidyPoint([right - left, bottom - top]) }),
    ...((object.polygon ?? object.polyline) && { points: shape.outline }),
  };
}
