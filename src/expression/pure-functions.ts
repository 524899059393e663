import type { Json } from "../../schemas/common.ts";
import { clamp } from "../core/curve.ts";
import { equal, isObject } from "../core/value.ts";
import { asNumber, expected, finite } from "./convert.ts";
import { asKey } from "./operators.ts";

export interface PureFunction {
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  apply(...args: Json[]): Json;
}

const numeric = (fewest: number, most: number, apply: (...args: number[]) => number): PureFunction => ({
  takes: [fewest, most],
  apply: (...args) => finite(apply(...args.map(asNumber))),
});

/** Takes numbers, or one list of them. An empty list has no least or greatest, so it gives null. */
const extreme = (choose: (a: number, b: number) => number): PureFunction => ({
  takes: [1, 64],
  apply(...args) {
    const values = args.length === 1 && Array.isArray(args[0]) ? args[0] : args;
    return values.length === 0 ? null : finite(values.map(asNumber).reduce((a, b) => choose(a, b)));
  },
});

function len(value: Json): number {
  if (typeof value === "string" || Array.isArray(value)) return value.length;
  return isObject(value) ? Object.keys(value).length : expected("a list, an object or text", value);
}

function has(collection: Json, item: Json): boolean {
  if (Array.isArray(collection)) return collection.some((each) => equal(each, item));
  if (isObject(collection)) return item !== null && Object.hasOwn(collection, asKey(item));
  return collection === null ? false : expected("a list", collection);
}

export const PURE_FUNCTIONS: Record<string, PureFunction> = {
  min: extreme(Math.min),
  max: extreme(Math.max),
  abs: numeric(1, 1, Math.abs),
  floor: numeric(1, 1, Math.floor),
  ceil: numeric(1, 1, Math.ceil),
  round: numeric(1, 1, Math.round),
  sqrt: numeric(1, 1, Math.sqrt),
  clamp: numeric(3, 3, clamp),
  len: { takes: [1, 1], apply: len },
  has: { takes: [2, 2], apply: has },
};
