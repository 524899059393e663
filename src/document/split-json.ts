import { Refusal } from "../core/refusal.ts";
import { isObject, mapValues } from "../core/value.ts";
import { readDocument } from "./read.ts";

const PIECE_LENGTH = 64 * 1024;

/** A JSON object that is too large to hold as one string, or to parse at once. */
export interface SplitJson {
  /** The object, with `[n]` in place of each of its lists. */
  outline: string;
  /** Each list, as shorter JSON lists. */
  lists: string[][];
}

/** Cuts JSON into pieces as it arrives. It checks no syntax: that is done when the pieces are read. */
export class JsonSplitter {
  #outline = "";
  readonly #lists: string[][] = [];
  /** The pieces of the list that is open. */
  #pieces: string[] | undefined;
  /** The text since the last cut. */
  #pending = "";
  #depth = 0;
  #inside: "code" | "string" | "lineComment" | "blockComment" = "code";
  #previous = "";

  add(text: string): void {
    let from = 0;
    /** Returns the text up to the mark at `i`, and drops the mark. */
    const cut = (i: number) => {
      const piece = this.#pending + text.slice(from, i);
      [this.#pending, from] = ["", i + 1];
      return piece;
    };
    for (let i = 0; i < text.length; i++) {
      const mark = text[i] as string;
      if (!this.#isCode(mark)) continue;
      if (mark === "[" || mark === "{") this.#depth++;
      if (this.#depth === 2) {
        if (mark === "[") {
          this.#pieces = [];
          this.#outline += `${cut(i)}[${this.#lists.push(this.#pieces) - 1}]`;
        } else if (this.#pieces && (mark === "]" || (mark === "," && this.#pending.length + i - from > PIECE_LENGTH))) {
          this.#pieces.push(`[${cut(i)}]`);
          if (mark === "]") this.#pieces = undefined;
        }
      }
      if (mark === "]" || mark === "}") this.#depth--;
    }
    this.#pending += text.slice(from);
  }

  end(): SplitJson {
    // A list that was never closed leaves the object unclosed too, which reading the outline reports.
    return { outline: this.#outline + (this.#pieces ? "" : this.#pending), lists: this.#lists };
  }

  /** Takes the next character, and says whether it is outside strings and comments. */
  #isCode(character: string): boolean {
    const [before, previous] = [this.#inside, this.#previous];
    if (before === "string") {
      if (character === '"' && previous !== "\\") this.#inside = "code";
    } else if (before === "lineComment") {
      if (character === "\n" || character === "\r") this.#inside = "code";
    } else if (before === "blockComment") {
      if (character === "/" && previous === "*") this.#inside = "code";
    } else if (character === '"') this.#inside = "string";
    else if (previous === "/" && character === "/") this.#inside = "lineComment";
    else if (previous === "/" && character === "*") this.#inside = "blockComment";
    // A character that ends one pair cannot also start the next.
    const isEscaped = before === "string" && previous === "\\";
    this.#previous = isEscaped || this.#inside !== before ? "" : character;
    return before === "code" && this.#inside === "code";
  }
}

/** Reads a split object. Each of its lists is parsed a piece at a time, whenever it is iterated. */
export function readSplitJson({ outline, lists }: SplitJson): {
  fields: Record<string, unknown>;
  lists: Record<string, Iterable<unknown>>;
} {
  const object = readPiece(outline, "not counting its lists");
  if (!isObject(object)) throw Refusal.invalid([{ path: "", message: "expected an object" }]);
  const entries = Object.entries(object);
  const placeholders = Object.fromEntries(entries.filter(([, value]) => Array.isArray(value))) as Record<
    string,
    [number]
  >;
  return {
    fields: Object.fromEntries(entries.filter(([, value]) => !Array.isArray(value))),
    lists: mapValues(placeholders, ([n], key) => ({
      *[Symbol.iterator]() {
        let count = 0;
        for (const piece of lists[n] ?? []) {
          const items = readPiece(piece, `counting from ${key}[${count}]`) as unknown[];
          count += items.length;
          yield* items;
        }
      },
    })),
  };
}

/** A piece has lines of its own, so an error says where they are counted from. */
function readPiece(text: string, where: string): unknown {
  try {
    return readDocument(text, "json");
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.kind, `${where}, ${error.message}`) : error;
  }
}
