import type { Json } from "../../schemas/common.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { readDocument } from "../../src/document/read.ts";
import { valueAt } from "./data.ts";
import { inline } from "./print.ts";

/** How a value is shown in a box, and parsed from what is typed there. `read` throws a `Refusal` on bad input. */
export interface Notation {
  print(value: Json): string;
  read(text: string): Json;
}

const POINT = /^-?\d*\.?\d+(?:\s*,\s*-?\d*\.?\d+)+$/;

/** Any value, as YAML on one line. A point needs no brackets. */
export const DATA: Notation = {
  print: inline,
  read(text) {
    if (POINT.test(text)) return text.split(",").map(Number);
    const isPlain = !/^[[{"']/.test(text);
    // Nobody types a comment into a box: "#f00" and "room #2" are text.
    if (isPlain && text.includes("#")) return text;
    try {
      return valueAt(readDocument(`value: ${text}`, "yaml") as Json, ["value"]) ?? null;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (isPlain) return text;
      throw new Refusal("unreadable", "Close every bracket and quote, and put commas between items.");
    }
  },
};

export const TEXT: Notation = {
  print: (value) => (typeof value === "string" ? value : inline(value)),
  read: (text) => text,
};

/** Quotes are part of an expression, so only numbers, booleans and lists are read as data. `10, 6` is a list. */
export const EXPRESSION: Notation = {
  print: (value) => (typeof value === "string" ? value : spaced(value)),
  read(text) {
    const items = splitAtCommas(text);
    if (items.length > 1) return items.map(EXPRESSION.read);
    try {
      return text.startsWith('"') ? text : JSON.parse(text);
    } catch {
      return text;
    }
  },
};

/** Splits at the commas that are outside all brackets and quotes. */
function splitAtCommas(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const [token] of text.matchAll(/'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|./gs)) {
    if ("([{".includes(token)) depth++;
    if (")]}".includes(token)) depth--;
    if (token === "," && depth === 0) items.push("");
    else items[items.length - 1] += token;
  }
  return items.map((item) => item.trim());
}

const spaced = (value: Json): string =>
  Array.isArray(value) ? `[${value.map(spaced).join(", ")}]` : JSON.stringify(value);

export const NUMBER: Notation = {
  print: TEXT.print,
  read(text) {
    if (!Number.isFinite(Number(text))) throw new Refusal("invalid", "Write a number, such as 0.5.");
    return Number(text);
  },
};

/** Items with commas between them, with or without brackets around them all. */
export const commaList = (mayBeOne: boolean): Notation => ({
  print: (value) => (Array.isArray(value) && !Array.isArray(value[0]) ? inline(value).slice(1, -1) : inline(value)),
  read(text) {
    const items = DATA.read(`[${text}]`) as Json[];
    const [first = null] = items;
    return items.length === 1 && (mayBeOne || Array.isArray(first)) ? first : items;
  },
});
