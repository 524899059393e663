import { LIMITS } from "../../core/limits.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { type Key, TOO_DEEP } from "../source.ts";
import { describeValue } from "./messages.ts";

/** What `read` returns for a value that cannot be repaired. The error has already been recorded. */
export const INVALID = Symbol("invalid");

/** How well a value's shape matches a schema. A union reads a value with the branch that fits best. */
export const Fit = { none: 0, asListOfOne: 1, converted: 2, exact: 3 } as const;

/** Coerces and checks the values of one schema. */
export interface Reader {
  /** The words that follow "expected" in an error, such as "a number". */
  expected(): string;
  /** A `Fit`, less a fraction for an object with wrong keys. `mayWrap` lets a single value count as a list of one. */
  fit(value: unknown, mayWrap: boolean): number;
  read(value: unknown, context: ReadContext): unknown;
  /** A value of the right type, to replace an invalid value. */
  placeholder(): unknown;
  /** What a YAML key with nothing after it stands for, if anything. */
  readonly empty?: object;
}

/** Aborts validation, since a circular value would give this error without end. */
export class NestedTooDeep extends Error {}

const KEYS_SHOWN_WHEN_TOO_DEEP = 12;

/** The state of one validation: the current path, and the errors so far. */
export class ReadContext {
  private readonly keys: Key[] = [];

  constructor(
    private readonly problems: Problems,
    private readonly root: string,
    /** Scene seconds in a game day, where a duration may be written as game time. */
    readonly dayLength?: number,
  ) {}

  /** Reads the value under `key`, with `key` added to the path of its errors. */
  at(key: Key, reader: Reader, value: unknown): unknown {
    if (this.keys.push(key) > LIMITS.documentDepth) {
      const path = pathTo(this.root, ...this.keys.slice(0, KEYS_SHOWN_WHEN_TOO_DEEP));
      this.problems.error(path, `${TOO_DEEP}, and see that none contains itself`);
      throw new NestedTooDeep();
    }
    const read = reader.read(value, this);
    this.keys.pop();
    return read;
  }

  /** Like `at`, but gives a placeholder for an invalid value. */
  required(key: Key, reader: Reader, value: unknown): unknown {
    const read = this.at(key, reader, value);
    return read === INVALID ? reader.placeholder() : read;
  }

  error(message: string, ...below: Key[]): typeof INVALID {
    this.problems.error(pathTo(this.root, ...this.keys, ...below), message);
    return INVALID;
  }

  mismatch(reader: Reader, value: unknown): typeof INVALID {
    return this.error(`expected ${reader.expected()}, but found ${describeValue(value)}`);
  }
}
