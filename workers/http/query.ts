import { z } from "zod";
import { own } from "../../src/core/value.ts";
import { validate } from "../../src/document/validate.ts";

/** A bare `?force` is true. */
const FLAGS = { "": true, 1: true, true: true, 0: false, false: false };

/** Converts query strings to the schema's types. A value that cannot be converted is left for the schema to refuse. */
export function readQuery<Query extends z.ZodObject>(schema: Query, query: Record<string, string>): z.output<Query> {
  const entries = Object.entries(query).map(([name, text]) => [name, valueFor(schema.shape[name], text)]);
  return validate(schema, Object.fromEntries(entries.filter(([, value]) => value !== undefined)));
}

function valueFor(field: unknown, text: string): unknown {
  const type = field instanceof z.ZodOptional ? field.unwrap() : field;
  if (type instanceof z.ZodBoolean) return own(FLAGS, text) ?? text;
  if (text === "") return undefined;
  return type instanceof z.ZodTuple ? text.split(",").map((part) => part.trim()) : text;
}
