import type { Json, JsonObject, Place } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { isObject, oversize, show } from "../core/value.ts";
import { Mistake } from "./term.ts";

export function expected(what: string, value: Json): never {
  throw new Mistake(`expected ${what}, but got ${show(value)}`);
}

export function asNumber(value: Json): number {
  if (typeof value === "number") return value;
  if (typeof value === "boolean") return value ? 1 : 0;
  return expected(value === null ? 'a number ("?? 0" gives a missing one a default)' : "a number", value);
}

export function asAmount(value: Json): number {
  return typeof value === "number" && value >= 0 ? value : expected("a number of 0 or more", value);
}

export function asPositive(value: Json): number {
  return typeof value === "number" && value > 0 ? value : expected("a number above 0", value);
}

export const asText = (value: Json): string => (typeof value === "string" ? value : expected("text", value));

export const asName = (value: Json): string =>
  typeof value === "string" && value !== "" && value.length <= LIMITS.nameLength
    ? value
    : expected(`a name of 1 to ${LIMITS.nameLength} characters`, value);

export const asId = (value: Json): string => (typeof value === "string" ? value : expected("an id", value));

/** One id, or a list of them. */
export const asIds = (value: Json): string[] => (Array.isArray(value) ? value.map(asId) : [asId(value)]);

export const asObject = (value: Json): JsonObject => (isObject(value) ? value : expected("an object", value));

export const asList = (value: Json): Json[] => (Array.isArray(value) ? value : expected("a list", value));

const isCoordinate = (n: Json) => typeof n === "number" && Math.abs(n) <= LIMITS.coordinate;

export const isPosition = (value: Json): value is Position =>
  Array.isArray(value) &&
  (value.length === 2 || value.length === 3 || (value.length === 4 && typeof value[3] === "string")) &&
  value.every((part, i) => i === 3 || isCoordinate(part) || (i === 2 && part === null && value.length === 4));

export const asPlace = (value: Json): Place =>
  typeof value === "string" || isPosition(value) ? value : expected("a place (an id or [x, y])", value);

/** Checks that a value is small enough to be stored or sent. */
export function asData(value: Json): Json {
  if (typeof value === "number" || typeof value === "boolean") return value;
  const problem = oversize(value);
  if (problem) throw new Mistake(problem);
  return value;
}

/** Refuses NaN and the infinities, and turns -0 into 0. */
export function finite(n: number): number {
  if (Number.isFinite(n)) return n + 0;
  throw new Mistake(`the result is ${n}, not a finite number; look for a division by zero`);
}
