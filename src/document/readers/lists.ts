import { isPlainObject } from "../plain-object.ts";
import { Fit, type Reader } from "./reader.ts";

/** Lua and PHP cannot tell an empty object from an empty list. */
const isEmptyObject = (value: unknown) => isPlainObject(value) && Object.keys(value).length === 0;

/**
 * A list of text may be written as one block, with an item on each line, as the rows of a map often are.
 * A list of more than `maxLength` items is returned unread, and the schema's own length check refuses it.
 */
export function listReader(item: Reader, isTextList: boolean, maxLength: number): Reader {
  const isOneItem = (value: unknown) => value !== null && value !== undefined && item.fit(value, false) > Fit.none;

  function asList(value: unknown): unknown[] | undefined {
    if (Array.isArray(value)) return value;
    if (isEmptyObject(value)) return [];
    if (isTextList && typeof value === "string") return value.replace(/\r?\n$/, "").split(/\r?\n/);
    return isOneItem(value) ? [value] : undefined;
  }

  const reader: Reader = {
    empty: [],
    expected: () => "a list",
    placeholder: () => [],
    fit: (value, mayWrap) =>
      Array.isArray(value) ? Fit.exact : mayWrap && isOneItem(value) ? Fit.asListOfOne : Fit.none,
    read(value, context) {
      const list = asList(value);
      if (!list) return context.mismatch(reader, value);
      if (list.length > maxLength) return list;
      return Array.from(list, (written, index) => context.required(index, item, written));
    },
  };
  return reader;
}

/**
 * A list of fixed length, of which the first `least` items must be there. With `names`, such as x and y, it may be
 * written as an object of just those keys.
 */
export function tupleReader(items: Reader[], least: number, names?: string[]): Reader {
  const hasLength = ({ length }: unknown[]) => length >= least && length <= items.length;
  const isNamed = (value: unknown): value is Record<string, unknown> =>
    isPlainObject(value) &&
    Object.keys(value).length === names?.length &&
    names.every((name) => Object.hasOwn(value, name));

  const reader: Reader = {
    expected: () => `[${(names ?? items.map((item) => item.expected())).join(", ")}]`,
    placeholder: () => items.slice(0, least).map((item) => item.placeholder()),
    fit: (value) => {
      if (Array.isArray(value)) return hasLength(value) ? Fit.exact : Fit.converted;
      return isNamed(value) ? Fit.converted : Fit.none;
    },
    read(value, context) {
      if (Array.isArray(value) && hasLength(value)) {
        return items.slice(0, value.length).map((item, index) => context.required(index, item, value[index]));
      }
      if (!isNamed(value)) return context.mismatch(reader, value);
      return names?.map((name, index) => context.required(name, items[index] as Reader, value[name]));
    },
  };
  return reader;
}
