import type { Json } from "../../schemas/common.ts";
import generated from "../../schemas/generated/world.schema.json" with { type: "json" };
import { kindsNamedBy, NODE_KINDS, type NodeFamily, type NodeKindName } from "../../schemas/node-kinds.ts";
import { isObject, own } from "../../src/core/value.ts";
import type { Key } from "../text/data.ts";
import { commaList, DATA, EXPRESSION, type Notation, NUMBER, TEXT } from "../text/notation.ts";

/** The part of JSON Schema that the world's schema uses. */
export interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string | string[];
  description?: string;
  default?: Json;
  const?: Json;
  enum?: string[];
  anyOf?: Schema[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema | boolean;
  prefixItems?: Schema[];
  minimum?: number;
  maximum?: number;
}

export const WORLD = generated as Schema;

const definition = (name: string) => WORLD.$defs?.[name] ?? {};

/** Copies each named definition into the schemas that refer to it, so that forms need not follow references. */
function inlineDefinitions(schema: unknown): void {
  if (typeof schema !== "object" || schema === null) return;
  for (const part of Object.values(schema)) inlineDefinitions(part);
  const name = (schema as Schema).$ref?.replace("#/$defs/", "");
  // Nodes and expressions have forms of their own, and a node contains nodes.
  if (name && name !== "Node" && name !== "Expression") {
    const { description: _, ...shape } = definition(name);
    Object.assign(schema, shape);
  }
}
inlineDefinitions(WORLD);

export const EXPRESSION_SCHEMA: Schema = { $ref: "#/$defs/Expression" };
export const NODE: Schema = { $ref: "#/$defs/Node" };
export const NODE_KEYS = definition("Node").anyOf?.[0]?.properties ?? {};

export const isA = (name: "Node" | "Expression" | "Point" | "TimeOfDay", schema: Schema) =>
  schema.$ref === `#/$defs/${name}`;

const schemaIn = (member: Schema | boolean | undefined) => (typeof member === "object" ? member : undefined);

export const itemOf = (schema: Schema) => schemaIn(schema.items);

/** The schema of each value of an object whose keys are the author's own names. */
export const memberOf = (schema: Schema) => schemaIn(schema.additionalProperties);

export const propertiesOf = (schema: Schema) => (isA("Node", schema) ? NODE_KEYS : (schema.properties ?? {}));

/** The forms that a value may be written in. A single value may stand for a list of one. */
export function alternativesOf(schema: Schema): Schema[] {
  if (isA("Node", schema))
    return [
      { type: "object", properties: NODE_KEYS },
      { type: "array", items: NODE },
    ];
  const item = itemOf(schema);
  return schema.anyOf?.flatMap(alternativesOf) ?? [schema, ...(item ? alternativesOf(item) : [])];
}

/** What the value under `key` may be, in a value that fits any of `schemas`. "declared" leaves out the author's names. */
export function childSchemas(schemas: Schema[], key: Key, only?: "declared"): Schema[] {
  const children = schemas.flatMap(alternativesOf).flatMap((schema) => {
    if (typeof key === "number") return itemOf(schema) ?? [];
    return own(schema.properties ?? {}, key) ?? (only ? undefined : memberOf(schema)) ?? [];
  });
  return [...new Set(children)];
}

/** The alternative of a union that fits `value`, or else its first. */
export function narrowed(schema: Schema, value: Json | undefined): Schema {
  if (!schema.anyOf) return schema;
  const fits = (option: Schema) => {
    if (option.properties) return isObject(value) && (option.required ?? []).some((key) => Object.hasOwn(value, key));
    return isA("Node", option) || option.type === (Array.isArray(value) ? "array" : typeof value);
  };
  return { description: schema.description, ...(schema.anyOf.find(fits) ?? schema.anyOf[0]) };
}

/** A value that holds nodes is shown in the outline. Any other value is a field of a form. */
export function holdsNodes(schema: Schema): boolean {
  const inner = [itemOf(schema), memberOf(schema), ...(schema.anyOf ?? []), ...Object.values(schema.properties ?? {})];
  return isA("Node", schema) || inner.some((part) => part !== undefined && holdsNodes(part));
}

export const hasMembers = (schema: Schema | undefined): boolean =>
  schema?.properties !== undefined || (schema?.anyOf?.some(hasMembers) ?? false);

/** The smallest value that fits a schema, as a starting point for editing. */
export function blankOf(schema: Schema): Json {
  if (schema.const !== undefined) return schema.const;
  if (schema.anyOf) return blankOf(schema.anyOf.find((option) => isA("Node", option)) ?? (schema.anyOf[0] as Schema));
  if (isA("Point", schema)) return [0, 0];
  if (isA("Node", schema) || schema.type === "array") return schema.prefixItems?.map(blankOf) ?? [];
  if (isA("TimeOfDay", schema)) return "12:00";
  // A rule needs `at` or `every`, which JSON Schema does not say.
  if (schema === WORLD.properties?.rules?.items) return { at: "12:00", do: [] };
  if (schema.type === "object") {
    // A choice gets its `do` at once, or it would be written on one line with all that is later put in it.
    const keys = [...(schema.required ?? []), ...(isA("Node", schema.properties?.do ?? {}) ? ["do"] : [])];
    return Object.fromEntries(keys.map((key) => [key, blankOf(schema.properties?.[key] ?? {})]));
  }
  if (schema.type === "boolean") return true;
  return schema.enum?.[0] ?? (schema.type === "string" ? "" : 1);
}

export function notationOf(schema: Schema): Notation {
  if (isA("Expression", schema)) return EXPRESSION;
  if (isA("Point", schema) || schema.prefixItems || schema.anyOf) return commaList(true);
  if (schema.type === "number" || schema.type === "integer") return NUMBER;
  if (schema.type === "string" || isA("TimeOfDay", schema)) return TEXT;
  return itemOf(schema) ? commaList(false) : DATA;
}

export function kindOf(node: Json | undefined): NodeKindName | undefined {
  if (Array.isArray(node)) return "sequence";
  return isObject(node) ? kindsNamedBy(Object.keys(node))[0] : undefined;
}

export const familyOf = (kind: string | undefined): NodeFamily => NODE_KINDS[kind as NodeKindName]?.family ?? "action";
