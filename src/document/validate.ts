import type { z } from "zod";
import { Problems } from "../core/problems.ts";
import { readerOf } from "./readers/reader-of.ts";
import { NestedTooDeep, Reading, UNUSABLE } from "./readers/reading.ts";

/** Checks a value as people write it against a schema. Throws a `Refusal` with every error, each under `root`. */
export function validate<S extends z.ZodType>(schema: S, value: unknown, root = ""): z.output<S> {
  const problems = new Problems();
  const checked = salvage(schema, value, problems, root);
  problems.refuseIfAny();
  return checked as z.output<S>;
}

/**
 * Records a value's errors and returns what can be made of it, so that later checks can add theirs to the same answer.
 * A misspelt key is read as the key that it is nearest to, and a bad optional value gives way to its default. A bad
 * required value or list item gets a stand-in, so indexes do not move. The result shares nothing with `value`.
 */
export function salvage<S extends z.ZodType>(
  schema: S,
  value: unknown,
  problems: Problems,
  root = "",
): z.output<S> | undefined {
  try {
    const read = readerOf(schema).read(value, new Reading(problems, root));
    return read === UNUSABLE ? undefined : (read as z.output<S>);
  } catch (error) {
    if (error instanceof NestedTooDeep) return undefined;
    throw error;
  }
}
