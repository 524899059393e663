import { isPlainObject, setMember } from "../members.ts";
import { Fit, type Reader } from "./reading.ts";

const isJsonScalar = (value: unknown) =>
  value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value);

/** Copies any JSON as it is, with no tidying: here `"5"` is text and null is null. */
export const dataReader: Reader = {
  expected: () => "a JSON value",
  standIn: () => null,
  fit: () => Fit.exact,
  read(value, reading) {
    if (isJsonScalar(value)) return value;
    if (Array.isArray(value)) {
      return Array.from(value, (item, index) => reading.required(index, dataReader, item));
    }
    if (!isPlainObject(value)) return reading.mismatch(dataReader, value);
    const copy = {};
    for (const key of Object.keys(value)) {
      if (value[key] !== undefined) setMember(copy, key, reading.required(key, dataReader, value[key]));
    }
    return copy;
  },
};
