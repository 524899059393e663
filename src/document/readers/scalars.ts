import { z } from "zod";
import { unknownName } from "../../core/suggest.ts";
import { describeIssue, describeValue, oneOf } from "./messages.ts";
import { Fit, INVALID, type ReadContext, type Reader } from "./reader.ts";
import { lengthsOf, limitsOnlyLength } from "./rules.ts";

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** YAML 1.1 had all of these, and people still write them. */
const BOOLEAN_WORDS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));

function asNumber(value: unknown): number | undefined {
  const number = typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

function asBoolean(value: unknown): boolean | undefined {
  if (typeof value === "string") return BOOLEAN_WORDS.get(value.trim().toLowerCase());
  return typeof value === "boolean" ? value : undefined;
}

function asText(value: unknown): string | undefined {
  return typeof value === "string" || Number.isFinite(value) ? String(value) : undefined;
}

/** Checks a value with zod, and records zod's issues in plain words. */
export function checkWithZod(schema: z.core.$ZodType, value: unknown, context: ReadContext): unknown {
  const result = z.safeParse(schema, value);
  if (result.success) return result.data;
  for (const issue of result.error.issues) {
    context.error(describeIssue(issue, value), ...issue.path.filter((key) => typeof key !== "symbol"));
  }
  return INVALID;
}

function scalarReader<T>(
  schema: z.core.$ZodType,
  expected: string,
  convert: (value: unknown) => T | undefined,
  placeholder: T,
) {
  const { def } = schema._zod;
  const hasRules = "check" in def || Boolean(def.checks?.length);
  const reader: Reader = {
    expected: () => expected,
    placeholder: () => placeholder,
    fit(value) {
      const converted = convert(value);
      return converted === undefined ? Fit.none : converted === value ? Fit.exact : Fit.converted;
    },
    read(value, context) {
      const converted = convert(value);
      if (converted === undefined) return context.mismatch(reader, value);
      return hasRules ? checkWithZod(schema, converted, context) : converted;
    },
  };
  return reader;
}

export const numberReader = (schema: z.core.$ZodType) => scalarReader(schema, "a number", asNumber, 0);
export const booleanReader = (schema: z.core.$ZodType) => scalarReader(schema, "true or false", asBoolean, false);

export function textReader(schema: z.core.$ZodType): Reader {
  const reader = scalarReader(schema, "text", asText, "(missing)");
  const { min, max } = lengthsOf(schema);
  // Zod counts code points, which may be two UTF-16 units each, so only this many units are sure to make `min`.
  const safeLength = limitsOnlyLength(schema) ? 2 * min - 1 : Number.POSITIVE_INFINITY;
  return {
    ...reader,
    read(value, context) {
      // Every command has names, and zod takes many times longer to check their length.
      if (typeof value === "string" && value.length >= safeLength && value.length <= max) return value;
      // Ids from other services often have 18 digits, which a number cannot hold.
      return Number.isInteger(value) && !Number.isSafeInteger(value)
        ? context.error("a number this long loses its last digits; put it in quotes")
        : reader.read(value, context);
    },
  };
}

const normaliseChoice = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");

/** An enum or a literal. If the schema has a custom error message, that message is shown as the fix. */
export function choiceReader(schema: z.core.$ZodType, choices: readonly unknown[]): Reader {
  const names = choices.filter((choice) => typeof choice === "string");
  const byLooseName = new Map(names.map((name) => [normaliseChoice(name), name]));
  const expected = () => oneOf(choices.map((choice) => JSON.stringify(choice)));

  function choose(value: unknown): unknown {
    if (choices.includes(value)) return value;
    if (typeof value !== "string") return undefined;
    return (
      byLooseName.get(normaliseChoice(value)) ??
      choices.find((choice) => choice === (asNumber(value) ?? asBoolean(value)))
    );
  }

  const reader: Reader = {
    expected,
    placeholder: () => choices[0],
    fit: (value) => (choices.includes(value) ? Fit.exact : choose(value) === undefined ? Fit.none : Fit.converted),
    read(value, context) {
      const chosen = choose(value);
      if (chosen !== undefined) return chosen;
      if (schema._zod.def.error) {
        return context.error(
          `found ${describeValue(value)}, but ${z.safeParse(schema, value).error?.issues[0]?.message}`,
        );
      }
      if (typeof value === "string" && names.length > 1) return context.error(unknownName("choice", value, names));
      return context.mismatch(reader, value);
    },
  };
  return reader;
}
