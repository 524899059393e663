import type { Json, JsonObject } from "../../schemas/common.ts";
import { LIMITS } from "./limits.ts";

// Values are never changed in place, so agents share their defaults and events keep what they were given.

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A member that the user put there: `constructor` and the like are not inherited. */
export const own = <T>(record: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export const isEmpty = (record: object): boolean => Object.keys(record).length === 0;

export function without<T>(record: Readonly<Record<string, T>>, key: string): Record<string, T> {
  const { [key]: _, ...rest } = record;
  return rest;
}

export const mapValues = <A, B>(record: Readonly<Record<string, A>>, map: (value: A, key: string) => B) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));

/** Values that are kept by slot, under their names. */
export const byName = (slots: ReadonlyMap<string, number>, values: readonly unknown[]): JsonObject =>
  Object.fromEntries([...slots].map(([key, slot]) => [key, values[slot]])) as JsonObject;

export function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a)) return Array.isArray(b) && a.length === b.length && a.every((item, i) => equal(item, b[i]));
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => equal(a[key], own(b, key)));
}

/** Objects are merged at every depth; anything else is replaced. */
export function merge(base: Json | undefined, patch: Json): Json {
  if (!isObject(base) || !isObject(patch)) return patch;
  return { ...base, ...mapValues(patch, (value, key) => merge(own(base, key), value)) };
}

/** Says how a value passes the limits, if it does. Stops early, since shared parts can make one vast. */
export function oversize(value: Json): string | undefined {
  let size = 0;
  let tooDeep = false;
  const fits = (part: Json, depth: number): boolean => {
    size += typeof part === "string" ? part.length + 2 : 4;
    if (size > LIMITS.valueSize) return false;
    if (typeof part !== "object" || part === null) return true;
    tooDeep = depth >= LIMITS.valueDepth;
    if (tooDeep) return false;
    if (Array.isArray(part)) return part.every((item) => fits(item, depth + 1));
    return Object.entries(part).every(([key, item]) => fits(key, depth) && fits(item, depth + 1));
  };
  if (fits(value, 0)) return undefined;
  return tooDeep
    ? `the value nests more than ${LIMITS.valueDepth} deep; flatten it`
    : `the value is larger than the limit of ${LIMITS.valueSize} characters; keep less in it`;
}

/** A value as a message quotes it. */
export function show(value: unknown): string {
  if (oversize(value as Json)) return "a very large value";
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}
