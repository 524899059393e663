import { type Alias, isAlias, isMap, isScalar, isSeq, type ParsedNode, type Scalar, type YAMLMap } from "yaml";
import { LIMITS } from "../core/limits.ts";
import { quote, unknownName } from "../core/suggest.ts";
import { put } from "../core/value.ts";
import { parseYaml } from "./parse-yaml.ts";
import { isPlainObject } from "./plain-object.ts";
import type { Key, Source } from "./source.ts";

const CORE_TAG = /^tag:yaml\.org,2002:(?:str|int|float|bool|null|map|seq|merge)$/;

/** Each value that an alias copies costs this much of `LIMITS.yamlExpansion`, plus the length of its text. */
const VALUE_SIZE = 8;

/** Reads YAML 1.2 with merge keys. Each alias becomes a copy, so no object appears twice in the result. */
export function readYaml(source: Source): unknown {
  return new YamlReader(source).read(parseYaml(source));
}

class YamlReader {
  private readonly anchors = new Map<string, ParsedNode>();
  /** An anchor may be redefined, so each alias remembers the node that it first resolved to. */
  private readonly targets = new Map<Alias, ParsedNode>();
  private readonly openAnchors = new Set<ParsedNode>();
  /** The outermost alias being copied. */
  private copying: Alias.Parsed | undefined;
  private copiedSize = 0;

  constructor(private readonly source: Source) {}

  read(node: ParsedNode | null): unknown {
    if (node === null) return null;
    if (isAlias(node)) return this.copy(node);
    if (node.tag && !CORE_TAG.test(node.tag)) {
      const message = `YAML takes ${quote(node.tag)} for a tag; put text or an expression that starts with "!" in quotes`;
      throw this.source.refusal(node.range[0], message);
    }
    if (this.copying) this.countCopy(node, this.copying);
    else if (node.anchor) this.anchors.set(node.anchor, node);
    if (isScalar(node)) return this.scalar(node);

    if (this.source.keys.length >= LIMITS.documentDepth) throw this.source.tooDeep((this.copying ?? node).range[0]);
    if (node.anchor) this.openAnchors.add(node);
    const value = isSeq(node) ? node.items.map((item, index) => this.readAt(index, item)) : this.object(node);
    if (node.anchor) this.openAnchors.delete(node);
    return value;
  }

  private readAt(key: Key, node: ParsedNode | null): unknown {
    this.source.keys.push(key);
    const value = this.read(node);
    this.source.keys.pop();
    return value;
  }

  private scalar(node: Scalar.Parsed): unknown {
    const { value } = node;
    if (typeof value === "number" && !Number.isFinite(value)) throw this.source.notFinite(node.range[0], node.source);
    return typeof value === "symbol" ? node.source : value;
  }

  private object(node: YAMLMap.Parsed): Record<string, unknown> {
    const object: Record<string, unknown> = {};
    const keyOffsets = new Map<string, number>();
    for (const pair of node.items) {
      const key = this.key(pair.key);
      const [offset] = pair.key.range;
      if (isMergeKey(pair.key)) {
        this.merge(object, this.readAt(key, pair.value), offset);
        continue;
      }
      const first = keyOffsets.get(key);
      if (first !== undefined) {
        this.source.keys.push(key);
        throw this.source.duplicateKey(offset, key, first);
      }
      keyOffsets.set(key, offset);
      put(object, key, this.readAt(key, pair.value));
    }
    return object;
  }

  /** A key is its text as written: `007` stays "007". */
  private key(node: ParsedNode): string {
    if (isMap(node) || isSeq(node)) {
      throw this.source.refusal(
        node.range[0],
        "a list or an object cannot be a key; if this is text, put it in quotes",
      );
    }
    if (isScalar(node)) {
      // The value is not needed, but reading records the anchor, checks the tag and counts the copy.
      if (node.anchor || node.tag || this.copying) this.read(node);
      return node.source;
    }
    const value = this.read(node);
    if (typeof value !== "object") return String(value);
    throw this.source.refusal(node.range[0], "an alias used as a key must stand for text; write the key out");
  }

  /** An object's own keys win wherever they stand, and an earlier merge wins over a later one. */
  private merge(object: Record<string, unknown>, merged: unknown, offset: number): void {
    for (const base of Array.isArray(merged) ? merged : [merged]) {
      if (!isPlainObject(base)) {
        throw this.source.refusal(offset, '"<<" merges objects only; give it an alias of one, or a list of them');
      }
      for (const [key, value] of Object.entries(base)) if (!Object.hasOwn(object, key)) put(object, key, value);
    }
  }

  private copy(alias: Alias.Parsed): unknown {
    const target = this.targets.get(alias) ?? this.resolve(alias);
    const outer = this.copying;
    this.copying ??= alias;
    const value = this.read(target);
    this.copying = outer;
    return value;
  }

  private resolve(alias: Alias.Parsed): ParsedNode {
    const [offset] = alias.range;
    const target = this.anchors.get(alias.source);
    if (!target) throw this.source.refusal(offset, unknownName("earlier anchor", alias.source, this.anchors.keys()));
    if (this.openAnchors.has(target)) {
      throw this.source.refusal(offset, `the alias ${quote(alias.source)} is inside its own anchor; move it outside`);
    }
    if (this.targets.size >= LIMITS.yamlAliases) {
      const message = `there are more than ${LIMITS.yamlAliases} YAML aliases; share with archetypes, trees or "count"`;
      throw this.source.refusal(offset, message, "tooLarge");
    }
    this.targets.set(alias, target);
    return target;
  }

  private countCopy(node: ParsedNode, alias: Alias.Parsed): void {
    this.copiedSize += VALUE_SIZE + (isScalar(node) ? node.source.length : 0);
    if (this.copiedSize <= LIMITS.yamlExpansion) return;
    const message = `YAML aliases expand to more than ${LIMITS.yamlExpansion} characters; use fewer or smaller ones`;
    throw this.source.refusal(alias.range[0], message, "tooLarge");
  }
}

const isMergeKey = (node: unknown) => isScalar(node) && node.type === "PLAIN" && node.source === "<<";
