// Each edit rewrites as few characters as it can. The `yaml` package can print a whole document with its comments,
// but it would respace every line, and a designer who changes one weight expects a diff of one line.
// A function here gives undefined when the text is not of a shape that it can edit.
import { isCollection, isScalar } from "yaml";
import type { Json } from "../../schemas/common.ts";
import { startWithComments } from "./comments.ts";
import type { Keys } from "./data.ts";
import { columnOf, lineEnd, opensLine, splice } from "./lines.ts";
import { afterColon, afterDash, block, fitsInline, inline, newLine, printKey } from "./print.ts";
import { type Collection, collectionAt, type Entry, endOf, rootOf } from "./yaml-entries.ts";

function find(text: string, keys: Keys) {
  const parent = collectionAt(text, keys.slice(0, -1));
  const index = parent?.entries.findIndex((entry) => entry.key === keys.at(-1)) ?? -1;
  return { parent, index, entry: parent?.entries[index] };
}

export function set(text: string, keys: Keys, value: Json): string | undefined {
  const key = keys.at(-1);
  if (key === undefined) {
    const root = rootOf(text);
    return splice(text, root?.range[0] ?? 0, endOf(text, root) ?? 0, block(value));
  }
  const { parent, entry } = find(text, keys);
  if (parent && entry) return replace(text, parent, entry, value);
  const last = parent?.entries.at(-1);
  if (!parent || !last || parent.isList || typeof key !== "string") return undefined;
  if (parent.isFlow) return splice(text, last.end, last.end, `${comma(text, last)}${printKey(key)}: ${inline(value)}`);
  return appendLine(text, last, block({ [key]: value }, columnOf(text, last.start)));
}

function replace(text: string, parent: Collection, { key, start, opened, end, node }: Entry, value: Json): string {
  const column = columnOf(text, start);
  const isBlock = isCollection(node) && !node.flow;
  if (node && end > opened && !isBlock && (parent.isFlow || fitsInline(value, columnOf(text, node.range[0])))) {
    const keepsQuotes = isScalar(node) && node.type === "QUOTE_DOUBLE" && typeof value === "string";
    return splice(text, node.range[0], end, keepsQuotes ? JSON.stringify(value) : inline(value));
  }
  if (parent.isFlow) return splice(text, opened, end, ` ${inline(value)}`);
  const written = typeof key === "number" ? afterDash(value, column) : afterColon(value, column, key);
  return splice(text, opened, end, node?.anchor ? ` &${node.anchor} ${inline(value)}` : written);
}

export function insert(text: string, keys: Keys, value: Json): string | undefined {
  const { parent, entry: next } = find(text, keys);
  const last = parent?.entries.at(-1);
  if (!parent?.isList || !last) return undefined;
  if (parent.isFlow) {
    if (next) return splice(text, next.start, next.start, inline(value) + comma(text, next));
    return splice(text, last.end, last.end, comma(text, last) + inline(value));
  }
  const column = columnOf(text, last.start);
  const item = block([value], column);
  if (!next) return appendLine(text, last, item);
  const start = opensLine(text, next.start) ? startWithComments(text, next.start) + column : next.start;
  return splice(text, start, start, item + newLine(column));
}

export function remove(text: string, keys: Keys): string | undefined {
  const { parent, index, entry } = find(text, keys);
  if (!parent || !entry || parent.entries.length === 1) return undefined;
  const [previous, next] = [parent.entries[index - 1], parent.entries[index + 1]];
  if (!parent.isFlow && opensLine(text, entry.start)) {
    return splice(text, startWithComments(text, entry.start), lineEnd(text, entry.end) + 1);
  }
  return next ? splice(text, entry.start, next.start) : previous && splice(text, previous.end, entry.end);
}

export function rename(text: string, keys: Keys, name: string): string | undefined {
  const { entry } = find(text, keys);
  return entry && splice(text, entry.start, entry.keyEnd, printKey(name));
}

/** An entry's value as it is written after the dash or colon, less the entry's indent. Undefined between brackets. */
export function sourceOf(text: string, keys: Keys): string | undefined {
  const { parent, entry } = find(text, keys);
  if (!entry || parent?.isFlow) return undefined;
  return text.slice(entry.opened, entry.end).replace(new RegExp(`\n {0,${columnOf(text, entry.start)}}`, "g"), "\n");
}

/** Replaces an entry's value with what `sourceOf` gave. */
export function paste(text: string, keys: Keys, source: string): string | undefined {
  const { parent, entry } = find(text, keys);
  if (!entry || parent?.isFlow) return undefined;
  return splice(text, entry.opened, entry.end, source.replace(/\n(?=.)/g, newLine(columnOf(text, entry.start))));
}

/** Rewrites a list or object in brackets with an entry to a line. Comments between its entries are dropped. */
export function unfold(text: string, keys: Keys): string | undefined {
  const collection = collectionAt(text, keys);
  const { entry } = find(text, keys);
  if (!collection || !entry) return undefined;
  const indent = newLine(columnOf(text, entry.start) + 2);
  const lines = collection.entries.map(({ start, keyEnd, opened, end }) => {
    const value = text.slice(opened, end).trim().replace(/\n */g, `${indent}  `);
    return `${collection.isList ? "-" : `${text.slice(start, keyEnd)}:`} ${value}`;
  });
  const before = text.slice(entry.opened, collection.start).trimEnd();
  const opening = typeof entry.key === "number" && before === "" ? " " : before + indent;
  return splice(text, entry.opened, entry.end, opening + lines.join(indent));
}

const comma = (text: string, beside: Entry) =>
  opensLine(text, beside.start) ? `,${newLine(columnOf(text, beside.start))}` : ", ";

function appendLine(text: string, last: Entry, line: string): string {
  const end = lineEnd(text, last.end);
  return splice(text, end, end, newLine(columnOf(text, last.start)) + line);
}
