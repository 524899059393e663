import { z } from "zod";
import { GAME_TIME, Point, PointOnMap } from "../../../schemas/common.ts";
import { dataReader } from "./data.ts";
import { durationReader } from "./duration.ts";
import { listReader, tupleReader } from "./lists.ts";
import { type Field, ObjectReader, recordReader, STAYS_ABSENT } from "./objects.ts";
import { Fit, INVALID, type Reader } from "./reader.ts";
import { lengthsOf } from "./rules.ts";
import { booleanReader, checkWithZod, choiceReader, numberReader, textReader } from "./scalars.ts";
import { unionReader } from "./union.ts";

type Schema = z.core.$ZodType;

const definitionOf = (schema: Schema) => (schema as z.core.$ZodTypes)._zod.def;

const isText = (schema: Schema) => definitionOf(schema).type === "string";

const readers = new WeakMap<Schema, Reader>();

/**
 * The reader of a schema, built once. Readers walk lists, objects and unions themselves, because zod discards a whole
 * value for one error in it. Zod still checks every rule: bounds, formats and refinements.
 */
export function readerOf(schema: Schema): Reader {
  let reader = readers.get(schema);
  if (!reader) {
    // A recursive schema gets this lazy reader while its real reader is being built.
    readers.set(
      schema,
      lazy(() => readerOf(schema)),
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
      return withRules(schema, listReader(readerOf(def.element), isText(def.element), lengthsOf(schema).max));
    case "tuple": {
      const items = def.items.map((item) => (item instanceof z.ZodOptional ? item.unwrap() : item));
      const least = def.items.filter((item) => !(item instanceof z.ZodOptional)).length;
      const reader = tupleReader(items.map(readerOf), least, def === Point.def ? ["x", "y"] : undefined);
      // Authors seldom write a point with its map, so messages offer the plain one.
      return withRules(schema, def === PointOnMap.def ? { ...reader, expected: readerOf(Point).expected } : reader);
    }
    case "record":
      return withRules(schema, recordReader(readerOf(def.keyType), readerOf(def.valueType)));
    case "object":
      return withRules(schema, new ObjectReader(Object.entries(def.shape).map(fieldOf), othersOf(def.catchall)));
    case "union": {
      const [first, second] = def.options as [Schema, Schema];
      if (second === GAME_TIME.asSeconds) return durationReader(readerOf(first), "seconds");
      if (second === GAME_TIME.asMinutes) return durationReader(readerOf(first), "game minutes");
      return withRules(schema, unionReader(def.options.map(readerOf)));
    }
    case "lazy":
      return withRules(schema, readerOf(def.getter()));
    case "nullable":
      return withRules(schema, unionReader([readerOf(def.innerType), choiceReader(schema, [null])]));
    case "optional":
    case "default":
    case "prefault":
      return withRules(schema, orAbsent(readerOf(def.innerType), whenAbsent(schema)));
    default:
      return zodReader(schema);
  }
}

function fieldOf([key, schema]: [string, Schema]): Field {
  return {
    key,
    reader: readerOf(schema),
    whenAbsent: whenAbsent(schema),
    isDiscriminator: definitionOf(schema).type === "literal",
  };
}

function whenAbsent(schema: Schema): Field["whenAbsent"] {
  const def = definitionOf(schema);
  if (def.type === "optional") return whenAbsent(def.innerType) ?? STAYS_ABSENT;
  if (def.type === "default") return () => def.defaultValue;
  if (def.type === "prefault") return (context) => readerOf(def.innerType).read(def.defaultValue, context);
  return schema._zod.optin === "optional" ? (context) => checkWithZod(schema, undefined, context) : undefined;
}

function othersOf(catchall: Schema | undefined) {
  if (!catchall) return "drop";
  return definitionOf(catchall).type === "never" ? "refuse" : readerOf(catchall);
}

function lazy(reader: () => Reader): Reader {
  return {
    expected: () => reader().expected(),
    placeholder: () => reader().placeholder(),
    fit: (value, mayWrap) => reader().fit(value, mayWrap),
    read: (value, context) => reader().read(value, context),
    get empty() {
      return reader().empty;
    },
  };
}

function withRead(reader: Reader, read: Reader["read"]): Reader {
  return Object.assign(
    lazy(() => reader),
    { read },
  );
}

function orAbsent(reader: Reader, absent: Field["whenAbsent"]): Reader {
  return withRead(reader, (value, context) => (value === undefined ? absent?.(context) : reader.read(value, context)));
}

/** Adds the schema's own rules, such as the greatest length of a list. */
function withRules(schema: Schema, reader: Reader): Reader {
  const { checks } = definitionOf(schema);
  if (!checks?.length) return reader;
  const rules = z.unknown().check(...(checks as z.core.$ZodCheck<unknown>[]));
  return withRead(reader, (value, context) => {
    const read = reader.read(value, context);
    return read === INVALID ? read : checkWithZod(rules, read, context);
  });
}

/** Any other kind of schema is left wholly to zod. */
function zodReader(schema: Schema): Reader {
  return {
    expected: () => "a valid value",
    placeholder: () => null,
    fit: (value) => (z.safeParse(schema, value).success ? Fit.exact : Fit.none),
    read: (value, context) => checkWithZod(schema, value, context),
  };
}
