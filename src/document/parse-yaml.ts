import { Composer, type CST, type ErrorCode, Lexer, type ParsedNode, Parser } from "yaml";
import { LIMITS } from "../core/limits.ts";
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

/** The syntax tree of the one YAML document in a text. */
export function parseYaml(source: Source): ParsedNode {
  // Duplicate keys and merges are left to the caller: the library's search for duplicates is quadratic.
  const composer = new Composer({ schema: "core", resolveKnownTags: false, merge: false, uniqueKeys: false });
  let contents: ParsedNode | undefined;
  for (const document of composer.compose(tokensOf(source), true, source.text.length)) {
    const [error] = document.errors;
    if (error) {
      const reason = error.message.slice(0, 200);
      throw source.refusal(error.pos[0], `not valid YAML: ${reason}; ${FIXES[error.code] ?? QUOTE_IT}`);
    }
    const node = document.contents;
    if (!node || (node.range[0] === node.range[1] && !node.tag)) continue;
    if (contents) throw source.refusal(document.range[0], 'a second YAML document starts here; remove the "---"');
    contents = node;
  }
  if (!contents) throw source.refusal(0, "the document holds no data; write {} for one with nothing in it");
  return contents;
}

/** Watches the nesting while it parses, since composing recurses. */
function* tokensOf(source: Source): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(source.text)) {
    yield* parser.next(lexeme);
    // Besides its collections, the stack holds the document and the scalar being read.
    if (parser.stack.length > LIMITS.documentDepth + 2) throw source.tooDeep(parser.offset);
  }
  yield* parser.end();
}
