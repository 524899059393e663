import { Composer, CST, type Document, type ErrorCode, Lexer, type ParsedNode, Parser } from "yaml";
import { LIMITS } from "../core/limits.ts";
import type { Refusal } from "../core/refusal.ts";
import type { Source } from "./source.ts";

const QUOTE_IT = "if this is text or an expression, put it in quotes";
const LINE_UP = "line it up with the entries beside it";

const FIXES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "indent with spaces",
  BAD_INDENT: `${LINE_UP}, and close every bracket above`,
  BLOCK_AS_IMPLICIT_KEY: `${LINE_UP}, or put text that contains ": " in quotes`,
  MULTILINE_IMPLICIT_KEY: 'look for a missing ": " or a wrong indent',
  BAD_DQ_ESCAPE: "write a backslash as \\\\, or use single quotes",
  MISSING_CHAR: "look for a missing quote, comma, colon or bracket",
};

/** A token that opens a list, an object or an item takes about five times the memory of any other. */
const OPENERS = new Set("[{-?");
const OPENER_WEIGHT = 5;

/** The syntax tree of the one YAML document in a text. */
export function parseYaml(source: Source): ParsedNode {
  // Duplicate keys and merges are left to the caller: the library's search for duplicates is quadratic.
  const composer = new Composer({ schema: "core", resolveKnownTags: false, merge: false, uniqueKeys: false });
  return withoutStackTraces(() => onlyDocument(composer.compose(tokensOf(source), true, source.text.length), source));
}

function onlyDocument(documents: Iterable<Document.Parsed>, source: Source): ParsedNode {
  let contents: ParsedNode | undefined;
  for (const document of documents) {
    const [error] = document.errors;
    if (error) throw syntaxError(source, error.pos[0], error.code, error.message);
    const node = document.contents;
    if (!node || (node.range[0] === node.range[1] && !node.tag)) continue;
    if (contents) throw source.refusal(document.range[0], 'a second YAML document starts here; remove the "---"');
    contents = node;
  }
  if (!contents) throw source.refusal(0, "the document holds no data; write {} for one with nothing in it");
  return contents;
}

/** Enforces the limits on size and nesting during the parse, before the syntax tree fills the memory or the stack. */
function* tokensOf(source: Source): Generator<CST.Token> {
  const parser = new Parser();
  let count = 0;
  let previous = "";
  for (const lexeme of new Lexer().lex(source.text)) {
    // After this marker comes a plain or block scalar, in which a quote is only text.
    if (previous !== CST.SCALAR && lexeme.startsWith('"')) checkEscapes(lexeme, parser.offset, source);
    previous = lexeme;
    for (const token of parser.next(lexeme)) {
      if (token.type === "error") throw syntaxError(source, token.offset, "UNEXPECTED_TOKEN", token.message);
      yield token;
    }
    // Besides its collections, the stack holds the document and the scalar being read.
    if (parser.stack.length > LIMITS.documentDepth + 2) throw source.tooDeep(parser.offset);
    count += OPENERS.has(lexeme) ? OPENER_WEIGHT : 1;
    if (count > LIMITS.yamlTokens) {
      const message = `this YAML has more than ${LIMITS.yamlTokens} tokens; write a document this large as JSON`;
      throw source.refusal(parser.offset, message, "tooLarge");
    }
  }
  yield* parser.end();
}

/** The composer reports every bad escape, and one token can hold millions, so this stops at the first. */
function checkEscapes(quoted: string, offset: number, source: Source): void {
  if (!quoted.includes("\\")) return;
  CST.resolveAsScalar({ type: "double-quoted-scalar", source: quoted, offset, indent: 0 }, true, (at, code, reason) => {
    throw syntaxError(source, at, code, reason);
  });
}

/** The composer makes an `Error` for every stray token. At the token limit, their traces would fill a Worker's memory. */
function withoutStackTraces<T>(work: () => T): T {
  const errors = Error as { stackTraceLimit?: number };
  const limit = errors.stackTraceLimit;
  errors.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    errors.stackTraceLimit = limit;
  }
}

function syntaxError(source: Source, offset: number, code: ErrorCode, reason: string): Refusal {
  const fix = pastingFix(source.text, offset) ?? FIXES[code] ?? QUOTE_IT;
  return source.refusal(offset, `not valid YAML: ${reason.slice(0, 200)}; ${fix}`);
}

/** The fix for what pasting from a web page leaves behind. A fence may cause an error many lines further on. */
function pastingFix(text: string, offset: number): string | undefined {
  if (/^```/m.test(text)) return "remove the Markdown fence (```) around the document";
  const [line = ""] = text.slice(text.lastIndexOf("\n", offset - 1) + 1).split("\n", 1);
  return line.includes("\u00a0") ? "replace the no-break spaces (U+00A0) on this line with plain ones" : undefined;
}
