import { type Node as JsonNode, parseTree } from "jsonc-parser";
import { isMap, isScalar, isSeq, type ParsedNode } from "yaml";
import { Refusal } from "../core/refusal.ts";
import { parseYaml } from "./parse-yaml.ts";
import { keysOf } from "./path-keys.ts";
import { readJson } from "./read-json.ts";
import { type Key, type Position, positionAt, Source } from "./source.ts";
import { americanSpelling } from "./spelling.ts";
import { formatOf, textOf } from "./text.ts";

/** A node of a JSON or YAML syntax tree. An object's member has the offset of its key. */
interface SyntaxNode {
  offset: number;
  isList: boolean;
  child(key: Key): SyntaxNode | undefined;
}

/** Finds where each path is written in JSON or YAML, or else its nearest ancestor. Unreadable text has no positions. */
export function locator(input: string | Uint8Array): (path: string) => Position | undefined {
  try {
    const source = new Source(textOf(input));
    const root = formatOf(source.text) === "json" ? jsonRoot(source) : yamlRoot(source);
    return (path) => root && positionAt(source.text, follow(root, keysOf(path)).offset);
  } catch (error) {
    if (error instanceof Refusal) return () => undefined;
    throw error;
  }
}

function follow(root: SyntaxNode, keys: Key[]): SyntaxNode {
  let node = root;
  for (const key of keys) {
    // A single value may stand for a list of one.
    if (key === 0 && !node.isList) continue;
    const next = node.child(key) ?? (typeof key === "string" ? node.child(americanSpelling(key)) : undefined);
    if (!next) break;
    node = next;
  }
  return node;
}

function jsonRoot(source: Source): SyntaxNode | undefined {
  // Refuses nesting that would overflow the stack of `parseTree`.
  readJson(source);
  const wrap = (node: JsonNode, offset = node.offset): SyntaxNode => ({
    offset,
    isList: node.type === "array",
    child(key) {
      if (node.type === "array") {
        const item = typeof key === "number" ? node.children?.[key] : undefined;
        return item && wrap(item);
      }
      const member = node.children?.find(({ children }) => children?.[0]?.value === key);
      return member?.children?.[1] && wrap(member.children[1], member.offset);
    },
  });
  const root = parseTree(source.text, [], { allowTrailingComma: true });
  return root && wrap(root);
}

/** A value that comes from an alias is located at the alias, or at the object that merges the alias. */
function yamlRoot(source: Source): SyntaxNode {
  const wrap = (node: ParsedNode | null, offset: number): SyntaxNode => ({
    offset,
    isList: isSeq(node),
    child(key) {
      if (isSeq(node)) {
        const item = typeof key === "number" ? node.items[key] : undefined;
        return item && wrap(item, item.range[0]);
      }
      if (!isMap(node)) return undefined;
      const pair = node.items.find((pair) => isScalar(pair.key) && pair.key.source === key);
      return pair && wrap(pair.value, pair.key.range[0]);
    },
  });
  const root = parseYaml(source);
  return wrap(root, root.range[0]);
}
