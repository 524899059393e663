// A world may spell "behaviours" either way, and give one object for a list of one. The server's paths are those of
// the world once that is put right.
import type { Json } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";
import { keysOf } from "../../src/document/path-keys.ts";
import { americanSpelling } from "../../src/document/spelling.ts";
import { type Key, pathOf, valueAt } from "../text/data.ts";

/** The key of the schema as this object spells it. */
export const spelt = (object: Json | undefined, key: string) =>
  valueAt(object, [key]) === undefined && valueAt(object, [americanSpelling(key)]) !== undefined
    ? americanSpelling(key)
    : key;

/** One of the server's paths, as this world is written. */
export function writtenPath(world: Json, path: string): string {
  const keys: Key[] = [];
  for (const key of keysOf(path)) {
    const value = valueAt(world, keys);
    if (typeof key === "string") keys.push(spelt(value, key));
    else if (key > 0 || !isObject(value)) keys.push(key);
  }
  return pathOf(keys);
}

/** The schema's spelling of a key as it is written. */
export const schemaSpelling = (key: string) => key.replace(/^behaviors$/, "behaviours");
