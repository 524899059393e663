import { type CST, isMap, isScalar, isSeq, type ParsedNode, parseDocument } from "yaml";
import { formatOf } from "../../src/document/text.ts";
import type { Key, Keys } from "./data.ts";
import { withoutComments } from "./json-splices.ts";

/** A list's item or an object's member, as it stands in the text. */
export interface Entry {
  key: Key;
  /** The offset of the entry's dash or key. */
  start: number;
  keyEnd: number;
  /** The offset just after the dash or colon. */
  opened: number;
  /** The offset of the value's end, before any comment. */
  end: number;
  node: ParsedNode | null;
}

export interface Collection {
  isList: boolean;
  /** Written with brackets. */
  isFlow: boolean;
  start: number;
  entries: Entry[];
}

let last: { text: string; root: ParsedNode | null } | undefined;

/** The latest syntax tree is cached, since one edit makes several lookups in the same text. */
export function rootOf(text: string): ParsedNode | null {
  if (last?.text !== text) {
    // JSON without comments is YAML.
    const yaml = formatOf(text) === "json" ? withoutComments(text) : text;
    last = { text, root: parseDocument(yaml, { keepSourceTokens: true, uniqueKeys: false }).contents };
  }
  return last.root;
}

/** The list or object at `keys`. Undefined if it comes from an alias or a merge key. */
export function collectionAt(text: string, keys: Keys): Collection | undefined {
  let collection = collectionOf(text, rootOf(text));
  for (const key of keys) collection = collectionOf(text, collection?.entries.find((e) => e.key === key)?.node);
  return collection;
}

const collections = new WeakMap<ParsedNode, Collection | undefined>();

function collectionOf(text: string, node: ParsedNode | null | undefined): Collection | undefined {
  if (node && !collections.has(node)) collections.set(node, readCollection(text, node));
  return node ? collections.get(node) : undefined;
}

function readCollection(text: string, node: ParsedNode): Collection | undefined {
  const entry = (key: Key, start: number, keyEnd: number, opened: number, value: ParsedNode | null): Entry => ({
    key,
    start,
    keyEnd,
    opened,
    node: value,
    get end() {
      return endOf(text, value) ?? opened;
    },
  });

  if (isSeq(node)) {
    const tokens = node.srcToken?.type === "block-seq" ? node.srcToken.items : [];
    const entries = node.items.map((item, index) => {
      const dash = offsetOf(tokens[index]?.start, "seq-item-ind");
      const start = dash ?? item.range[0];
      return entry(index, start, start, dash === undefined ? start : dash + 1, item);
    });
    return { isList: true, isFlow: node.flow === true, start: node.range[0], entries };
  }
  if (!isMap(node)) return undefined;
  const entries = node.items.map(({ key, value, srcToken }) => {
    const colon = offsetOf(srcToken?.sep, "map-value-ind") ?? key.range[1] - 1;
    return entry(isScalar(key) ? key.source : "", key.range[0], key.range[1], colon + 1, value);
  });
  return { isList: false, isFlow: node.flow === true, start: node.range[0], entries };
}

const offsetOf = (tokens: CST.SourceToken[] | undefined, type: CST.SourceToken["type"]) =>
  tokens?.find((token) => token.type === type)?.offset;

/** The offset of a value's end. Undefined for a value that is left empty. */
export function endOf(text: string, node: ParsedNode | null): number | undefined {
  if (!node || node.range[0] === node.range[1]) return undefined;
  if ((isMap(node) || isSeq(node)) && !node.flow) return collectionOf(text, node)?.entries.at(-1)?.end;
  return node.range[0] + text.slice(node.range[0], node.range[1]).trimEnd().length;
}

export const entryAt = (text: string, keys: Keys) =>
  collectionAt(text, keys.slice(0, -1))?.entries.find((entry) => entry.key === keys.at(-1));

/** An entry with its place in the document. */
export interface FoundEntry {
  keys: Keys;
  entry: Entry;
  parent: Collection;
}

/** Follows the entries that `choose` picks, from the root inwards, for as long as it picks one. */
function descend(text: string, choose: (entries: Entry[], depth: number) => Entry | undefined): FoundEntry[] {
  const path: FoundEntry[] = [];
  for (let parent = collectionOf(text, rootOf(text)); parent; ) {
    const entry = choose(parent.entries, path.length);
    if (!entry) break;
    path.push({ keys: [...(path.at(-1)?.keys ?? []), entry.key], entry, parent });
    parent = collectionOf(text, entry.node);
  }
  return path;
}

/** The entries on the way to `keys`, as far as they are written out. */
export const entriesAlong = (text: string, keys: Keys) =>
  descend(text, (entries, depth) => entries.find(({ key }) => key === keys[depth]));

/** The entries that contain an offset, outermost first. */
export const entriesAround = (text: string, offset: number) =>
  descend(text, (entries) => {
    const entry = entries.findLast(({ start }) => start <= offset);
    return entry && offset <= entry.end ? entry : undefined;
  });

/** The keys of the innermost entry that contains an offset. */
export const keysAt = (text: string, offset: number): Keys => entriesAround(text, offset).at(-1)?.keys ?? [];
