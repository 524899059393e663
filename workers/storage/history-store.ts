import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { HostRefusal } from "../core/failure.ts";
import type { SentWorld } from "../core/protocol.ts";
import type { ExtensionNames } from "./format.ts";
import { type CommandLine, HISTORY_VERSION, type Keyframe, type OldBucket, type Segment } from "./history-format.ts";
import type { Records } from "./records.ts";

const FIRST_SEGMENT = 2 ** 28;
const INDEX = FIRST_SEGMENT - 1;
const END = 2 ** 29;
/** Each segment has a range of records: one for each of these parts, and from `buckets` on one for each bucket. */
const PART = { keyframe: 0, commands: 1, json: 2, source: 3, buckets: 4, end: 2 ** 13 };

/** Ranges are reused, long after their first segments have been dropped. */
const recordOf = (id: number, part: number) => FIRST_SEGMENT + ((id * PART.end) % (END - FIRST_SEGMENT)) + part;

const splitFirstLine = (text: string): [string, string] => {
  const end = text.indexOf("\n");
  return [text.slice(0, end), text.slice(end + 1)];
};

export const noLongerKept = () =>
  new HostRefusal(409, "that time was dropped from the history while it was being read");

/** Reads and writes history's records. Changes wait in memory for the next commit, and reads see them meanwhile. */
export class HistoryStore {
  readonly #records: Records;
  readonly #writes = new Map<number, Uint8Array | string>();
  #deletions: [from: number, to: number][] = [];
  #index: readonly Segment[] | undefined;
  #isIndexChanged = false;

  constructor(records: Records) {
    this.#records = records;
  }

  /** The closed segments, oldest first. Most wakes never need them. */
  get segments(): readonly Segment[] {
    this.#index ??= JSON.parse(this.#read(INDEX) ?? "[]") as Segment[];
    return this.#index;
  }

  add(segment: Segment): void {
    this.#index = [...this.segments, segment];
    this.#isIndexChanged = true;
  }

  keyframe(id: number): Keyframe {
    const [events, checkpoint] = splitFirstLine(this.#required(id, PART.keyframe));
    return { events: JSON.parse(events), checkpoint };
  }

  /** Of a closed segment. One with no commands has no record. */
  commands(id: number): CommandLine[] {
    if (!this.segments.some((each) => each.id === id)) throw noLongerKept();
    return this.#read(recordOf(id, PART.commands))?.split("\n") ?? [];
  }

  /** The world of a segment, if the scene has since been given another. */
  worldOf(id: number, as: keyof SentWorld): { text: string; registered: ExtensionNames } {
    const holder = this.segments.find((each) => each.id >= id && each.hasWorld);
    if (!holder) throw noLongerKept();
    const [registered, text] = splitFirstLine(this.#required(holder.id, PART[as]));
    return { text, registered: JSON.parse(registered) };
  }

  oldBuckets(id: number): OldBucket[] {
    const [from, to] = [recordOf(id, PART.buckets), recordOf(id, PART.end)];
    const unstored = [...this.#writes].flatMap(([record, text]) => (record >= from && record < to ? text : []));
    const lines = [this.#records.get(from, to) ?? "", ...unstored].join("").split("\n").slice(0, -1);
    return lines.map((line) => JSON.parse(line).slice(1));
  }

  hasOldBucket(id: number, bucket: number): boolean {
    const record = recordOf(id, PART.buckets + bucket);
    return this.#writes.has(record) || this.#records.get(record) !== undefined;
  }

  // Each `put` returns the size of its record.

  putKeyframe(id: number, { events, checkpoint }: Keyframe): number {
    return this.#write(recordOf(id, PART.keyframe), `${JSON.stringify(events)}\n${checkpoint}`);
  }

  putCommands(id: number, commands: readonly CommandLine[]): number {
    return commands.length === 0 ? 0 : this.#write(recordOf(id, PART.commands), commands.join("\n"));
  }

  putWorld(id: number, as: keyof SentWorld, text: string, registered: ExtensionNames = {}): number {
    return this.#write(recordOf(id, PART[as]), `${JSON.stringify(registered)}\n${text}`);
  }

  /** Buckets are lines of plain text, so that all of a segment's can be read as one range. */
  putOldBucket(id: number, [bucket, text]: OldBucket): number {
    const line = `${JSON.stringify([HISTORY_VERSION, bucket, text])}\n`;
    this.#writes.set(recordOf(id, PART.buckets + bucket), line);
    return line.length;
  }

  dropOldest(count: number): void {
    if (count === 0) return;
    for (const { id } of this.segments.slice(0, count)) this.#delete(recordOf(id, 0), recordOf(id, PART.end));
    this.#index = this.segments.slice(count);
    this.#isIndexChanged = true;
  }

  dropAll(): void {
    this.#delete(INDEX, END);
    this.#index = [];
    this.#isIndexChanged = false;
  }

  /** Call inside the commit's transaction. */
  flush(): void {
    if (this.#isIndexChanged) this.#write(INDEX, JSON.stringify(this.#index));
    for (const [from, to] of this.#deletions) this.#records.delete(from, to);
    for (const [record, data] of this.#writes) this.#records.put(record, data);
    this.#writes.clear();
    this.#deletions = [];
    this.#isIndexChanged = false;
  }

  /** A record is one byte of version, and then deflated text. */
  #write(record: number, text: string): number {
    const deflated = deflateSync(strToU8(text), { level: 1 });
    const bytes = new Uint8Array(1 + deflated.length);
    bytes[0] = HISTORY_VERSION;
    bytes.set(deflated, 1);
    this.#writes.set(record, bytes);
    return bytes.length;
  }

  #read(record: number): string | undefined {
    const bytes = (this.#writes.get(record) as Uint8Array | undefined) ?? this.#records.getBytes(record);
    return bytes && strFromU8(inflateSync(bytes.subarray(1)));
  }

  #required(id: number, part: number): string {
    const text = this.#read(recordOf(id, part));
    if (text === undefined) throw noLongerKept();
    return text;
  }

  #delete(from: number, to: number): void {
    for (const record of this.#writes.keys()) if (record >= from && record < to) this.#writes.delete(record);
    this.#deletions.push([from, to]);
  }
}
