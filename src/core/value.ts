import type { Json, JsonObject } from "../../schemas/common.ts";
import { LIMITS } from "./limits.ts";

// Values are never changed in place, so agents share their defaults and events keep what they were given.

/** Counts the parts of values that have been compared or measured, so that an update can charge for that work. */
export const valueVisits = { parts: 0 };

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A record's own member, never an inherited one such as `constructor`. */
export const own = <T>(record: Readonly<Record<string, T>>, key: string): T | undefined =>
  Object.hasOwn(record, key) ? record[key] : undefined;

export function isEmpty(record: object): boolean {
  for (const _ in record) return false;
  return true;
}

export function without<T>(record: Readonly<Record<string, T>>, key: string): Record<string, T> {
  const { [key]: _, ...rest } = record;
  return rest;
}

/** Interns a string, so that the runtime can compare it with another by address. */
export function interned(text: string): string {
  // With no prototype the object is a hash table, so V8 makes no hidden class for each new key.
  const table: Record<string, true> = Object.create(null);
  table[text] = true;
  return Object.keys(table)[0] as string;
}

/** A copy that is quick to read. V8 keeps a parsed object's fields inline, and many that are added one by one in a table. */
export const withInlineFields = <T extends object>(object: T): T =>
  Object.assign(JSON.parse(JSON.stringify(object, (key, value) => (key === "" ? value : null))), object);

/**
 * A copy of a literal that a restore makes for each agent. V8 would allocate the literal itself in old space, where it
 * keeps a discarded scene alive until the next full collection.
 */
export const withoutPretenuring = <T extends object>(literal: T): T => ({ ...literal });

/** Sets a member, even one named `__proto__`. */
export function put<T>(record: Record<string, T>, key: string, value: T): void {
  if (key === "__proto__")
    Object.defineProperty(record, key, { value, enumerable: true, writable: true, configurable: true });
  else record[key] = value;
}

export function grouped<K, T>(entries: readonly (readonly [K, T])[]): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const [name, item] of entries) groups.get(name)?.push(item) ?? groups.set(name, [item]);
  return groups;
}

export function mapValues<A, B>(
  record: Readonly<Record<string, A>>,
  map: (value: A, key: string) => B,
): Record<string, B> {
  const mapped: Record<string, B> = {};
  for (const key of Object.keys(record)) put(mapped, key, map(record[key] as A, key));
  return mapped;
}

/** Values that are kept by slot, under their names. */
export function byName(slots: ReadonlyMap<string, number>, values: readonly Json[]): JsonObject {
  const named: JsonObject = {};
  for (const [key, slot] of slots) put(named, key, values[slot] as Json);
  return named;
}

export function equal(a: unknown, b: unknown): boolean {
  valueVisits.parts++;
  if (a === b) return true;
  if (typeof a !== "object") return false;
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

/**
 * The approximate length of a value's JSON, or Infinity if it nests too deep. Counting stops past the limit, since
 * shared parts can make a value vast.
 */
export function sizeOf(value: Json, depth = 0, size = 0): number {
  valueVisits.parts++;
  let total = size + (typeof value === "string" ? value.length + 2 : 4);
  if (typeof value !== "object" || value === null) return total;
  if (depth >= LIMITS.valueDepth) return Number.POSITIVE_INFINITY;
  if (Array.isArray(value))
    for (let i = 0; i < value.length && total <= LIMITS.valueSize; i++)
      total = sizeOf(value[i] as Json, depth + 1, total);
  else
    for (const key in value)
      if (total <= LIMITS.valueSize) total = sizeOf(value[key] as Json, depth + 1, total + key.length + 2);
  return total;
}

/** The message for a value that is over a limit, if it is. */
export function oversize(value: Json): string | undefined {
  const size = sizeOf(value);
  if (size <= LIMITS.valueSize) return undefined;
  return size === Number.POSITIVE_INFINITY
    ? `the value nests more than ${LIMITS.valueDepth} deep; flatten it`
    : `the value is larger than the limit of ${LIMITS.valueSize} characters; keep less in it`;
}

/** A value as a message quotes it. */
export function show(value: unknown): string {
  if (oversize(value as Json)) return "a very large value";
  const text = JSON.stringify(value);
  return text.length > 80 ? `${text.slice(0, 77)}...` : text;
}

/** Shared by all the state that holds nothing, so that an empty field costs no memory. */
export const NONE: readonly never[] = [];
export const NOTHING: Readonly<Record<string, never>> = {};
