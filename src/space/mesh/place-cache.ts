import type { Position } from "../../core/position.ts";

type Entry<T> = { from: Position; to: Position; value: T };

/** Entries in one generation, which holds the usual walks of a town of several thousand. */
const GENERATION = 8_192;

const mix = (hash: number, n: number) => Math.imul(hash ^ (n * 1_024), 0x01000193);
const hashOf = (at: Position, seed: number) => mix(mix(mix(seed, at[0]), at[1]), at[2] ?? 0);
const isSame = (a: Position, b: Position) => a[0] === b[0] && a[1] === b[1] && (a[2] ?? null) === (b[2] ?? null);

/** Remembers recent answers for pairs of places, in two generations. The older is dropped whole. */
export class PlaceCache<T> {
  #recent = new Map<number, Entry<T>>();
  #older = new Map<number, Entry<T>>();

  get(from: Position, to: Position, compute: () => T): T {
    const key = hashOf(to, hashOf(from, 0x811c9dc5)) >> 2;
    const recent = this.#recent.get(key);
    let entry = recent ?? this.#older.get(key);
    if (!entry || !isSame(entry.from, from) || !isSame(entry.to, to)) entry = { from, to, value: compute() };
    if (entry === recent) return entry.value;
    if (this.#recent.size >= GENERATION) [this.#older, this.#recent] = [this.#recent, new Map()];
    this.#recent.set(key, entry);
    return entry.value;
  }
}
