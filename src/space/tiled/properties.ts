import type { Json } from "../../../schemas/common.ts";
import { LIMITS } from "../../core/limits.ts";
import { pathTo } from "../../core/problems.ts";
import { MapError } from "../map-error.ts";
import { Property, readAs } from "./format.ts";

/** A property's value; or, for one that points at an object, a way to work it out once the objects have their ids. */
type Value = (idOfObject: (tiledId: unknown) => Json) => Json;

export type Properties = ReadonlyMap<string, Value>;

export function readProperties(list: unknown[], owner: string): Properties {
  const properties = new Map(list.map((item, i) => readProperty(item, pathTo(owner, "properties", i), 0)));
  // Nothing could refer to it, and a blackboard cannot hold it.
  properties.delete("");
  return properties;
}

/** Undefined if there is no such property. Text counts too: Tiled makes a new property a string unless told otherwise. */
export function flagOf(properties: Properties, name: string): boolean | undefined {
  const value = properties.get(name)?.(() => null);
  if (value === undefined) return undefined;
  return typeof value === "string" ? /^(true|1)$/i.test(value) : value === true || value === 1;
}

function readProperty(item: unknown, path: string, depth: number): [string, Value] {
  const { name, type, value = null } = readAs(Property, item, path);
  if (name.length > LIMITS.nameLength) {
    throw new MapError(path, `the property's name is over ${LIMITS.nameLength} characters; shorten it`);
  }
  if (type === "object") return [name, (idOfObject) => idOfObject(value)];
  if (type === "list" && Array.isArray(value) && depth < LIMITS.valueDepth) {
    const items = value.map((inner, i) => readProperty(inner, pathTo(path, "value", i), depth + 1)[1]);
    return [name, (idOfObject) => items.map((inner) => inner(idOfObject))];
  }
  checkValue(value, path, depth);
  return [name, () => value];
}

function checkValue(value: unknown, path: string, depth: number): asserts value is Json {
  if (typeof value === "number" && !Number.isFinite(value))
    throw new MapError(path, "the value is not a number; correct it");
  if (typeof value !== "object" || value === null) return;
  if (depth >= LIMITS.valueDepth)
    throw new MapError(path, `the value is nested over ${LIMITS.valueDepth} deep; flatten it`);
  for (const inner of Object.values(value)) checkValue(inner, path, depth + 1);
}
