import type { Json } from "../../schemas/common.ts";
import generated from "../../schemas/generated/world.schema.json" with { type: "json" };
import { kindsNamedBy, NODE_KINDS, type NodeFamily, type NodeKindName } from "../../schemas/node-kinds.ts";
import { isObject } from "../../src/core/value.ts";
import { commaList, DATA, EXPRESSION, type Notation, NUMBER, TEXT } from "../text/notation.ts";

/** As much of JSON Schema as the world's uses. */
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

export const NODE: Schema = { $ref: "#/$defs/Node" };
export const NODE_KEYS = definition("Node").anyOf?.[0]?.properties ?? {};

export const isA = (name: "Node" | "Expression" | "Point" | "TimeOfDay", schema: Schema) =>
  schema.$ref === `#/$defs/${name}`;

const schemaIn = (member: Schema | boolean | undefined) => (typeof member === "object" ? member : undefined);

export const itemOf = (schema: Schema) => schemaIn(schema.items);

/** The schema of each value of an object whose keys are the author's own names. */
export const memberOf = (schema: Schema) => schemaIn(schema.additionalProperties);

export const propertiesOf = (schema: Schema) => (isA("Node", schema) ? NODE_KEYS : (schema.properties ?? {}));

/** Of a union, the alternative that a value is written in. */
export function narrowed(schema: Schema, value: Json | undefined): Schema {
  if (!schema.anyOf) return schema;
  const fits = (option: Schema) => {
    if (option.properties) return isObject(value) && (option.required ?? []).some((key) => Object.hasOwn(value, key));
    return isA("Node", option) || option.type === (Array.isArray(value) ? "array" : typeof value);
  };
  return { description: schema.description, ...(schema.anyOf.find(fits) ?? schema.anyOf[0]) };
}

/** What holds nodes is shown in the outline; everything else is a field of a form. */
export function holdsNodes(schema: Schema): boolean {
  const inner = [itemOf(schema), memberOf(schema), ...(schema.anyOf ?? []), ...Object.values(schema.properties ?? {})];
  return isA("Node", schema) || inner.some((part) => part !== undefined && holdsNodes(part));
}

/** The least that fits a schema, to start editing from. */
export function blankOf(schema: Schema): Json {
  if (schema.const !== undefined) return schema.const;
  if (schema.anyOf) return blankOf(schema.anyOf.find((option) => isA("Node", option)) ?? (schema.anyOf[0] as Schema));
  if (isA("Node", schema) || schema.type === "array") return schema.prefixItems?.map(blankOf) ?? [];
  if (isA("Point", schema)) return [0, 0];
  if (isA("TimeOfDay", schema)) return "12:00";
  if (schema.type === "object") {
    return Object.fromEntries((schema.required ?? []).map((key) => [key, blankOf(schema.properties?.[key] ?? {})]));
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
