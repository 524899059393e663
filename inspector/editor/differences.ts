import type { Json } from "../../schemas/common.ts";
import { isObject } from "../../src/core/value.ts";
import { type Keys, valueAt } from "../text/data.ts";

/** One side is undefined for what was added or removed. */
export interface Difference {
  keys: Keys;
  before: Json | undefined;
  after: Json | undefined;
}

const same = (a: Json | undefined, b: Json | undefined) => JSON.stringify(a) === JSON.stringify(b);

const holdsObjects = (value: Json | undefined): value is Json[] =>
  Array.isArray(value) && value.every((item) => typeof item === "object");

/** The innermost places where two worlds differ. */
export function differences(before: Json | undefined, after: Json | undefined, keys: Keys = []): Difference[] {
  if (isObject(before) && isObject(after)) {
    const names = [...new Set([...Object.keys(before), ...Object.keys(after)])];
    return names.flatMap((name) => differences(valueAt(before, [name]), valueAt(after, [name]), [...keys, name]));
  }
  if (!holdsObjects(before) || !holdsObjects(after)) return same(before, after) ? [] : [{ keys, before, after }];

  // The common end is set aside, so that one insertion does not read as a change to every item after it.
  let tail = 0;
  while (tail < Math.min(before.length, after.length) && same(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const [old, fresh] = [before.slice(0, before.length - tail), after.slice(0, after.length - tail)];
  const longer = old.length > fresh.length ? old : fresh;
  return longer.flatMap((_, index) => differences(old[index], fresh[index], [...keys, index]));
}
