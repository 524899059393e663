/** A doubled brace, an `{expression}` whose quotes may hold braces, or a brace that is neither. */
export const BRACES = /(\{\{|\}\}|\{(?:[^{}'"]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*\}|[{}])/;

/** Rewrites each `{expression}` of a text, and leaves its words alone. */
export const mapExpressions = (text: string, rewrite: (expression: string) => string): string =>
  text
    .split(BRACES)
    .map((part, i) => (i % 2 === 1 && part.length > 2 ? `{${rewrite(part.slice(1, -1))}}` : part))
    .join("");
