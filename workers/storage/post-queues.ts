import { HOST_LIMITS } from "../core/limits.ts";
import type { StoredQueue } from "./format.ts";
import { PostQueue } from "./post-queue.ts";
import type { Records } from "./records.ts";

/** The first slot of each set of queues. Part of the stored format. */
const FIRST_SLOT = { webhooks: 0, handlers: 1_024 };

const UNTRIED = { done: 0, dropped: 0, failures: 0, lastError: null, retryAt: 0 };

/** A queue for each of an output's receivers. The queues share one limit on size. */
export class PostQueues {
  readonly #records: Records;
  readonly #firstSlot: number;
  #queues: PostQueue[] = [];
  /** Queues whose pages the last commit still names, so that their slots are not free yet. */
  #removed: PostQueue[] = [];

  /** `commits` holds the queues of the checkpoint and of each journal entry since. */
  constructor(records: Records, output: keyof typeof FIRST_SLOT, commits: StoredQueue[][]) {
    this.#records = records;
    this.#firstSlot = FIRST_SLOT[output];
    for (const queue of commits.at(-1) ?? []) {
      this.#open({ ...queue, posts: commits.flat().flatMap(({ id, posts }) => (id === queue.id ? posts : [])) });
    }
  }

  get all(): readonly PostQueue[] {
    return this.#queues;
  }

  /** Keeps the queue of each receiver that is listed, opens one for each new receiver, and removes the rest. */
  setReceivers(urls: string[], uniqueId: () => string): void {
    this.#removed.push(...this.#queues.filter(({ state }) => !urls.includes(state.url)));
    this.#queues = this.#queues.filter(({ state }) => urls.includes(state.url));
    for (const url of urls) {
      if (!this.#queues.some(({ state }) => state.url === url))
        this.#open({ url, id: uniqueId(), ...UNTRIED, posts: [] });
    }
    this.#queues.sort((a, b) => urls.indexOf(a.state.url) - urls.indexOf(b.state.url));
  }

  /** Moves long queues out of memory. Returns how many posts were dropped for want of room. */
  spill(): number {
    const share = HOST_LIMITS.backlogBytes / this.#queues.length;
    return this.#queues.reduce((dropped, queue) => dropped + queue.spill(share), 0);
  }

  /** Call inside the commit's transaction. */
  store(isCheckpoint: boolean): StoredQueue[] {
    for (const queue of this.#removed.splice(0)) {
      queue.dropAll();
      queue.store(isCheckpoint);
    }
    return this.#queues.map((queue) => queue.store(isCheckpoint));
  }

  #open(stored: StoredQueue): void {
    const taken = [...this.#queues, ...this.#removed].map(({ slot }) => slot);
    let slot = this.#firstSlot;
    while (taken.includes(slot)) slot++;
    this.#queues.push(new PostQueue(this.#records, { pages: { slot, first: 0, next: 0, lastPost: 0 }, ...stored }));
  }
}
