import { applyEdits, findNodeAtLocation, modify, parseTree } from "jsonc-parser";
import type { Json } from "../../schemas/common.ts";
import type { Keys } from "./data.ts";
import { splice } from "./lines.ts";

const nodeAt = (text: string, keys: Keys) => {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, [...keys]);
};

function change(text: string, keys: Keys, value: Json | undefined, isArrayInsertion = false): string | undefined {
  const parentType = typeof keys.at(-1) === "number" ? "array" : "object";
  if (keys.length > 0 && nodeAt(text, keys.slice(0, -1))?.type !== parentType) return undefined;
  const [, indent = "  "] = /\n([ \t]+)/.exec(text) ?? [];
  const formattingOptions = { insertSpaces: !indent.includes("\t"), tabSize: indent.length };
  return applyEdits(text, modify(text, [...keys], value, { isArrayInsertion, formattingOptions }));
}

export const set = (text: string, keys: Keys, value: Json) => change(text, keys, value);

export const insert = (text: string, keys: Keys, value: Json) => change(text, keys, value, true);

export const remove = (text: string, keys: Keys) => change(text, keys, undefined);

export function rename(text: string, keys: Keys, name: string): string | undefined {
  const key = nodeAt(text, keys)?.parent?.children?.[0];
  return key && splice(text, key.offset, key.offset + key.length, JSON.stringify(name));
}
