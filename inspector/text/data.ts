import type { Json, JsonObject } from "../../schemas/common.ts";
import { pathTo } from "../../src/core/problems.ts";
import { isObject } from "../../src/core/value.ts";

export type Key = string | number;
/** The way from the root of a document to one of its values. */
export type Keys = readonly Key[];

/** Writes keys as a path, the way that errors do: `jobs.baker.duties[1]`. */
export const pathOf = (keys: Keys) => pathTo("", ...keys);

export const isPathWithin = (path: string, outer: string) =>
  outer === "" || path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);

export const startsWith = (keys: Keys, start: Keys) => start.every((key, depth) => keys[depth] === key);

export function valueAt(data: Json | undefined, keys: Keys): Json | undefined {
  let value = data;
  for (const key of keys) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

/** A copy of `data` with one value set. Missing lists and objects on the way are created. */
export function withValue(data: Json | undefined, [key, ...rest]: Keys, value: Json): Json {
  if (key === undefined) return value;
  const inner = withValue(valueAt(data, [key]), rest, value);
  if (typeof key === "string") return { ...(isObject(data) && data), [key]: inner };
  return (Array.isArray(data) ? data : []).toSpliced(key, 1, inner);
}

/** Reads a value as a list. An empty value is an empty list, and a single value is a list of one. */
export function listOf(value: Json | undefined): Json[] {
  if (Array.isArray(value)) return value;
  return value === undefined || value === null || (isObject(value) && Object.keys(value).length === 0) ? [] : [value];
}

export const entriesOf = (value: Json | undefined) => (isObject(value) ? Object.entries(value) : []);

/** `name`, or else `name2`, `name3` and so on. */
export function freshName(name: string, taken: Iterable<unknown>): string {
  const names = new Set(taken);
  let fresh = name;
  for (let n = 2; names.has(fresh); n++) fresh = `${name}${n}`;
  return fresh;
}
