import { dirname, isAbsolute, join } from "node:path";
import { pathTo } from "../../core/problems.ts";
import { Refusal } from "../../core/refusal.ts";
import { isObject } from "../../core/value.ts";
import { textOf } from "../../document/text.ts";
import { MapError } from "../../space/map-error.ts";
import { matchNames } from "../../space/tiled/external.ts";
import { readFile } from "../../space/tiled/format.ts";
import { templateOf } from "../../space/tiled/templates.ts";
import { CliError } from "../exit.ts";
import { readBytes } from "../files.ts";
import type { OnFile } from "./modules.ts";

type Fields = Record<string, unknown>;

const isFileName = (value: unknown): value is string =>
  typeof value === "string" && /\S/.test(value) && !/^\s*(?:[<{]|\/[/*])/.test(value);

const recordsIn = (list: unknown): Fields[] => (Array.isArray(list) ? list.filter(isObject) : []);

const resolveFrom = (file: string, name: string) =>
  isAbsolute(name) ? name : join(dirname(file), name.replaceAll("\\", "/"));

/** A source that starts with ":/" is built into Tiled. */
const tilesetsOf = (map: Fields): string[] =>
  recordsIn(map.tilesets).flatMap(({ source }) =>
    typeof source === "string" && !source.startsWith(":/") ? source : [],
  );

const templatesOf = (group: Fields): string[] =>
  recordsIn(group.layers).flatMap((layer) => [
    ...recordsIn(layer.objects).flatMap((object) => templateOf(object) ?? []),
    ...templatesOf(layer),
  ]);

/** Inlines the Tiled map that a world names, with the tilesets and templates that the map names. */
export function withMapFiles(world: unknown, worldFile: string, onFile?: OnFile): unknown {
  if (!isObject(world) || !isObject(world.map) || !isFileName(world.map.tiled)) return world;
  const { map } = world;
  const mapFile = resolveFrom(worldFile, world.map.tiled);

  function read(file: string, what: "map" | "tileset" | "template", path: string) {
    onFile?.(file);
    try {
      const text = textOf(readBytes(file));
      if (isFileName(text)) throw new MapError(path, `this is not a Tiled ${what}`);
      return { text, fields: readFile(text, what, path) };
    } catch (error) {
      if (error instanceof CliError) throw Refusal.invalid([{ path, message: error.message }]);
      if (!(error instanceof MapError || error instanceof Refusal)) throw error;
      throw Refusal.invalid([{ path, message: `${file}: ${error.message}` }]);
    }
  }

  function externals(what: "tileset" | "template", sources: string[]): Fields {
    const written = map[`${what}s`];
    const given = isObject(written) ? written : {};
    const matched = matchNames(sources, Object.keys(given));
    const named = Object.entries(given).map(([name, value]) => [
      name,
      isFileName(value) ? read(resolveFrom(worldFile, value), what, pathTo(`map.${what}s`, name)).text : value,
    ]);
    const found = [...new Set(sources)]
      .filter((source) => !matched.has(source))
      .map((source) => [source, read(resolveFrom(mapFile, source), what, "map.tiled").text]);
    return Object.fromEntries([...named, ...found]);
  }

  const { text, fields } = read(mapFile, "map", "map.tiled");
  const tilesets = externals("tileset", tilesetsOf(fields));
  const templates = externals("template", templatesOf(fields));
  return { ...world, map: { ...map, tiled: text, tilesets, templates } };
}
