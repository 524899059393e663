import type { Json } from "../../schemas/common.ts";
import { equal, isObject } from "../../src/core/value.ts";
import { type Keys, valueAt } from "../text/data.ts";
import type { Edit } from "../text/edits.ts";
import { idOf, isItemList, isReordered, matchItems } from "./match-items.ts";

/** One side is undefined for what was added or removed, and both are for a list whose order has changed. */
export interface Difference {
  /** For showing: an item's id stands in place of its index. */
  keys: Keys;
  before?: Json;
  after?: Json;
}

const keysOfBoth = (a: object, b: object) => [...new Set([...Object.keys(a), ...Object.keys(b)])];

function unmatched(before: Json[], matches: (number | undefined)[]): number[] {
  const matched = new Set(matches);
  return [...before.keys()].filter((index) => !matched.has(index));
}

/** The innermost places where two worlds differ. */
export function differences(before: Json | undefined, after: Json | undefined, keys: Keys = []): Difference[] {
  if (equal(before, after)) return [];
  if (isObject(before) && isObject(after)) {
    return keysOfBoth(before, after).flatMap((key) =>
      differences(valueAt(before, [key]), valueAt(after, [key]), [...keys, key]),
    );
  }
  if (!isItemList(before) || !isItemList(after)) return [{ keys, before, after }];
  const matches = matchItems(before, after, keys.at(-1));
  return [
    ...(isReordered(matches) ? [{ keys }] : []),
    ...unmatched(before, matches).map((index) => ({
      keys: [...keys, idOf(before[index]) ?? index],
      before: before[index],
    })),
    ...after.flatMap((item, index) => differences(before[matches[index] ?? -1], item, [...keys, idOf(item) ?? index])),
  ];
}

/** Edits that turn `before` into `after`, and leave alone whatever the two have in common. */
export function editsBetween(before: Json | undefined, after: Json | undefined, at: Keys = []): Edit[] {
  if (equal(before, after)) return [];
  if (isObject(before) && isObject(after)) {
    return keysOfBoth(after, before).flatMap((key) =>
      editsBetween(valueAt(before, [key]), valueAt(after, [key]), [...at, key]),
    );
  }
  if (after === undefined) return [{ type: "remove", at }];
  if (!isItemList(before) || !isItemList(after)) return [{ type: "set", at, value: after }];

  const matches = matchItems(before, after, at.at(-1));
  const removals = unmatched(before, matches)
    .reverse()
    .map((index): Edit => ({ type: "remove", at: [...at, index] }));
  const unplaced = matches.filter((index) => index !== undefined).sort((a, b) => a - b);
  const placements = after.flatMap((value, index): Edit[] => {
    const [match, to] = [matches[index], [...at, index]];
    if (match === undefined) return [{ type: "insert", at: to, value }];
    const distance = unplaced.indexOf(match);
    unplaced.splice(distance, 1);
    const moves: Edit[] = distance > 0 ? [{ type: "move", at: [...at, index + distance], to }] : [];
    return [...moves, ...editsBetween(before[match], value, to)];
  });
  return [...removals, ...placements];
}
