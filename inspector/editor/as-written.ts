// A world may write "behaviors" for "behaviours", and one object for a list of one. The server's paths refer to the
// normalised world, so they are converted here.
import type { Json } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";
import { keysOf } from "../../src/document/path-keys.ts";
import { americanSpelling } from "../../src/document/spelling.ts";
import { type Key, pathOf, valueAt } from "../text/data.ts";

/** A key of the schema, in the spelling that `object` uses. */
export const keyAsWritten = (object: Json | undefined, key: string) =>
  valueAt(object, [key]) === undefined && valueAt(object, [americanSpelling(key)]) !== undefined
    ? americanSpelling(key)
    : key;

/** Converts a path from the server into the path of the same value in the world as it is written. */
export function writtenPath(world: Json, path: string): string {
  const keys: Key[] = [];
  for (const key of keysOf(path)) {
    const value = valueAt(world, keys);
    if (typeof key === "string") keys.push(keyAsWritten(value, key));
    else if (key > 0 || !isObject(value)) keys.push(key);
  }
  return pathOf(keys);
}

/** The schema's spelling of a key as it is written. */
export const schemaSpelling = (key: string) => key.replace(/^behaviors$/, "behaviours");
