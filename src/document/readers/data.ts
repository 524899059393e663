import { put } from "../../core/value.ts";
import { isPlainObject } from "../plain-object.ts";
import { Fit, type Reader } from "./reader.ts";

const isJsonScalar = (value: unknown) =>
  value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/** Copies any JSON as it is, with no coercion: here `"5"` is text and null is null. */
export const dataReader: Reader = {
  expected: () => "a JSON value",
  placeholder: () => null,
  fit: () => Fit.exact,
  read(value, context) {
    if (isJsonScalar(value)) return value;
    if (Array.isArray(value)) {
      // A map's layer may be a million numbers, so scalars skip the reader.
      const items: unknown[] = [...value];
      for (let index = 0; index < items.length; index++) {
        if (!isJsonScalar(items[index])) items[index] = context.required(index, dataReader, items[index]);
      }
      return items;
    }
    if (!isPlainObject(value)) return context.mismatch(dataReader, value);
    const copy = {};
    for (const key of Object.keys(value)) {
      if (value[key] !== undefined) put(copy, key, context.required(key, dataReader, value[key]));
    }
    return copy;
  },
};
