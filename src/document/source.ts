import { LIMITS } from "../core/limits.ts";
import { pathTo } from "../core/problems.ts";
import { Refusal, type RefusalKind } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";

export type Key = string | number;

/** Lines and columns count from 1. */
export interface Position {
  line: number;
  column: number;
}

export function positionAt(text: string, offset: number): Position {
  let line = 1;
  let lineStart = 0;
  for (let end = text.indexOf("\n"); end !== -1 && end < offset; end = text.indexOf("\n", end + 1)) {
    line++;
    lineStart = end + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

/** The text being read, and the errors that JSON and YAML share. */
export class Source {
  /** The keys that lead to the value being read. */
  readonly keys: Key[] = [];

  constructor(readonly text: string) {}

  refusal(offset: number, message: string, kind: RefusalKind = "unreadable"): Refusal {
    const { line, column } = positionAt(this.text, offset);
    const path = pathTo("", ...this.keys);
    return new Refusal(kind, `line ${line}, column ${column}: ${message}`, [{ path, message, line }]);
  }

  duplicateKey(offset: number, key: string, firstOffset: number): Refusal {
    const { line } = positionAt(this.text, firstOffset);
    return this.refusal(offset, `duplicate key ${quote(key)}, first given on line ${line}; remove or rename one`);
  }

  notFinite(offset: number, written: string): Refusal {
    return this.refusal(
      offset,
      `${quote(written)} is not a finite number; write one, or put it in quotes if it is text`,
    );
  }

  tooDeep(offset: number): Refusal {
    return this.refusal(offset, TOO_DEEP, "tooLarge");
  }
}

export const TOO_DEEP = `lists and objects are nested more than ${LIMITS.documentDepth} deep; flatten them`;
