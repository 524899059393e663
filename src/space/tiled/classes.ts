import type { Json } from "../../../schemas/common.ts";
import { isObject, mapValues } from "../../core/value.ts";
import { MapError } from "../map-error.ts";
import { type ClassMember, PropertyTypes, readAs, readProject } from "./format.ts";

const PATH = "map.project";

/** The members of each of a project's custom classes, by the names of both. */
export type Classes = ReadonlyMap<string, ReadonlyMap<string, ClassMember>>;

/** What it takes to turn references to objects into ids. */
export interface References {
  idOfObject(tiledId: unknown): Json;
  readonly classes: Classes;
}

/** Reads a Tiled project, or the list that its Custom Types Editor exports. */
export function readClasses(given: unknown): Classes {
  if (given === undefined) return new Map();
  const file = readProject(given, PATH);
  const list = isObject(file) ? file.propertyTypes : file;
  if (!Array.isArray(list))
    throw new MapError(PATH, "this has no custom types; give the .tiled-project file in which they are defined");
  const types = readAs(PropertyTypes, list, PATH);
  return new Map(types.map(({ name, members }) => [name, new Map(members.map((member) => [member.name, member]))]));
}

/** Tiled's JSON writes the members of a class with no types, so only the project says which numbers are references. */
export function withReferences(value: Json, className: string, references: References): Json {
  const members = references.classes.get(className);
  if (!members || !isObject(value)) return value;
  return mapValues(value, (inner, name) => {
    const member = members.get(name);
    if (member?.type === "object") return references.idOfObject(inner);
    return member ? withReferences(inner, member.propertyType || member.propertytype, references) : inner;
  });
}
