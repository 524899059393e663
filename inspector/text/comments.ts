import { CST, Lexer } from "yaml";
import { columnOf, lineStart, splice } from "./lines.ts";

export interface Comment {
  text: string;
  offset: number;
}

const MARKERS: string[] = [CST.DOCUMENT, CST.FLOW_END, CST.SCALAR];

export function commentsIn(text: string): Comment[] {
  const comments: Comment[] = [];
  let offset = 0;
  let previous = "";
  for (const lexeme of new Lexer().lex(text)) {
    if (lexeme.startsWith("#") && previous !== CST.SCALAR) comments.push({ text: lexeme, offset });
    if (!MARKERS.includes(lexeme)) offset += lexeme.length;
    previous = lexeme;
  }
  return comments;
}

/** The start of an entry's line, or of the comments that stand directly above it and so belong to it. */
export function startWithComments(text: string, offset: number): number {
  const opening = `${" ".repeat(columnOf(text, offset))}#`;
  let start = lineStart(text, offset);
  while (start > 0 && text.startsWith(opening, lineStart(text, start - 1))) start = lineStart(text, start - 1);
  // Those that open the file are about the file.
  return start === 0 ? lineStart(text, offset) : start;
}

/** Writes those of `wanted` that `text` has lost above the line at `offset`. */
export function withComments(text: string, wanted: Comment[], offset: number): string {
  const present = commentsIn(text).map((comment) => comment.text);
  const lost = wanted.filter((comment) => {
    const index = present.indexOf(comment.text);
    if (index !== -1) present.splice(index, 1);
    return index === -1;
  });
  const start = lineStart(text, offset);
  const [indent] = /^ */.exec(text.slice(start)) ?? [""];
  return splice(text, start, start, lost.map((comment) => `${indent}${comment.text}\n`).join(""));
}
