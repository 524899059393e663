import { Refusal } from "../../src/core/refusal.ts";
import type { Rows } from "../core/platform.ts";
import type { SentWorld } from "../core/protocol.ts";
import { type Checkpoint, type Header, type HostState, type JournalEntry, STORAGE_VERSION } from "./format.ts";
import { Records } from "./records.ts";

/** The ids of records. Ids below 0 are taken by `PostPages`, from 2 ** 20 by `RelationArchive`, from 2 ** 28 - 1 by `HistoryStore`, from 2 ** 29 by `Arrivals`, and from 2 ** 30 by `Receipts`. */
const RECORD = { header: 0, json: 1, source: 2, checkpoint: 3, attempts: 4, journal: 1_024 };

export interface StoredScene {
  checkpoint: Checkpoint;
  journal: JournalEntry[];
}

/** Identifies the last commit. Wake attempts are counted against it, so the next commit clears them with no write. */
const lastCommit = ({ checkpoint, journal }: StoredScene) => `${checkpoint.generation}.${journal.length}`;

/** Reads and writes the records of one scene. */
export class SceneStore {
  readonly records: Records;

  constructor(rows: Rows) {
    this.records = new Records(rows);
  }

  /** Undefined when there is no scene. */
  header(): Header | undefined {
    const stored = this.records.getJson<Header & { version: number }>(RECORD.header);
    if (!stored) return undefined;
    const { version, ...header } = stored;
    if (version <= STORAGE_VERSION) return header;
    throw new Refusal(
      "conflict",
      `this scene is stored in format ${version} and this release reads up to ${STORAGE_VERSION}; deploy a newer Townsfolk`,
    );
  }

  world(as: keyof SentWorld): string {
    return this.#required(RECORD[as]);
  }

  writeWorld(header: Header, { json, source }: SentWorld): void {
    this.records.put(RECORD.header, JSON.stringify({ version: STORAGE_VERSION, ...header }));
    this.records.put(RECORD.json, json);
    this.records.put(RECORD.source, source);
  }

  read(): StoredScene {
    const text = this.#required(RECORD.checkpoint);
    const split = text.indexOf("\n");
    const checkpoint: Checkpoint = { ...JSON.parse(text.slice(0, split)), engine: text.slice(split + 1) };
    const journal: JournalEntry[] = [];
    for (;;) {
      const entry = this.records.getJson<JournalEntry>(RECORD.journal + journal.length);
      if (entry?.generation !== checkpoint.generation) return { checkpoint, journal };
      journal.push(entry);
    }
  }

  lastState(): HostState {
    const { checkpoint, journal } = this.read();
    return (journal.at(-1) ?? checkpoint).state;
  }

  /** Two lines in one record: a small scene's checkpoint is one row, and the engine's JSON is not escaped again. */
  writeCheckpoint(host: Omit<Checkpoint, "engine">, engine: readonly string[]): void {
    this.records.put(RECORD.checkpoint, [JSON.stringify(host), "\n", ...engine]);
  }

  /** Returns the entry's size. */
  writeJournal(index: number, entry: JournalEntry): number {
    const text = JSON.stringify(entry);
    this.records.put(RECORD.journal + index, text);
    return text.length;
  }

  /** How many wakes have begun since the last commit. */
  attempts(stored: StoredScene): number {
    const attempts = this.records.getJson<{ after: string; count: number }>(RECORD.attempts);
    return attempts?.after === lastCommit(stored) ? attempts.count : 0;
  }

  writeAttempts(stored: StoredScene, count: number): void {
    if (count === 0) this.records.delete(RECORD.attempts);
    else this.records.put(RECORD.attempts, JSON.stringify({ after: lastCommit(stored), count }));
  }

  #required(id: number): string {
    const text = this.records.get(id);
    if (text === undefined) throw new Error(`record ${id} is missing from the scene's storage`);
    return text;
  }
}
