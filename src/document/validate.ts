import type { z } from "zod";
import { Problems } from "../core/problems.ts";
import { INVALID, NestedTooDeep, ReadContext } from "./readers/reader.ts";
import { readerOf } from "./readers/reader-of.ts";

/** Checks a value against a schema, with the coercions of docs/files.md. Throws a `Refusal` that lists every error. */
export function validate<S extends z.ZodType>(schema: S, value: unknown, root = "", dayLength?: number): z.output<S> {
  const problems = new Problems();
  const checked = salvage(schema, value, problems, root, dayLength);
  problems.refuseIfAny();
  return checked as z.output<S>;
}

/**
 * Validates with error recovery: records the errors and returns a repaired value, so that later checks can run too.
 * A misspelt key is read as the nearest valid key, and a bad optional value is replaced by its default. A bad
 * required value or list item gets a placeholder, so indexes do not move. The result shares nothing with `value`.
 * With a `dayLength`, durations may be written as game time.
 */
export function salvage<S extends z.ZodType>(
  schema: S,
  value: unknown,
  problems: Problems,
  root = "",
  dayLength?: number,
): z.output<S> | undefined {
  try {
    const read = readerOf(schema).read(value, new ReadContext(problems, root, dayLength));
    return read === INVALID ? undefined : (read as z.output<S>);
  } catch (error) {
    if (error instanceof NestedTooDeep) return undefined;
    throw error;
  }
}
