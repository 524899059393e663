import { printParseErrorCode, visit } from "jsonc-parser";
import { LIMITS } from "../core/limits.ts";
import { quote } from "../core/suggest.ts";
import { put } from "../core/value.ts";
import type { Source } from "./source.ts";

const FIXES: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: 'put keys and text in straight double quotes (")',
  InvalidNumberFormat: "write numbers like 12 or 0.5",
  PropertyNameExpected: "expected a key in double quotes",
  ValueExpected: "expected a value",
  ColonExpected: 'expected ":" after the key',
  CommaExpected: "a comma is missing before it",
  CloseBraceExpected: 'a closing "}" is missing',
  CloseBracketExpected: 'a closing "]" is missing',
  EndOfFileExpected: "the document has already ended; remove the rest, or look for an extra closing bracket",
  InvalidCommentToken: "remove the comment",
  UnexpectedEndOfComment: 'close the comment with "*/"',
  UnexpectedEndOfString: "close the text with a double quote on the same line",
  UnexpectedEndOfNumber: "write numbers like 12 or 0.5",
  InvalidUnicode: "\\u needs four hexadecimal digits",
  InvalidEscapeCharacter: "write a backslash as \\\\",
  InvalidCharacter: "write a tab as \\t, and other control characters with \\u",
  "<unknown ParseErrorCode>": "check the syntax here",
};

/** Reads JSON, which may have comments and trailing commas. */
export function readJson(source: Source): unknown {
  const strict = readStrictJson(source);
  return strict === undefined ? readLenientJson(source) : strict;
}

/**
 * The fast path, which reads a request or a map in a quarter to a half of the lenient parser's time. `JSON.parse` drops
 * duplicate keys and turns 1e999 into Infinity, so its result counts only if it has as many keys as the text.
 */
function readStrictJson(source: Source): unknown {
  const written = countKeysInText(source);
  if (written === undefined) return undefined;
  try {
    const value: unknown = JSON.parse(source.text);
    return countKeysInValue(value) === written ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Also enforces the limits before `JSON.parse` allocates. Undefined when the text has a comment or is too deep. */
function countKeysInText(source: Source): number | undefined {
  const { text } = source;
  let collections = 0;
  let keys = 0;
  let depth = 0;
  for (let i = 0; i < text.length; i++) {
    const character = text[i];
    if (character === '"') {
      for (i++; i < text.length && text[i] !== '"'; i++) if (text[i] === "\\") i++;
    } else if (character === ":") keys++;
    else if (character === "{" || character === "[") {
      if (++collections > LIMITS.jsonCollections) throw tooMany(source, i);
      depth++;
    } else if (character === "}" || character === "]") depth--;
    if (character === "/" || depth > LIMITS.documentDepth) return undefined;
  }
  return keys;
}

/** Gives NaN, which equals no count, if a number overflowed. */
function countKeysInValue(value: unknown): number {
  if (typeof value === "number") return Number.isFinite(value) ? 0 : Number.NaN;
  if (typeof value !== "object" || value === null) return 0;
  const members = Array.isArray(value) ? value : Object.values(value);
  let keys = members === value ? 0 : members.length;
  for (const member of members) keys += countKeysInValue(member);
  return keys;
}

function tooMany(source: Source, offset: number) {
  const message = `there are more than ${LIMITS.jsonCollections} lists and objects; split the world into scenes`;
  return source.refusal(offset, message, "tooLarge");
}

/** The slow path: it allows comments and trailing commas, and knows the position of every error. */
function readLenientJson(source: Source): unknown {
  const { text, keys } = source;
  const top: unknown[] = [];
  const open: { value: unknown[] | Record<string, unknown>; keyOffsets?: Map<string, number> }[] = [];
  let collections = 0;

  const add = (value: unknown) => {
    const parent = open.at(-1)?.value ?? top;
    if (!Array.isArray(parent)) return put(parent, String(keys.at(-1)), value);
    if (parent !== top) keys[open.length - 1] = parent.length;
    parent.push(value);
  };
  const begin = (value: unknown[] | Record<string, unknown>, offset: number) => {
    if (open.length >= LIMITS.documentDepth) throw source.tooDeep(offset);
    if (++collections > LIMITS.jsonCollections) throw tooMany(source, offset);
    add(value);
    open.push({ value });
  };
  const end = () => {
    open.pop();
    keys.length = open.length;
  };

  visit(
    text,
    {
      onObjectBegin: (offset) => begin({}, offset),
      onArrayBegin: (offset) => begin([], offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, offset) {
        const object = open.at(-1);
        if (!object) return;
        keys[open.length - 1] = key;
        object.keyOffsets ??= new Map();
        const first = object.keyOffsets.get(key);
        if (first !== undefined) throw source.duplicateKey(offset, key, first);
        object.keyOffsets.set(key, offset);
      },
      onLiteralValue(value: unknown, offset, length) {
        add(value);
        if (typeof value === "number" && !Number.isFinite(value)) {
          throw source.notFinite(offset, text.slice(offset, offset + length));
        }
      },
      onError(code, offset, length) {
        const written = text.slice(offset, offset + length);
        if (written === "NaN" || written === "Infinity") throw source.notFinite(offset, written);
        const found = length > 0 ? `at ${quote(written)}` : "where it ends";
        throw source.refusal(offset, `not valid JSON ${found}: ${FIXES[printParseErrorCode(code)]}`);
      },
    },
    { allowTrailingComma: true },
  );
  return top[0];
}
