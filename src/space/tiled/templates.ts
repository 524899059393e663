import { pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { isObject } from "../../core/value.ts";
import { MapError } from "../map-error.ts";
import { readExternal } from "./external.ts";
import { readAs, Template, TiledObject } from "./format.ts";
import type { PlacedLayer } from "./layers.ts";
import { type Properties, readProperties } from "./properties.ts";
import { TILE_BITS, type Tilesets } from "./tilesets.ts";

/** What an object inherits from its template. The template's `gid` has been converted to the map's numbering. */
export type ObjectTemplate = { object: TiledObject; properties: Properties };

/** Every template that a map's objects use, by the name that they give it. */
export function readTemplates(layers: PlacedLayer[], given: Record<string, unknown>, tilesets: Tilesets) {
  const sources = layers.flatMap(({ objects }) => objects.flatMap((object) => templateOf(object) ?? []));
  return readExternal("template", new Set(sources), given, (file, path, source): ObjectTemplate => {
    const { object, tileset } = readAs(Template, file, path);
    const properties = readProperties(object.properties, pathTo(path, "object"));
    if (!object.gid || !tileset?.source) return { object, properties };
    const firstGid = tilesets.firstGidOf(resolveFrom(source, tileset.source));
    if (firstGid === undefined) {
      const message = `the template uses the tileset ${quote(tileset.source)}, but the map has no such file`;
      throw new MapError(path, `${message}; add it in Tiled, or export the map with "Detach templates" on`);
    }
    return { object: { ...object, gid: (object.gid & TILE_BITS) - tileset.firstgid + firstGid }, properties };
  });
}

export const templateOf = (object: unknown): string | undefined =>
  isObject(object) && typeof object.template === "string" ? object.template : undefined;

/** An instance holds only the fields that it overrides. Custom properties are merged later, in `readObjects`. */
export function readInstance(item: unknown, template: ObjectTemplate | undefined, path: string): TiledObject {
  if (!template || !isObject(item)) return readAs(TiledObject, item, path);
  const changes = Object.fromEntries(Object.entries(item).filter(([, value]) => value !== undefined));
  const untagged = changes.type || changes.class ? { type: "", class: "" } : {};
  return readAs(TiledObject, { ...template.object, id: undefined, properties: [], ...untagged, ...changes }, path);
}

/** A template's path to its tileset is relative to the template. This makes the path relative to the map. */
function resolveFrom(template: string, relative: string): string {
  const parts = template.split(/[\\/]/).slice(0, -1);
  for (const part of relative.split(/[\\/]/)) {
    if (part === ".." && (parts.at(-1) ?? "..") !== "..") parts.pop();
    else parts.push(part);
  }
  return parts.join("/");
}
