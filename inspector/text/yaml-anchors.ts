import { type Alias, type ParsedNode, visit } from "yaml";
import { type Keys, valueAt } from "./data.ts";
import { applySplices, type Splice } from "./lines.ts";
import { inline } from "./print.ts";
import { readText } from "./read-back.ts";
import { entriesAround, entryAt, rootOf } from "./yaml-entries.ts";

/**
 * Prepares for the value at `keys` to be overwritten. Each anchor inside the value passes to the first of its aliases
 * outside, so the other aliases keep their meaning. The value's own anchor passes on only if the value `isRemoved`.
 */
export function handOverAnchors(text: string, keys: Keys, isRemoved: boolean): string {
  const entry = entryAt(text, keys);
  if (!entry || !text.slice(entry.opened, entry.end).includes("&")) return text;
  const leaving = new Map<string, ParsedNode>();
  const splices: Splice[] = [];
  visit(rootOf(text), {
    Value(_, node) {
      const [start] = (node as ParsedNode).range;
      if (!node.anchor) return;
      if (start >= entry.start && start < entry.end && (isRemoved || node !== entry.node))
        leaving.set(node.anchor, node as ParsedNode);
      else leaving.delete(node.anchor);
    },
    Alias(_, alias) {
      const [from, to] = (alias as Alias.Parsed).range;
      const anchored = leaving.get(alias.source);
      if (!anchored || from < entry.end) return;
      leaving.delete(alias.source);
      const owner = entriesAround(text, anchored.range[0]).find((found) => found.entry.node === anchored);
      const value = (owner && valueAt(readText(text), owner.keys)) ?? null;
      splices.push({ from, to, insert: `&${alias.source} ${inline(value)}` });
    },
  });
  return applySplices(text, splices);
}
