import type { z } from "zod";
import { quote } from "../../core/suggest.ts";
import { isPlainObject } from "../plain-object.ts";

const MEMBERS_SHOWN = 4;

/** Describes a value briefly, for an error message. */
export function describeValue(value: unknown): string {
  if (value === undefined) return "nothing";
  if (value === null) return "an empty value (null)";
  if (Array.isArray(value)) return `the list [${firstFew(value, brief)}]`;
  if (!isPlainObject(value)) return brief(value);
  return `the object {${firstFew(Object.keys(value), (key) => `${quote(key)}: ${brief(value[key])}`)}}`;
}

function brief(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return "[…]";
  if (isPlainObject(value)) return "{…}";
  if (value === null || value === undefined || typeof value === "number" || typeof value === "boolean")
    return `${value}`;
  return `a JavaScript ${Object.prototype.toString.call(value).slice("[object ".length, -1)}`;
}

function firstFew<T>(items: T[], show: (item: T) => string): string {
  return items.slice(0, MEMBERS_SHOWN).map(show).join(", ") + (items.length > MEMBERS_SHOWN ? ", …" : "");
}

/** "a, b or c" */
export function oneOf(choices: string[]): string {
  const distinct = [...new Set(choices)];
  return distinct.length > 1 ? `${distinct.slice(0, -1).join(", ")} or ${distinct.at(-1)}` : distinct.join("");
}

/** Plain words for a rule that a value of the right type breaks. */
export function describeIssue(issue: z.core.$ZodIssue, value: unknown): string {
  if (issue.code === "too_small") {
    const bound = `${issue.inclusive === false ? "more than" : "at least"} ${issue.minimum}`;
    return outOfBounds(value, bound, "small", "short");
  }
  if (issue.code === "too_big") {
    const bound = `${issue.inclusive === false ? "less than" : "at most"} ${issue.maximum}`;
    return outOfBounds(value, bound, "large", "long");
  }
  if (issue.code === "invalid_type" && issue.expected === "int") return `expected a whole number, but found ${value}`;
  if (issue.code === "invalid_format" && issue.format === "url") {
    return `expected a URL such as "https://example.com/hook", but found ${describeValue(value)}`;
  }
  return `${describeValue(value)} is not allowed: ${issue.message}`;
}

function outOfBounds(value: unknown, bound: string, size: string, length: string): string {
  if (typeof value === "string") return `${quote(value)} is too ${length}; its length must be ${bound}`;
  if (Array.isArray(value)) return `this list of ${value.length} is too ${length}; its length must be ${bound}`;
  return `${describeValue(value)} is too ${size}; it must be ${bound}`;
}
