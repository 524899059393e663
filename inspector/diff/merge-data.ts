// A three-way merge of JSON values: `mine` and `theirs` were both made by editing `base`.
import type { Json } from "../../schemas/common.ts";
import { equal, isObject } from "../../src/core/value.ts";
import { entriesOf, type Keys, pathOf } from "../text/data.ts";
import { idOf, isItemList, isReordered, matchItems } from "./match-items.ts";

/** A value that the two sides changed in different ways. A side is undefined where it removed the value. */
export interface Conflict {
  /** An item's id stands in place of its index. */
  path: string;
  mine: Json | undefined;
  theirs: Json | undefined;
}

/** Settles a conflict, given its path. */
export type Choose = (path: string) => "mine" | "theirs";

type Value = Json | undefined;

/** An object's members or a list's items, in order, under keys that are the same on every side. */
type Members = Map<string, Json>;

export function mergeData(
  base: Json,
  mine: Json,
  theirs: Json,
  choose: Choose,
): { value: Json; conflicts: Conflict[] } {
  const conflicts: Conflict[] = [];

  function merge(base: Value, mine: Value, theirs: Value, keys: Keys): Value {
    if (equal(base, mine) || equal(mine, theirs)) return theirs;
    if (equal(base, theirs)) return mine;
    const original = base ?? (Array.isArray(mine) ? [] : {});
    if (isObject(original) && isObject(mine) && isObject(theirs)) {
      const [old, ours, others] = [original, mine, theirs].map((side) => new Map(entriesOf(side)));
      return Object.fromEntries(
        mergeMembers(old as Members, ours as Members, others as Members, true, (key) => [...keys, key]),
      );
    }
    const list =
      isItemList(original) && isItemList(mine) && isItemList(theirs) && mergeLists(original, mine, theirs, keys);
    if (list) return list;
    const conflict = { path: pathOf(keys), mine, theirs };
    conflicts.push(conflict);
    return conflict[choose(conflict.path)];
  }

  /** Undefined if the two sides have put the items in different new orders. */
  function mergeLists(base: Json[], mine: Json[], theirs: Json[], keys: Keys): Json[] | undefined {
    const [ours, others] = [itemsOf(base, mine, keys), itemsOf(base, theirs, keys)];
    const shared = (a: Members, b: Members) => [...a.keys()].filter((key) => b.has(key));
    const isSameOrder = equal(shared(ours.members, others.members), shared(others.members, ours.members));
    if (ours.isReordered && others.isReordered && !isSameOrder) return undefined;
    const old = new Map(base.map((item, index) => [String(index), item]));
    const placeOf = (key: string) => [...keys, idOf(old.get(key) ?? ours.members.get(key)) ?? Number(key)];
    return mergeMembers(old, ours.members, others.members, ours.isReordered, placeOf).map(([, item]) => item);
  }

  function mergeMembers(
    base: Members,
    mine: Members,
    theirs: Members,
    inMyOrder: boolean,
    placeOf: (key: string) => Keys,
  ) {
    const order = inMyOrder ? interleave(mine, theirs) : interleave(theirs, mine);
    return order.flatMap((key): [string, Json][] => {
      const value = merge(base.get(key), mine.get(key), theirs.get(key), placeOf(key));
      return value === undefined ? [] : [[key, value]];
    });
  }

  return { value: merge(base, mine, theirs, []) as Json, conflicts };
}

/** An item's key is its index in `base`. A new item's key is its id, or else its content and what it follows. */
function itemsOf(base: Json[], side: Json[], keys: Keys): { members: Members; isReordered: boolean } {
  const matches = matchItems(base, side, keys.at(-1));
  const members: Members = new Map();
  let previous = -1;
  for (const [index, item] of side.entries()) {
    previous = matches[index] ?? previous;
    const key = JSON.stringify(matches[index] ?? idOf(item) ?? [previous, item]);
    members.set(members.has(key) ? `${key} ${index}` : key, item);
  }
  return { members, isReordered: isReordered(matches) };
}

/** The keys of `first` in order. Each key that only `second` has goes after the key that it follows there. */
function interleave(first: Members, second: Members): string[] {
  let run: string[] = [];
  const opening = run;
  const following = new Map<string, string[]>();
  for (const key of second.keys()) {
    if (first.has(key)) {
      run = [];
      following.set(key, run);
    } else run.push(key);
  }
  return [...opening, ...[...first.keys()].flatMap((key) => [key, ...(following.get(key) ?? [])])];
}
