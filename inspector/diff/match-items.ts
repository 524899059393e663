import { diffArrays } from "diff";
import type { Json } from "../../schemas/common.ts";
import { equal, grouped, isObject, without } from "../../src/core/value.ts";
import { entriesOf, type Key, valueAt } from "../text/data.ts";

/** Past this many differences, finding the longest common subsequence would freeze the page. */
const MAX_EDIT_LENGTH = 1_000;
/** The most pairs of changed items that are compared with each other. */
const MAX_COMPARISONS = 10_000;

/** A list of numbers, such as a point or a layer of tiles, is one value. Other lists are compared item by item. */
export const isItemList = (value: Json | undefined): value is Json[] =>
  Array.isArray(value) && typeof value[0] !== "number";

export const idOf = (item: Json | undefined) => valueAt(item, ["id"])?.toString();

const identityOf = (item: Json) => JSON.stringify([idOf(item) ?? null, idOf(item) ?? valueAt(item, ["name"]) ?? item]);

/**
 * For each item of `after`, the index of the item of `before` that it is, or undefined if it is new. Items are matched
 * by id, by name or by content. Those that are left, between the same neighbours, are matched if they are alike.
 */
export function matchItems(before: Json[], after: Json[], key?: Key): (number | undefined)[] {
  // The rows of a map repeat, so only its position tells one from another.
  if (key === "rows" && before.length === after.length) return [...after.keys()];
  const [old, fresh] = [before.map(identityOf), after.map(identityOf)];
  const { matches, gaps } = alignByIdentity(old, fresh);

  const removed = grouped(gaps.flatMap((gap) => gap.before).map((index) => [old[index] as string, index]));
  for (const index of gaps.flatMap((gap) => gap.after)) matches[index] = removed.get(fresh[index] as string)?.shift();

  const moved = new Set(matches);
  for (const gap of gaps) {
    const from = gap.before.filter((index) => !moved.has(index));
    const to = gap.after.filter((index) => matches[index] === undefined);
    const likenessOf = (a: number, b: number) => likeness(before[a] as Json, after[b] as Json);
    for (const [a, b] of pairsIn(from, to, likenessOf)) matches[b] = a;
  }
  return matches;
}

/** A run of unmatched items, as indexes into each list. */
interface Gap {
  before: number[];
  after: number[];
}

function alignByIdentity(old: string[], fresh: string[]) {
  const matches: (number | undefined)[] = fresh.map(() => undefined);
  const runs = diffArrays(old, fresh, { maxEditLength: MAX_EDIT_LENGTH });
  if (!runs) return { matches, gaps: [{ before: [...old.keys()], after: [...fresh.keys()] }] };
  let gap: Gap = { before: [], after: [] };
  const gaps = [gap];
  let [from, to] = [0, 0];
  for (const { added, removed, count } of runs) {
    for (let n = 0; n < count; n++) {
      if (removed) gap.before.push(from++);
      else if (added) gap.after.push(to++);
      else matches[to++] = from++;
    }
    if (added || removed) continue;
    gap = { before: [], after: [] };
    gaps.push(gap);
  }
  return { matches, gaps };
}

/** A wrong pair would merge someone's edit into the wrong item, so a doubtful item is left unpaired. */
function pairsIn(from: number[], to: number[], likenessOf: (a: number, b: number) => number): [number, number][] {
  if (from.length === to.length) {
    return from.map((a, n): [number, number] => [a, to[n] as number]).filter(([a, b]) => likenessOf(a, b) > 0);
  }
  if (from.length * to.length > MAX_COMPARISONS) return [];
  const pairs = from.flatMap((a) => to.filter((b) => likenessOf(a, b) >= 1).map((b): [number, number] => [a, b]));
  const isOnly = (side: 0 | 1, index: number) => pairs.filter((pair) => pair[side] === index).length === 1;
  return pairs.length > from.length + to.length ? [] : pairs.filter(([a, b]) => isOnly(0, a) && isOnly(1, b));
}

/** 1 for items that share a value, 0.5 for items that only have the same shape, and otherwise 0. */
function likeness(a: Json, b: Json): number {
  if (!isObject(a) || !isObject(b)) return isObject(a) || isObject(b) ? 0 : 0.5;
  if (idOf(a) !== undefined) return equal(without(a, "id"), without(b, "id")) ? 1 : 0;
  if (entriesOf(a).some(([key, value]) => equal(value, valueAt(b, [key])))) return 1;
  return Object.keys(a)[0] === Object.keys(b)[0] ? 0.5 : 0;
}

/** Whether the items that were matched have changed their order. */
export function isReordered(matches: (number | undefined)[]): boolean {
  const kept = matches.filter((index) => index !== undefined);
  return kept.some((index, n) => index < (kept[n - 1] ?? 0));
}
