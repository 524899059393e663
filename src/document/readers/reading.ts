import { LIMITS } from "../../core/limits.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { type Key, TOO_DEEP } from "../source.ts";
import { shown } from "./wording.ts";

/** What reading gives when nothing can be made of a value. Its error has been recorded. */
export const UNUSABLE = Symbol("unusable");

/** How well a value's outward form suits a schema. The best fit in a union is the branch that was meant. */
export const Fit = { none: 0, asListOfOne: 1, converted: 2, exact: 3 } as const;

/** Tidies and checks the values of one schema. */
export interface Reader {
  /** What it takes, to follow "expected": "a number". */
  expected(): string;
  /** A `Fit`, less a fraction for an object whose keys are not quite right. */
  fit(value: unknown, mayWrap: boolean): number;
  read(value: unknown, reading: Reading): unknown;
  /** A value of the right type, to hold the place of one that is unusable. */
  standIn(): unknown;
  /** What a YAML key with nothing after it stands for, if anything. */
  readonly empty?: object;
}

/** Ends a reading at once: a value that contains itself has no end of places that are too deep. */
export class NestedTooDeep extends Error {}

const KEYS_SHOWN_WHEN_TOO_DEEP = 12;

/** One pass over a value: where it has got to, and where its errors go. */
export class Reading {
  private readonly keys: Key[] = [];

  constructor(
    private readonly problems: Problems,
    private readonly root: string,
  ) {}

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

  /** As `at`, for a place that cannot be left out. */
  required(key: Key, reader: Reader, value: unknown): unknown {
    const read = this.at(key, reader, value);
    return read === UNUSABLE ? reader.standIn() : read;
  }

  error(message: string, ...below: Key[]): typeof UNUSABLE {
    this.problems.error(pathTo(this.root, ...this.keys, ...below), message);
    return UNUSABLE;
  }

  mismatch(reader: Reader, value: unknown): typeof UNUSABLE {
    return this.error(`expected ${reader.expected()}, but found ${shown(value)}`);
  }
}
