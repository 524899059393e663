import { pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { MapError } from "../map-error.ts";
import { readFile } from "./format.ts";

/** The limit on one map's tilesets, and also on its templates. */
export const MAX_FILES = 256;

const NAMES_SHOWN = 10;

const OTHER_FIX = {
  tileset: "embed it in the map",
  template: 'export the map with "Detach templates" on',
};

/** Ways to normalise a file's name for matching, from the strictest to the most forgiving. */
const NORMALISERS: ((name: string) => string)[] = [
  (name) => name,
  (name) => name.replaceAll("\\", "/").replace(/^(\.{0,2}\/)+/, ""),
  (name) => fileNameOf(name),
  (name) => fileNameOf(name).replace(/\.(tsx|tsj|tx|tj|json|xml)$/, ""),
];

const fileNameOf = (name: string) =>
  name
    .slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1)
    .normalize()
    .toLowerCase();

/** Reads the files that a map refers to from `map.tilesets` or `map.templates`, each under the name in the map. */
export function readExternal<T>(
  what: "tileset" | "template",
  sources: ReadonlySet<string>,
  given: Record<string, unknown>,
  read: (file: unknown, path: string, source: string) => T,
): Map<string | undefined, T> {
  const section = `map.${what}s`;
  if (Math.max(sources.size, Object.keys(given).length) > MAX_FILES) throw tooManyFiles(what);
  const keys = matchNames(sources, Object.keys(given));
  const missing = [...sources].filter((source) => !keys.has(source));
  if (missing.length > 0) {
    const names = missing.slice(0, NAMES_SHOWN).map(quote).join(", ");
    const fix = `put the file's contents here under that name, or ${OTHER_FIX[what]}`;
    throw new MapError(section, `the map uses the external ${what} ${names}; ${fix}`);
  }
  return new Map(
    [...keys].map(([source, key]) => {
      const path = pathTo(section, key);
      return [source, read(readFile(given[key], what, path), path, source)];
    }),
  );
}

export const tooManyFiles = (what: string) =>
  new MapError(`map.${what}s`, `there are more than ${MAX_FILES} ${what}s; remove those that the map does not use`);

/** Pairs each file name in a map with the key that it was given under. Stricter matches win; ambiguous ones fail. */
export function matchNames(sources: Iterable<string>, keys: Iterable<string>): Map<string, string> {
  const matched = new Map<string, string>();
  const unmatched = new Set(sources);
  const free = new Set(keys);
  for (const normalise of NORMALISERS) {
    const normalised = (names: Set<string>) => [...names].map((name) => ({ name, normal: normalise(name) }));
    const wanted = normalised(unmatched);
    const offered = normalised(free);
    for (const { name, normal } of wanted) {
      const [key, secondKey] = offered.filter((other) => other.normal === normal);
      if (!key || secondKey || wanted.some((other) => other.name !== name && other.normal === normal)) continue;
      matched.set(name, key.name);
      unmatched.delete(name);
      free.delete(key.name);
    }
  }
  return matched;
}
