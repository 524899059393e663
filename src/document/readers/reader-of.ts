import { z } from "zod";
import { Point } from "../../../schemas/common.ts";
import { dataReader } from "./data.ts";
import { listReader, tupleReader } from "./lists.ts";
import { type Field, ObjectReader, recordReader } from "./objects.ts";
import { Fit, type Reader, UNUSABLE } from "./reading.ts";
import { booleanReader, choiceReader, judge, numberReader, textReader } from "./scalars.ts";
import { unionReader } from "./union.ts";

type Schema = z.core.$ZodType;

const definitionOf = (schema: Schema) => (schema as z.core.$ZodTypes)._zod.def;

const isText = (schema: Schema) => definitionOf(schema).type === "string";

function longest(list: Schema): number {
  const rules = definitionOf(list).checks?.map((check) => (check as z.core.$ZodChecks)._zod.def) ?? [];
  return rules.find((rule) => rule.check === "max_length")?.maximum ?? Infinity;
}

const readers = new WeakMap<Schema, Reader>();

/**
 * The reader of a schema, built once. Readers walk lists, objects and unions themselves, because zod gives up a whole
 * value for one error in it. Every rule (a bound, a format, a refinement) is still zod's to judge.
 */
export function readerOf(schema: Schema): Reader {
  let reader = readers.get(schema);
  if (!reader) {
    // A schema that contains itself meets this stand-in while its reader is being built.
    readers.set(
      schema,
      deferred(() => readerOf(schema)),
    );
    reader = build(schema);
    readers.set(schema, reader);
  }
  return reader;
}

function build(schema: Schema): Reader {
  const def = definitionOf(schema);
  switch (def.type) {
    case "string":
      return textReader(schema);
    case "number":
      return numberReader(schema);
    case "boolean":
      return booleanReader(schema);
    case "enum":
      return choiceReader(schema, Object.values(def.entries));
    case "literal":
      return choiceReader(schema, def.values);
    case "unknown":
      return withRules(schema, dataReader);
    case "array":
      return withRules(schema, listReader(readerOf(def.element), isText(def.element), longest(schema)));
    case "tuple":
      return withRules(schema, tupleReader(def.items.map(readerOf), def === Point.def ? ["x", "y"] : undefined));
    case "record":
      return withRules(schema, recordReader(readerOf(def.keyType), readerOf(def.valueType)));
    case "object":
      return withRules(schema, new ObjectReader(Object.entries(def.shape).map(fieldOf), othersOf(def.catchall)));
    case "union":
      return withRules(schema, unionReader(def.options.map(readerOf)));
    case "lazy":
      return withRules(schema, readerOf(def.getter()));
    case "nullable":
      return withRules(schema, unionReader([readerOf(def.innerType), choiceReader(schema, [null])]));
    case "optional":
    case "default":
    case "prefault":
      return withRules(schema, orAbsent(readerOf(def.innerType), whenAbsent(schema)));
    default:
      return untidiedReader(schema);
  }
}

function fieldOf([key, schema]: [string, Schema]): Field {
  return {
    key,
    reader: readerOf(schema),
    whenAbsent: whenAbsent(schema),
    isTag: definitionOf(schema).type === "literal",
  };
}

const nothing = () => undefined;

function whenAbsent(schema: Schema): Field["whenAbsent"] {
  const def = definitionOf(schema);
  if (def.type === "optional") return whenAbsent(def.innerType) ?? nothing;
  if (def.type === "default") return () => def.defaultValue;
  if (def.type === "prefault") return (reading) => readerOf(def.innerType).read(def.defaultValue, reading);
  return schema._zod.optin === "optional" ? (reading) => judge(schema, undefined, reading) : undefined;
}

function othersOf(catchall: Schema | undefined) {
  if (!catchall) return "drop";
  return definitionOf(catchall).type === "never" ? "refuse" : readerOf(catchall);
}

function deferred(reader: () => Reader): Reader {
  return {
    expected: () => reader().expected(),
    standIn: () => reader().standIn(),
    fit: (value, mayWrap) => reader().fit(value, mayWrap),
    read: (value, reading) => reader().read(value, reading),
    get empty() {
      return reader().empty;
    },
  };
}

function readingWith(reader: Reader, read: Reader["read"]): Reader {
  return Object.assign(
    deferred(() => reader),
    { read },
  );
}

function orAbsent(reader: Reader, absent: Field["whenAbsent"]): Reader {
  return readingWith(reader, (value, reading) =>
    value === undefined ? absent?.(reading) : reader.read(value, reading),
  );
}

/** Adds the schema's own rules, such as the greatest length of a list. */
function withRules(schema: Schema, reader: Reader): Reader {
  const { checks } = definitionOf(schema);
  if (!checks?.length) return reader;
  const rules = z.unknown().check(...(checks as z.core.$ZodCheck<unknown>[]));
  return readingWith(reader, (value, reading) => {
    const read = reader.read(value, reading);
    return read === UNUSABLE ? read : judge(rules, read, reading);
  });
}

/** Any other kind of schema is left wholly to zod. */
function untidiedReader(schema: Schema): Reader {
  return {
    expected: () => "a valid value",
    standIn: () => null,
    fit: (value) => (z.safeParse(schema, value).success ? Fit.exact : Fit.none),
    read: (value, reading) => judge(schema, value, reading),
  };
}
