import type { Json } from "../../../schemas/common.ts";
import { isObject, mapValues, own } from "../../core/value.ts";
import type { Params } from "../../model/state.ts";

export const NO_PARAMS: Params = {};

const WORDS = /[\p{L}\p{M}\p{N}_$]+/gu;

/** Plain data as the expression that gives it. */
export function literal(value: Json): Json {
  if (typeof value === "string") return `'${value.replace(/[\\']/g, "\\$&")}'`;
  if (Array.isArray(value)) return value.map(literal);
  return isObject(value) ? mapValues(value, literal) : value;
}

/** Follows a value that is exactly a parameter to what was passed, and to the arguments in force there. */
export function resolve(value: Json, params: Params): { value: Json; params: Params } {
  const param = typeof value === "string" ? own(params, value) : undefined;
  return param ? resolve(param.value, param.params) : { value, params };
}

/** Every string in a source, and every word in those: all the names that it could be using. */
export function mentions(source: unknown, found = new Set<string>()): Set<string> {
  if (typeof source === "string") for (const name of [source, ...(source.match(WORDS) ?? [])]) found.add(name);
  else if (Array.isArray(source)) for (const item of source) mentions(item, found);
  else if (isObject(source)) mentions(Object.entries(source), found);
  return found;
}

/** Keeps only the arguments that a source uses, so that a tree has one fingerprint wherever it is written. */
export function paramsUsedBy(source: unknown, params: Params, spend: () => void): Params {
  if (params === NO_PARAMS) return params;
  const names = mentions(source);
  const used = Object.entries(params).filter(([name]) => names.has(name));
  return Object.fromEntries(
    used.map(([name, param]) => {
      spend();
      return [name, { value: param.value, params: paramsUsedBy(param.value, param.params, spend) }];
    }),
  );
}
