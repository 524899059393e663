import { hashText } from "../../src/core/hash.ts";
import { Refusal } from "../../src/core/refusal.ts";
import { HostRefusal } from "../core/failure.ts";
import type { IdempotencyKey, Success } from "../core/protocol.ts";
import type { Records } from "./records.ts";

const DAY_MS = 86_400_000;
/** A client's receipt is in record `day * SLOTS + hash(key)`: no index is billed, and a day is deleted as one range. */
const SLOTS = 2 ** 30;

const RETRY_WINDOW_MS = 30_000;
const RETRY_RECEIPTS_SIZE = 128 * 1024;

export interface Receipt {
  key: string;
  fingerprint?: string;
  at: number;
  answer: Success;
}

/** Receipts for the Worker's own retries. They are stored inside commits, so they cost no extra rows. */
export interface RetryReceipts {
  kept: Receipt[];
  /** The time of the newest receipt that was dropped. */
  droppedAt: number;
}

const dayOf = (time: number) => Math.floor(time / DAY_MS);
const sizeOf = ({ answer }: Receipt) => 96 + (answer.body?.length ?? 0);

/**
 * The stored answer for each idempotency key, so that a repeated request gets the same answer and has no second effect.
 */
export class Receipts {
  readonly #records: Records;
  readonly #seed: number;
  readonly #retries: RetryReceipts = { kept: [], droppedAt: 0 };
  #retriesSize = 0;
  #unstored: Record<IdempotencyKey["by"], Receipt[]> = { client: [], worker: [] };

  constructor(records: Records, salt: string, stored: RetryReceipts[], now: number) {
    this.#seed = hashText(salt);
    this.#records = records;
    for (const { kept, droppedAt } of stored) {
      this.#retries.droppedAt = Math.max(this.#retries.droppedAt, droppedAt);
      for (const receipt of kept) this.#keepForRetry(receipt, now);
    }
  }

  find(once: IdempotencyKey, now: number): Success | undefined {
    if (once.by === "worker") return once.isRetry ? this.#findRetried(once.key, now) : undefined;
    // Look under tomorrow too, since the clock of the machine that stored the receipt may have been ahead.
    const stored = [-1, 0, 1].flatMap((days) => this.#slot(this.#slotOf(once.key, dayOf(now) + days)));
    const receipt = [...stored, ...this.#unstored.client].findLast(
      ({ key, at }) => key === once.key && now - at <= DAY_MS,
    );
    if (!receipt || receipt.fingerprint === once.fingerprint) return receipt?.answer;
    const message = "this key was already used for a different request; give each change its own";
    throw Refusal.invalid([{ path: "Idempotency-Key", message }]);
  }

  add(once: IdempotencyKey, answer: Success, now: number): void {
    const receipt: Receipt = { key: once.key, at: now, answer };
    this.#unstored[once.by].push(receipt);
    if (once.by === "client") receipt.fingerprint = once.fingerprint;
    else this.#keepForRetry(receipt, now);
  }

  /**
   * Call inside the commit's transaction. Writes clients' receipts, and returns the retry receipts for the commit to
   * hold: all of them for a checkpoint, and only the new ones for a journal entry.
   */
  store(isCheckpoint: boolean, now: number): RetryReceipts {
    const { client, worker } = this.#unstored;
    this.#unstored = { client: [], worker: [] };
    for (const receipt of client) {
      const slot = this.#slotOf(receipt.key, dayOf(receipt.at));
      this.#records.put(slot, JSON.stringify([...this.#slot(slot), receipt]));
    }
    if (!isCheckpoint) return { kept: worker, droppedAt: this.#retries.droppedAt };
    this.#records.delete(SLOTS, (dayOf(now) - 1) * SLOTS);
    this.#dropOldRetries(now);
    return this.#retries;
  }

  #slotOf(key: string, day: number): number {
    return day * SLOTS + (hashText(key, this.#seed) >>> 2);
  }

  #slot(slot: number): Receipt[] {
    return this.#records.getJson<Receipt[]>(slot) ?? [];
  }

  #findRetried(key: string, now: number): Success | undefined {
    const receipt = this.#retries.kept.find((kept) => kept.key === key);
    if (receipt || now - this.#retries.droppedAt > RETRY_WINDOW_MS) return receipt?.answer;
    throw new HostRefusal(503, "the answer to this change was lost; send an Idempotency-Key to make retries safe");
  }

  #keepForRetry(receipt: Receipt, now: number): void {
    this.#retries.kept.push(receipt);
    this.#retriesSize += sizeOf(receipt);
    this.#dropOldRetries(now);
  }

  #dropOldRetries(now: number): void {
    const { kept } = this.#retries;
    for (let oldest = kept[0]; oldest; oldest = kept[0]) {
      if (this.#retriesSize <= RETRY_RECEIPTS_SIZE && now - oldest.at <= RETRY_WINDOW_MS) return;
      kept.shift();
      this.#retriesSize -= sizeOf(oldest);
      this.#retries.droppedAt = Math.max(this.#retries.droppedAt, oldest.at);
    }
  }
}
