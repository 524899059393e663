import type { z } from "zod";

const rulesOf = ({ _zod: { def } }: z.core.$ZodType) =>
  def.checks?.map((check) => (check as z.core.$ZodChecks)._zod.def) ?? [];

/** The least and the greatest length that a schema of text or of a list allows. */
export function lengthsOf(schema: z.core.$ZodType): { min: number; max: number } {
  const rules = rulesOf(schema);
  return {
    min: Math.max(0, ...rules.flatMap((rule) => (rule.check === "min_length" ? rule.minimum : []))),
    max: Math.min(...rules.flatMap((rule) => (rule.check === "max_length" ? rule.maximum : []))),
  };
}

/** Whether a schema has no format and no rule but those of `lengthsOf`. */
export const limitsOnlyLength = (schema: z.core.$ZodType): boolean =>
  !("check" in schema._zod.def) &&
  rulesOf(schema).every(({ check }) => check === "min_length" || check === "max_length");
