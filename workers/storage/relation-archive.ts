import type { StoredRelation } from "../../schemas/relations.ts";
import { hashText } from "../../src/core/hash.ts";
import type { OldBucket } from "./history-format.ts";
import type { Records } from "./records.ts";

const FIRST_RECORD = 2 ** 20;
/** With 100,000 players a bucket is a few kilobytes, and loading a save writes few rows. */
const BUCKETS = 4_096;
/** A scan holds this many buckets in memory at once. */
const BUCKETS_PER_READ = 128;

/** A line is a subject's id and its relations, each as JSON, with a tab between them. JSON has no raw tabs or newlines. */
const linesOf = (text = "") => text.split("\n").slice(0, -1);
const partsOf = (line: string) => line.split("\t") as [key: string, relations: string];

const textOf = (lines: string[]) => lines.map((line) => `${line}\n`);

/** Hears of each change to a bucket, in time to copy the bucket as it is. */
type BeforeChange = (bucket: number, read: () => string) => void;

/**
 * The relations about those who are away, in buckets by a hash of their id. Changes wait in memory for the commit that
 * holds the matching commands, so that each relation is always in the engine or here.
 */
export class RelationArchive {
  readonly #records: Records;
  readonly #seed: number;
  /** By record: the lines of each bucket that has changed. */
  readonly #unstored = new Map<number, string[]>();
  #isCleared = false;
  readonly #beforeChange: BeforeChange;

  constructor(records: Records, salt: string, beforeChange: BeforeChange) {
    this.#beforeChange = beforeChange;
    this.#records = records;
    this.#seed = hashText(salt);
  }

  /** Removes the relations about a subject, and returns them. With `forGood`, history gets no copy. */
  take(subject: string, forGood = false): StoredRelation[] {
    const [record, lines] = this.#bucketOf(subject);
    const start = `${JSON.stringify(subject)}\t`;
    const index = lines.findIndex((line) => line.startsWith(start));
    if (index < 0) return [];
    if (!forGood) this.#announce(record);
    this.#unstored.set(record, lines.toSpliced(index, 1));
    return JSON.parse((lines[index] as string).slice(start.length));
  }

  /** A traveller may bring relations about a subject who already has some here. */
  add(subject: string, relations: StoredRelation[]): void {
    const byAgent = new Map<string, StoredRelation>();
    for (const [agent, serial, values] of [...this.take(subject), ...relations]) {
      const [, oldSerial, old] = byAgent.get(agent) ?? [];
      byAgent.set(agent, [agent, serial, oldSerial === serial ? { ...old, ...values } : values]);
    }
    const [record, lines] = this.#bucketOf(subject);
    this.#announce(record);
    lines.push([subject, [...byAgent.values()]].map((part) => JSON.stringify(part)).join("\t"));
    this.#unstored.set(record, lines);
  }

  /** Puts buckets back as they once were. */
  restore(buckets: OldBucket[]): void {
    for (const [bucket, text] of buckets) {
      this.#announce(FIRST_RECORD + bucket);
      this.#unstored.set(FIRST_RECORD + bucket, linesOf(text));
    }
  }

  clear(): void {
    const used = new Set<number>();
    for (const line of this.#lines()) used.add(this.#recordOf(JSON.parse(partsOf(line)[0])));
    for (const record of used) this.#announce(record);
    this.#unstored.clear();
    this.#isCleared = true;
  }

  /** The engine's `Archive`. */
  *read(holders?: readonly string[]): Iterable<[string, StoredRelation[]]> {
    const marks = holders?.map((id) => `[${JSON.stringify(id)},`);
    for (const line of this.#lines()) {
      if (marks?.some((mark) => line.includes(mark)) === false) continue;
      const [key, relations] = partsOf(line);
      yield [JSON.parse(key), JSON.parse(relations)];
    }
  }

  /** Call inside the commit's transaction. */
  store(): void {
    if (this.#isCleared) this.#records.delete(FIRST_RECORD, FIRST_RECORD + BUCKETS);
    for (const [record, lines] of this.#unstored) this.#records.put(record, textOf(lines));
    this.#unstored.clear();
    this.#isCleared = false;
  }

  *#lines(): Iterable<string> {
    for (const lines of this.#unstored.values()) yield* lines;
    if (this.#isCleared) return;
    for (let from = FIRST_RECORD; from < FIRST_RECORD + BUCKETS; from += BUCKETS_PER_READ) {
      for (const line of linesOf(this.#records.get(from, from + BUCKETS_PER_READ))) {
        const isOutdated = this.#unstored.size > 0 && this.#unstored.has(this.#recordOf(JSON.parse(partsOf(line)[0])));
        if (!isOutdated) yield line;
      }
    }
  }

  #recordOf(subject: string): number {
    return FIRST_RECORD + ((hashText(subject, this.#seed) >>> 8) % BUCKETS);
  }

  #bucketOf(subject: string): [record: number, lines: string[]] {
    const record = this.#recordOf(subject);
    return [record, this.#linesIn(record)];
  }

  #linesIn(record: number): string[] {
    return this.#unstored.get(record) ?? (this.#isCleared ? [] : linesOf(this.#records.get(record)));
  }

  #announce(record: number): void {
    this.#beforeChange(record - FIRST_RECORD, () => textOf(this.#linesIn(record)).join(""));
  }
}
