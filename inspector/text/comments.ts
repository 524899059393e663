// Finds the comments of a YAML or JSON text, and the entry that each comment is about.
import { CST, Lexer } from "yaml";
import { formatOf } from "../../src/document/text.ts";
import type { Keys } from "./data.ts";
import * as json from "./json-splices.ts";
import { columnOf, lineStart, opensLine } from "./lines.ts";
import { entriesAround, keysAt } from "./yaml-entries.ts";

interface Token {
  text: string;
  offset: number;
}

export interface Comment extends Token {
  /** The entry that the comment is about. For a loose comment, the innermost entry around it. */
  owner: Keys;
  /** Directly above its owner, at the end of its owner's first line, or neither. A file's heading is loose. */
  position: "above" | "trailing" | "loose";
}

/** Lexemes that mark a state of the lexer, and stand for no characters of the text. */
const MARKERS: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

function commentTokens(text: string): Token[] {
  if (formatOf(text) === "json") return json.commentsOf(text);
  const tokens: Token[] = [];
  let offset = 0;
  let previous = "";
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme.startsWith("#") && previous !== CST.SCALAR) tokens.push({ text: lexeme, offset });
    if (!MARKERS.includes(lexeme)) offset += lexeme.length;
    previous = lexeme;
  }
  return tokens;
}

export function commentsIn(text: string): Comment[] {
  const comments: Comment[] = [];
  // Backwards, since a comment above another comment has that comment's owner.
  for (const token of commentTokens(text).reverse()) {
    const isTrailing = !opensLine(text, token.offset);
    const owner = isTrailing ? ownerOfLine(text, token.offset) : ownerBelow(text, token, comments.at(-1));
    const position = owner ? (isTrailing ? "trailing" : "above") : "loose";
    comments.push({ ...token, owner: owner ?? keysAt(text, token.offset), position });
  }
  return comments.reverse();
}

function ownerBelow(text: string, { text: comment, offset }: Token, next: Comment | undefined): Keys | undefined {
  const below = offset + comment.length + 1 + columnOf(text, offset);
  if (!opensLine(text, below) || columnOf(text, below) !== columnOf(text, offset)) return undefined;
  if (next?.offset === below) return next.position === "above" ? next.owner : undefined;
  const found = entriesAround(text, below).find(({ entry }) => entry.start === below);
  const isHeading = found?.keys.length === 1 && !found.parent.isFlow && found.parent.entries[0] === found.entry;
  return isHeading ? undefined : found?.keys;
}

/** The entry that a comment at the end of a line is about: the list item that the line starts, or else its first key. */
export function ownerOfLine(text: string, offset: number): Keys | undefined {
  const start = lineStart(text, offset);
  const [dashes = ""] = /^[ \t]*(?:- +)*/.exec(text.slice(start)) ?? [];
  const starting = entriesAround(text, start + dashes.length).filter(
    ({ entry, parent }) => entry.start >= start && !(parent.isFlow && parent.start >= start),
  );
  return (starting.findLast(({ parent }) => parent.isList) ?? starting[0])?.keys;
}

/** The start of a YAML entry's line, or of the comments that stand directly above that line. */
export function startWithComments(text: string, offset: number): number {
  const opening = `${" ".repeat(columnOf(text, offset))}#`;
  let start = lineStart(text, offset);
  while (start > 0 && text.startsWith(opening, lineStart(text, start - 1))) start = lineStart(text, start - 1);
  // Comments that open the file are about the file.
  return start === 0 ? lineStart(text, offset) : start;
}
