import { pathTo } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import { isObject } from "../core/value.ts";
import { MapError } from "./map-error.ts";
import { matchNames } from "./tiled/external.ts";
import { readFile } from "./tiled/format.ts";
import { templateOf } from "./tiled/templates.ts";

/** Where the files that a world names come from. */
export interface FileSource {
  /** The file that a name stands for when it is written in another file, or by default in the world. */
  resolve(name: string, writtenIn?: string): string;
  /** A file's text, or its parsed JSON. Throws a `Refusal` under `path` if there is no such file. */
  read(file: string, path: string): unknown;
}

type Fields = Record<string, unknown>;

const isFileName = (value: unknown): value is string =>
  typeof value === "string" && /\S/.test(value) && !/^\s*(?:[<{]|\[\s*[{\]]|\/[/*])/.test(value);

const namesFile = (map: unknown): map is Fields & { tiled: string } => isObject(map) && isFileName(map.tiled);

const namesLevel = (map: unknown): map is Fields & { mesh: string } => isObject(map) && typeof map.mesh === "string";

/** Inlines the Tiled maps that a world names, with their tilesets and templates. Without any, it gives `world` itself. */
export function inlineMapFiles(world: unknown, source: FileSource): unknown {
  if (!isObject(world)) return world;
  if (namesFile(world.map)) return { ...world, map: inlineMap(world.map, "map", source) };
  if (namesLevel(world.map)) return { ...world, map: withPath(world.map, source) };
  if (!isObject(world.maps) || !Object.values(world.maps).some((map) => namesFile(map) || namesLevel(map)))
    return world;

  const copied = new Set(recordsIn(Object.values(world.maps)).map(({ like }) => like));
  const firstWith = new Map<string, string>();
  const maps = Object.entries<unknown>(world.maps).map(([name, map]) => {
    if (!namesFile(map) && !namesLevel(map)) return [name, map];
    const { prefix, ...settings } = map;
    const key = JSON.stringify(namesFile(map) ? { ...settings, tiled: source.resolve(map.tiled) } : settings);
    const like = firstWith.get(key);
    // A file that serves many houses is stored once. A map that others copy cannot become a copy itself.
    if (like !== undefined && !copied.has(name)) return [name, prefix === undefined ? { like } : { like, prefix }];
    firstWith.set(key, name);
    return [name, namesFile(map) ? inlineMap(map, pathTo("maps", name), source) : withPath(map, source)];
  });
  return { ...world, maps: Object.fromEntries(maps) };
}

/** A level is too large to inline, so it stays a file for the command line to bake. */
const withPath = (map: Fields & { mesh: string }, source: FileSource): Fields => ({
  ...map,
  mesh: source.resolve(map.mesh),
});

function inlineMap(map: Fields & { tiled: string }, mapPath: string, source: FileSource): Fields {
  const mapFile = source.resolve(map.tiled);
  const tiledPath = pathTo(mapPath, "tiled");

  function read(file: string, what: "map" | "tileset" | "template", path: string) {
    const contents = source.read(file, path);
    try {
      if (isFileName(contents)) throw new MapError(path, `this is not a Tiled ${what}`);
      return { contents, fields: readFile(contents, what, path) };
    } catch (error) {
      if (!(error instanceof MapError)) throw error;
      throw Refusal.invalid([{ path, message: `${file}: ${error.message}` }]);
    }
  }

  function externals(what: "tileset" | "template", used: string[]): Fields {
    const written = map[`${what}s`];
    const given = isObject(written) ? written : {};
    const matched = matchNames(used, Object.keys(given));
    const named = Object.entries(given).map(([name, value]) => [
      name,
      isFileName(value) ? read(source.resolve(value), what, pathTo(mapPath, `${what}s`, name)).contents : value,
    ]);
    const found = [...new Set(used)]
      .filter((name) => !matched.has(name))
      .map((name) => [name, read(source.resolve(name, mapFile), what, tiledPath).contents]);
    return Object.fromEntries([...named, ...found]);
  }

  const { contents, fields } = read(mapFile, "map", tiledPath);
  const tilesets = externals("tileset", tilesetsOf(fields));
  const inlined = { ...map, tiled: contents, tilesets, templates: externals("template", templatesOf(fields)) };
  if (!isFileName(map.project)) return inlined;
  return { ...inlined, project: source.read(source.resolve(map.project), pathTo(mapPath, "project")) };
}

const recordsIn = (list: unknown): Fields[] => (Array.isArray(list) ? list.filter(isObject) : []);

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
