import type { Json } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";

const WIDTH = 100;

const PLAIN = /^[\p{L}_](?:[\p{L}\p{N}_.<>=+*/%()!&|' -]*[\p{L}\p{N}_)'])?$/u;
const NOT_TEXT = /^(?:true|false|null|yes|no|on|off)$/i;

const printText = (text: string) => (PLAIN.test(text) && !NOT_TEXT.test(text) ? text : JSON.stringify(text));

/** A key is read as written, so `on` needs no quotes there. */
export const printKey = (key: string) => (PLAIN.test(key) ? key : JSON.stringify(key));

/** YAML on one line. */
export function inline(value: Json): string {
  if (typeof value === "string") return printText(value);
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const pairs = Object.entries(value).map(([key, inner]) => `${printKey(key)}: ${inline(inner)}`);
  return pairs.length > 0 ? `{ ${pairs.join(", ")} }` : "{}";
}

const isFilled = (value: Json) => typeof value === "object" && value !== null && Object.keys(value).length > 0;

/** Later edits add to objects and empty lists, so a value that contains one is not printed on a single line. */
const hasRoomToGrow = (value: Json): boolean =>
  isObject(value) || (Array.isArray(value) && (value.length === 0 || value.some(hasRoomToGrow)));

/** A list of numbers, such as a layer of tiles, stays on one line however long it is. */
const isNumbers = (value: Json) => Array.isArray(value) && value.every((item) => typeof item === "number");

export const fitsInline = (value: Json, column: number) =>
  !isFilled(value) ||
  isNumbers(value) ||
  (!Object.values(value as object).some(hasRoomToGrow) && column + inline(value).length <= WIDTH);

/** YAML with an entry to a line. It starts at `column`, so its first line has no indent of its own. */
export function block(value: Json, column = 0): string {
  if (!isFilled(value)) return inline(value);
  const lines = Array.isArray(value)
    ? value.map((item) => `-${afterDash(item, column)}`)
    : Object.entries(value as object).map(([key, inner]) => `${printKey(key)}:${afterColon(inner, column, key)}`);
  return lines.join(newLine(column));
}

export const newLine = (column: number) => `\n${" ".repeat(column)}`;

export const afterDash = (value: Json, column: number) =>
  ` ${fitsInline(value, column + 2) ? inline(value) : block(value, column + 2)}`;

export function afterColon(value: Json, column: number, key: string): string {
  // A section of the world, such as `lines`, would soon outgrow one line.
  const isSection = column === 0 && isObject(value) && isFilled(value);
  if (!isSection && fitsInline(value, column + key.length + 2)) return ` ${inline(value)}`;
  return newLine(column + 2) + block(value, column + 2);
}

/** Like `inline`, but strings have no quotes. For display only. */
export function plain(value: Json | undefined): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return `[${value.map(plain).join(", ")}]`;
  if (!isObject(value) || !isFilled(value)) return inline(value ?? null);
  const pairs = Object.entries(value).map(([key, inner]) => `${key}: ${plain(inner)}`);
  return `{ ${pairs.join(", ")} }`;
}
