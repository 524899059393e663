import { Refusal } from "../core/refusal.ts";
import { Source } from "./source.ts";

export type Format = "json" | "yaml";

const NOT_TEXT = "this is not text in UTF-8 or UTF-16; save the file as UTF-8";

/** A file's text, with no byte-order mark and with `\n` ending each line. */
export function textOf(input: string | Uint8Array): string {
  const text = normalise(typeof input === "string" ? input : decode(input));
  if (text.includes("\0")) throw new Source(text).refusal(text.indexOf("\0"), NOT_TEXT);
  return text;
}

/** Decodes a file as it arrives. */
export async function* decodeStream(chunks: AsyncIterable<Uint8Array>): AsyncIterable<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  function decodeNext(chunk?: Uint8Array): string {
    decoder ??= new TextDecoder(chunk && encodingOf(chunk), { fatal: true, ignoreBOM: false });
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      throw new Refusal("unreadable", NOT_TEXT);
    }
  }
  for await (const chunk of chunks) yield decodeNext(chunk);
  yield decodeNext();
}

/** JSON opens with a bracket or a comment. YAML may open with a bracket too, but then its first key has no quotes. */
export function formatOf(text: string): Format {
  const start = text.trimStart().slice(0, 1_000);
  return /^(?:[[{]|\/[/*])/.test(start) && !/^[\s[{]*(?:#|[\p{L}_$][\p{L}\p{N}_$-]*:\s)/u.test(start) ? "json" : "yaml";
}

const normalise = (text: string) => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text).replace(/^\uFEFF+/, "");

function decode(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: false }).decode(bytes);
  } catch {
    // The decoder's error has no position, so the first replacement character gives the line.
    const text = normalise(new TextDecoder(encoding).decode(bytes));
    const message = `a character here is not valid ${encoding.toUpperCase()}; save the file as UTF-8`;
    throw new Source(text).refusal(text.indexOf("\uFFFD"), message);
  }
}

/** As YAML 1.2 (section 5.2) lays down: UTF-16 opens with a byte-order mark or an ASCII character. One NUL is damage. */
function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xfe || (bytes[0] === 0 && bytes.includes(0, 2))) return "utf-16be";
  if (bytes[0] === 0xff || (bytes[1] === 0 && bytes.includes(0, 2))) return "utf-16le";
  return "utf-8";
}
