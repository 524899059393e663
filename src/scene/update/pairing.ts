import { grouped } from "../../core/value.ts";

/** Gives equal keys for two items that may be the same before and after an edit, or null for no match. */
export type MatchKey<T> = (item: T, index: number, list: readonly T[]) => string | null;

/** Keys for items that are unchanged. Identical items are told apart by their index, or else by their neighbours. */
export function unchanged<T>(fingerprintOf: (item: T) => string): MatchKey<T>[] {
  const amid =
    (...offsets: number[]): MatchKey<T> =>
    (_, i, list) =>
      offsets.map((offset) => (i + offset in list ? fingerprintOf(list[i + offset] as T) : "")).join("|");
  return [
    (item, i, list) => `${i}/${list.length} ${fingerprintOf(item)}`,
    amid(-1, 0, 1),
    amid(0, 1),
    amid(-1, 0),
    amid(0),
  ];
}

/** Pairs the items of a list with those of its edited version. A pair is final, so try the surest keys first. */
export class Pairing<T> {
  readonly pairs = new Map<T, T>();

  constructor(
    private readonly olds: readonly T[],
    private readonly news: readonly T[],
  ) {}

  /** Items with equal keys are paired in order. */
  by(...matchKeys: MatchKey<T>[]): this {
    for (const matchKey of matchKeys) {
      const [olds, news] = this.group((...args) => [matchKey(...args) ?? []].flat());
      for (const [key, group] of olds) {
        for (const [i, match] of news.get(key)?.slice(0, group.length).entries() ?? [])
          this.pairs.set(group[i] as T, match);
      }
    }
    return this;
  }

  /** Pairs an old and a new item that share a part which no other item has. */
  byRarePart(partsOf: (item: T) => string[]): this {
    const [olds, news] = this.group(partsOf);
    const taken = new Set<T>();
    for (const [part, [old, ...twins]] of olds) {
      const [match, ...rivals] = news.get(part) ?? [];
      if (!old || !match || twins.length + rivals.length > 0 || this.pairs.has(old) || taken.has(match)) continue;
      this.pairs.set(old, match);
      taken.add(match);
    }
    return this;
  }

  /** Groups the unpaired items, old and new, by each of their keys. */
  private group(keysOf: (...args: Parameters<MatchKey<T>>) => string[]): [Map<string, T[]>, Map<string, T[]>] {
    const unpaired = (list: readonly T[], paired: Set<T>) =>
      grouped(
        list.flatMap((item, i) =>
          paired.has(item) ? [] : [...new Set(keysOf(item, i, list))].map((key) => [key, item] as const),
        ),
      );
    return [unpaired(this.olds, new Set(this.pairs.keys())), unpaired(this.news, new Set(this.pairs.values()))];
  }
}
