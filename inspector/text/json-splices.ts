import { applyEdits, findNodeAtLocation, modify, type Node, parseTree, visit } from "jsonc-parser";
import type { Json } from "../../schemas/common.ts";
import type { Keys } from "./data.ts";
import { applySplices, splice } from "./lines.ts";

let latest: { text: string; root: Node | undefined } | undefined;

/** The latest tree is cached, since a rename looks up every use in the same text. */
function nodeAt(text: string, keys: Keys): Node | undefined {
  if (latest?.text !== text) latest = { text, root: parseTree(text, [], { allowTrailingComma: true }) };
  return latest.root && findNodeAtLocation(latest.root, [...keys]);
}

function change(text: string, keys: Keys, value: Json | undefined, isArrayInsertion = false): string | undefined {
  const parentType = typeof keys.at(-1) === "number" ? "array" : "object";
  if (keys.length > 0 && nodeAt(text, keys.slice(0, -1))?.type !== parentType) return undefined;
  const [, indent = "  "] = /\n([ \t]+)/.exec(text) ?? [];
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, [...keys], value, { isArrayInsertion, formattingOptions }));
}

export function set(text: string, keys: Keys, value: Json): string | undefined {
  const node = typeof value === "object" ? undefined : nodeAt(text, keys);
  // `modify` would parse the text again, and lay out the whole line anew.
  return node ? splice(text, node.offset, node.offset + node.length, JSON.stringify(value)) : change(text, keys, value);
}

export const insert = (text: string, keys: Keys, value: Json) => change(text, keys, value, true);

export const remove = (text: string, keys: Keys) => change(text, keys, undefined);

export function rename(text: string, keys: Keys, name: string): string | undefined {
  const key = nodeAt(text, keys)?.parent?.children?.[0];
  return key && splice(text, key.offset, key.offset + key.length, JSON.stringify(name));
}

export function commentsOf(text: string): { text: string; offset: number }[] {
  const comments: ReturnType<typeof commentsOf> = [];
  visit(text, { onComment: (offset, length) => comments.push({ text: text.slice(offset, offset + length), offset }) });
  return comments;
}

/** Spaces stand in for the comments, so that every offset is kept. */
export const withoutComments = (text: string) =>
  applySplices(
    text,
    commentsOf(text).map(({ text: comment, offset }) => ({
      from: offset,
      to: offset + comment.length,
      insert: " ".repeat(comment.length),
    })),
  );
