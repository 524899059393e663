import type { Json } from "../../../schemas/common.ts";
import { LIMITS } from "../../core/limits.ts";
import { pathTo } from "../../core/problems.ts";
import { isObject } from "../../core/value.ts";
import { MapError } from "../map-error.ts";
import { type References, withReferences } from "./classes.ts";
import { Property, readAs } from "./format.ts";

const NO_REFERENCES: References = { idOfObject: () => null, classes: new Map() };

/** A property's value is a function, because a reference to an object cannot be resolved until all objects have ids. */
type Value = (references: References) => Json;

export type Properties = ReadonlyMap<string, Value>;

export function readProperties(list: unknown[], owner: string): Properties {
  const properties = new Map(list.map((item, i) => readProperty(item, pathTo(owner, "properties", i), 0)));
  // A blackboard cannot hold a key with no name.
  properties.delete("");
  return properties;
}

/** Undefined if there is no such property. Text counts too: Tiled makes a new property a string unless told otherwise. */
export function flagOf(properties: Properties, name: string): boolean | undefined {
  const value = properties.get(name)?.(NO_REFERENCES);
  if (value === undefined) return undefined;
  return typeof value === "string" ? /^(true|1)$/i.test(value) : value === true || value === 1;
}

function readProperty(item: unknown, path: string, depth: number): [string, Value] {
  const { name, type, propertytype, value = null, members } = readAs(Property, item, path);
  if (name.length > LIMITS.nameLength) {
    throw new MapError(path, `the property's name is over ${LIMITS.nameLength} characters; shorten it`);
  }
  if (type === "object") return [name, ({ idOfObject }) => idOfObject(value)];
  if (!members) {
    const untyped = readValue(value, path, depth);
    return [name, (references) => withReferences(untyped(references), propertytype, references)];
  }
  checkDepth(path, depth);
  return [name, objectOf(members.map((member) => readProperty(member, path, depth + 1)))];
}

/** A scalar, a class as Tiled's JSON writes it, or a list. Tiled writes each item of a list as `{ type, value }`. */
function readValue(value: unknown, path: string, depth: number): Value {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new MapError(path, "the value is not a number; correct it");
  }
  if (typeof value !== "object" || value === null) return () => value as Json;
  checkDepth(path, depth);
  if (!Array.isArray(value)) {
    return objectOf(Object.entries(value).map(([name, member]) => [name, readValue(member, path, depth + 1)]));
  }
  const items = value.map((item, i) =>
    isObject(item) && ("value" in item || "members" in item)
      ? readProperty(item, pathTo(path, "value", i), depth + 1)[1]
      : readValue(item, path, depth + 1),
  );
  return (references) => items.map((item) => item(references));
}

const objectOf =
  (members: [string, Value][]): Value =>
  (references) =>
    Object.fromEntries(members.map(([name, member]) => [name, member(references)]));

function checkDepth(path: string, depth: number): void {
  if (depth < LIMITS.valueDepth) return;
  throw new MapError(path, `the value is nested over ${LIMITS.valueDepth} deep; flatten it`);
}
