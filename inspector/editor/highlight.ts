export type Tone = "plain" | "key" | "string" | "number" | "comment" | "mark";

const QUOTED = String.raw`"(?:[^"\\]|\\.)*"|'[^']*'`;
const WORD = String.raw`[^\s,[\]{}:#"'](?:[^\s,[\]{}:]|:(?![\s,]|$)| +(?=[^\s,[\]{}:#]))*`;
const TOKEN = new RegExp(
  String.raw`((?<!\S)(?:#|//).*)|(-(?= |$)|[,[\]{}:])|(${QUOTED}|${WORD})(?=(:(?:\s|$))?)|\s+|.`,
  "gs",
);
const LITERAL = /^(?:-?\d[\d.e+-]*|true|false|null)$/;

/** Beyond this, a line is a map's data, and colouring it would only be slow. */
const LONGEST = 2_000;

/** Colours one line of YAML or JSON by itself, which is wrong only inside text of several lines. */
export function highlight(line: string): [Tone, string][] {
  if (line.length > LONGEST) return [["plain", line]];
  return Array.from(line.matchAll(TOKEN), ([text, comment, mark, word, colon]) => {
    if (comment || mark) return [comment ? "comment" : "mark", text];
    if (colon) return ["key", text];
    if (word && LITERAL.test(word)) return ["number", text];
    return [word && /^["']/.test(word) ? "string" : "plain", text];
  });
}
