import { Source } from "./source.ts";

export type Format = "json" | "yaml";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** A file's text, with no byte-order mark and with `\n` ending each line. */
export function textOf(input: string | Uint8Array): string {
  const text = withPlainLines(typeof input === "string" ? input : decode(input));
  const nul = text.indexOf("\0");
  if (nul !== -1) throw new Source(text).refusal(nul, "this is not text in UTF-8 or UTF-16; save the file as UTF-8");
  return text;
}

/** JSON opens with a bracket or a comment. So may YAML, but then its first key has no quotes. */
export function formatOf(text: string): Format {
  const start = text.trimStart().slice(0, 1_000);
  return /^(?:[[{]|\/[/*])/.test(start) && !/^[\s[{]*(?:#|[\p{L}_$][\p{L}\p{N}_$-]*:\s)/u.test(start) ? "json" : "yaml";
}

function withPlainLines(text: string): string {
  const unmarked = text.startsWith("\uFEFF") ? text.replace(/^\uFEFF+/, "") : text;
  return unmarked.includes("\r") ? unmarked.replace(/\r\n?/g, "\n") : unmarked;
}

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return (encoding === "utf-8" ? utf8 : new TextDecoder(encoding, { fatal: true, ignoreBOM: false })).decode(bytes);
  } catch {
    const text = withPlainLines(new TextDecoder(encoding).decode(bytes));
    const message = `a character here is not valid ${encoding.toUpperCase()}; save the file as UTF-8`;
    throw new Source(text).refusal(Math.max(0, text.indexOf("\uFFFD")), message);
  }
}

/** With no byte-order mark, UTF-16 shows in the zero half of its first ASCII character. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const zero = bytes.subarray(0, 64).indexOf(0);
  if (zero === -1 || bytes.length % 2 === 1) return "utf-8";
  return zero % 2 === 1 ? "utf-16le" : "utf-16be";
}
