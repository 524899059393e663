import type { Json } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";
import { entriesOf, isPathWithin, type Keys, listOf, pathOf, valueAt } from "../text/data.ts";
import { keyAsWritten, writtenPath } from "./as-written.ts";
import {
  hasMembers,
  holdsNodes,
  isA,
  itemOf,
  kindOf,
  memberOf,
  NODE,
  narrowed,
  propertiesOf,
  type Schema,
  WORLD,
} from "./schema.ts";

/** Where a row's children are written. */
export interface ChildList {
  keys: Keys;
  value: Json | undefined;
  /** The schema of each child. */
  item: Schema;
  /** The children are an object's members, and not a list's items. */
  isNamed: boolean;
}

/** One line of the outline: a part of the world that has a form, children, or both. */
export interface Row {
  /** The row's path. */
  id: string;
  keys: Keys;
  value: Json | undefined;
  schema: Schema;
  parent: Row | undefined;
  /** The row's place among its parent's children. Undefined for a section or a hook. */
  position: { childList: ChildList; index: number } | undefined;
  childList: ChildList | undefined;
}

/** The order of the outline. A section of the schema that is not named here comes after these. */
const ORDER =
  "interrupts jobs schedules needs reactions lines behaviours rules trees mappings actionTypes archetypes maps entities agents".split(
    " ",
  );

const isSection = (schema: Schema) =>
  holdsNodes(schema) || hasMembers(itemOf(memberOf(schema) ?? schema) ?? memberOf(schema));

/** The keys of a world that say how its file was made, and so have no form. */
export const NOT_EDITED = ["$schema", "version", "include", "included"];

/** The keys of a world that have rows in the outline: those that hold nodes or many objects. The rest are settings. */
export const SECTIONS = [
  ...new Set([
    ...ORDER,
    ...Object.entries(propertiesOf(WORLD)).flatMap(([key, schema]) => (isSection(schema) ? key : [])),
  ]),
].filter((key) => !NOT_EDITED.includes(key));

/** The children under these keys stand directly under their owner, with no row for the key itself. */
const MAIN_KEYS = ["kinds", "duties", "methods", "steps", "root", "do"];

function childListOf(keys: Keys, schema: Schema, value: Json | undefined): ChildList | undefined {
  const member = memberOf(schema);
  const item = member ?? (isA("Node", schema) ? NODE : itemOf(schema));
  return item && { keys, value, item, isNamed: member !== undefined };
}

function mainKeyOf(schema: Schema, value: Json | undefined): string | undefined {
  const properties = propertiesOf(schema);
  if (!isA("Node", schema)) return MAIN_KEYS.find((key) => key in properties);
  const kind = kindOf(value) ?? "";
  if (kind === "ask") return "choices";
  if (["repeat", "retry", "each"].includes(kind)) return "do";
  return holdsNodes(properties[kind] ?? {}) ? kind : undefined;
}

function rowOf(keys: Keys, declared: Schema, value: Json | undefined, parent?: Row, position?: Row["position"]): Row {
  const schema = narrowed(declared, value);
  const isObjectForm = isA("Node", schema) ? !Array.isArray(value) : schema.properties !== undefined;
  const main = isObjectForm ? mainKeyOf(schema, value) : undefined;
  let childList = isObjectForm ? undefined : childListOf(keys, schema, value);
  if (main) childList = childListOf([...keys, main], propertiesOf(schema)[main] as Schema, valueAt(value, [main]));
  return { id: pathOf(keys), keys, value, schema, parent, position, childList };
}

/** A line that is one text, and not a list of entries. */
export const isOneText = (row: Row) => row.schema.type === "string";

/** The world's settings, and then its sections. */
export function topRows(world: Json): Row[] {
  const sections = SECTIONS.map((name) => {
    const key = keyAsWritten(world, name);
    return rowOf([key], propertiesOf(WORLD)[name] as Schema, valueAt(world, [key]));
  });
  return [rowOf([], WORLD, world), ...sections];
}

/** The keys of a row that hold nodes besides its main children: `offShift`, `finally`, `on` and the like. */
export function hooksOf(row: Row): [string, Schema][] {
  if (row.keys.length === 0 || Array.isArray(row.value)) return [];
  const properties = Object.entries(propertiesOf(row.schema));
  return properties.filter(
    ([key, schema]) =>
      key !== row.childList?.keys.at(-1) && (isA("Node", row.schema) ? key === "finally" : holdsNodes(schema)),
  );
}

export function childrenOf(row: Row): Row[] {
  const hooks = hooksOf(row).flatMap(([key, schema]) => {
    const value = valueAt(row.value, [key]);
    return value === undefined ? [] : rowOf([...row.keys, key], schema, value, row);
  });
  const { childList } = row;
  if (!childList) return hooks;
  const members: [Keys, Json][] = childList.isNamed
    ? entriesOf(childList.value).map(([name, value]) => [[name], value])
    : listOf(childList.value).map((value, index) => [isObject(childList.value) ? [] : [index], value]);
  const seated = members.map(([keys, value], index) =>
    rowOf([...childList.keys, ...keys], childList.item, value, row, { childList, index }),
  );
  return [...seated, ...hooks];
}

/** The innermost row that contains a path. */
export function rowAround(world: Json, path: string): Row {
  const [settings, ...sections] = topRows(world);
  const written = writtenPath(world, path);
  let found = settings as Row;
  for (let rows = sections; ; ) {
    const inner = rows.find((row) => isPathWithin(written, row.id));
    if (!inner) return found;
    found = inner;
    rows = childrenOf(inner);
  }
}

export const ancestryOf = (row: Row): Row[] => (row.parent ? [...ancestryOf(row.parent), row] : [row]);
