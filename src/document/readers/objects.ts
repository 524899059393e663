import { Problems } from "../../core/problems.ts";
import { nearestName, quote, unknownName } from "../../core/suggest.ts";
import { put } from "../../core/value.ts";
import { isPlainObject } from "../plain-object.ts";
import { americanSpelling } from "../spelling.ts";
import { Fit, INVALID, ReadContext, type Reader } from "./reader.ts";

export interface Field {
  key: string;
  reader: Reader;
  /** Gives the field's value when it is left out: its default, or undefined. A required field has no `whenAbsent`. */
  whenAbsent?: (context: ReadContext) => unknown;
  /** Whether the field is a literal, which tells the objects of a union apart. */
  isDiscriminator: boolean;
}

/** The `whenAbsent` of a field with no default. */
export const STAYS_ABSENT = (): undefined => undefined;

/** How many of a value's keys are compared with each object of a union. */
const KEYS_COMPARED = 8;

/** What each mismatch takes off an object's `Fit`. */
const PENALTY = { missingKey: 0.001, misspeltKey: 0.002, unknownKey: 0.004, wrongDiscriminator: 0.1 };

/** Lua and PHP cannot tell an empty list from an empty object. */
function asObject(value: unknown): Record<string, unknown> | undefined {
  if (isPlainObject(value)) return value;
  return Array.isArray(value) && value.length === 0 ? {} : undefined;
}

/** A YAML key with nothing after it reads as null. */
const isLeftEmpty = (value: unknown, reader: Reader) => value === null && reader.fit(null, false) === Fit.none;

const filledIn = (value: unknown, reader: Reader) => (isLeftEmpty(value, reader) ? (reader.empty ?? null) : value);

const KEYS_REMEMBERED = 1_024;

/** An object whose keys its author chooses. */
export function recordReader(name: Reader, entry: Reader): Reader {
  /** The last valid key at each index. A crowd's records repeat the same keys, which need checking only once. */
  const validKeys: string[] = [];
  const reader: Reader = {
    empty: {},
    expected: () => "an object of names and their values",
    placeholder: () => ({}),
    fit: (value) => (isPlainObject(value) ? Fit.exact : Fit.none),
    read(value, context) {
      const written = asObject(value);
      if (!written) return context.mismatch(reader, value);
      const record = {};
      const keys = Object.keys(written);
      for (let i = 0; i < keys.length; i++) {
        const key = keys[i] as string;
        if (written[key] === undefined || (key !== validKeys[i] && context.at(key, name, key) === INVALID)) continue;
        if (i < KEYS_REMEMBERED) validKeys[i] = key;
        put(record, key, context.required(key, entry, filledIn(written[key], entry)));
      }
      return record;
    },
  };
  return reader;
}

/** An object whose keys the schema lists. `others` says how any unlisted key is read, refused or dropped. */
export class ObjectReader implements Reader {
  readonly empty = {};
  private readonly indexes = new Map<string, number>();
  private readonly keys: string[];
  private readonly required: Field[];

  constructor(
    private readonly fields: Field[],
    private readonly others: Reader | "refuse" | "drop",
  ) {
    this.keys = fields.map(({ key }) => key);
    this.required = fields.filter((field) => !field.whenAbsent);
    for (const [index, key] of this.keys.entries()) this.indexes.set(americanSpelling(key), index).set(key, index);
  }

  expected(): string {
    const keys = this.required.map(({ key }) => quote(key));
    return keys.length > 0 ? `an object with ${keys.join(" and ")}` : "an object";
  }

  placeholder(): unknown {
    // Reading an empty object fills in the defaults. Its errors about missing keys are discarded.
    return this.read({}, new ReadContext(new Problems(), ""));
  }

  fit(value: unknown): number {
    if (!isPlainObject(value)) return Fit.none;
    let penalty = 0;
    for (const key of Object.keys(value).slice(0, KEYS_COMPARED)) {
      if (!this.indexes.has(key)) penalty += nearestName(key, this.keys) ? PENALTY.misspeltKey : PENALTY.unknownKey;
    }
    for (const { key, reader, isDiscriminator } of this.required) {
      if (!Object.hasOwn(value, key)) penalty += PENALTY.missingKey;
      else if (isDiscriminator && reader.fit(value[key], false) === Fit.none) penalty += PENALTY.wrongDiscriminator;
    }
    return Fit.exact - penalty;
  }

  read(value: unknown, context: ReadContext): unknown {
    const written = asObject(value);
    if (!written) return context.mismatch(this, value);
    const object: Record<string, unknown> = {};
    const writtenKeys = this.matchKeys(written, context, object);
    for (let index = 0; index < this.fields.length; index++) {
      const field = this.fields[index] as Field;
      const key = writtenKeys[index];
      if (key === undefined && field.whenAbsent === STAYS_ABSENT) continue;
      const read = key === undefined ? readAbsent(field, context) : readPresent(field, key, written[key], context);
      if (read !== undefined) object[field.key] = read;
    }
    return object;
  }

  /** The key that each field was written under, by the field's index. */
  private matchKeys(written: Record<string, unknown>, context: ReadContext, object: Record<string, unknown>) {
    const writtenKeys = new Array<string | undefined>(this.fields.length);
    const unknownKeys: string[] = [];
    for (const key of Object.keys(written)) {
      if (written[key] === undefined) continue;
      const index = this.indexes.get(key);
      if (index === undefined) unknownKeys.push(key);
      else if (writtenKeys[index] === undefined) writtenKeys[index] = key;
      else context.error(`${quote(key)} and ${quote(writtenKeys[index])} are the same key; keep one`, key);
    }
    for (const key of unknownKeys) {
      if (this.others === "refuse") this.refuseKey(key, written[key], writtenKeys, context);
      else if (this.others !== "drop") put(object, key, context.required(key, this.others, written[key]));
    }
    return writtenKeys;
  }

  /** Reports an unknown key. If it is close to an unused key, its value is still checked under that key. */
  private refuseKey(key: string, value: unknown, writtenKeys: (string | undefined)[], context: ReadContext): void {
    const freeKeys = this.keys.filter((_, index) => writtenKeys[index] === undefined);
    const meant = nearestName(key, freeKeys);
    context.error(unknownName("key", key, meant === undefined ? this.keys : [meant]), key);
    const index = meant === undefined ? -1 : this.keys.indexOf(meant);
    if (this.fields[index]?.reader.fit(value, true)) writtenKeys[index] = key;
  }
}

function readAbsent({ key, reader, whenAbsent }: Field, context: ReadContext): unknown {
  if (whenAbsent) return whenAbsent(context);
  context.error(`${quote(key)} is missing; add it, as ${reader.expected()}`, key);
  return reader.placeholder();
}

function readPresent({ reader, whenAbsent }: Field, key: string, value: unknown, context: ReadContext): unknown {
  if (!whenAbsent) return context.required(key, reader, filledIn(value, reader));
  const read = isLeftEmpty(value, reader) ? INVALID : context.at(key, reader, value);
  return read === INVALID ? whenAbsent(context) : read;
}
