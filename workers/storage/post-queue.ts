import type { Post, QueueState, StoredQueue } from "./format.ts";
import { PostPages } from "./post-pages.ts";
import type { Records } from "./records.ts";

/** The newest posts are stored in the commit's own row, at no cost. This many characters of them become a page. */
const PAGE_SIZE = 256 * 1024;
/** What JSON adds to each event in a page. */
const POST_OVERHEAD = 64;

const sizeOf = ({ event }: Post) => event.length + POST_OVERHEAD;

/** The events that wait for one receiver, oldest first. A queue of any length takes two pages of memory. */
export class PostQueue {
  readonly state: QueueState;
  readonly #pages: PostPages;
  /** The posts that are in no page. */
  #tail: Post[];
  #tailSize: number;
  /** The `n` of the newest post, and of the newest that has been committed. */
  #last: number;
  #lastStored: number;

  constructor(records: Records, { posts, pages, ...state }: Required<Pick<StoredQueue, "pages">> & StoredQueue) {
    const before = Math.max(state.done, pages.lastPost);
    this.state = state;
    this.#pages = new PostPages(records, pages);
    this.#tail = posts.filter(({ n }) => n > before);
    this.#tailSize = this.#tail.reduce((size, post) => size + sizeOf(post), 0);
    this.#last = before + this.#tail.length;
    this.#lastStored = this.#last;
  }

  get length(): number {
    return this.#last - this.state.done;
  }

  get slot(): number {
    return this.#pages.state.slot;
  }

  get oldest(): Post | undefined {
    const posts = this.#pages.length > 0 ? this.#pages.first() : this.#tail;
    return posts[0] && posts[this.state.done + 1 - posts[0].n];
  }

  /** The oldest post, once it has been committed and so may be sent. */
  get head(): Post | undefined {
    return this.state.done < this.#lastStored ? this.oldest : undefined;
  }

  add(event: string, now: number, depth = 0): void {
    const post = { n: ++this.#last, at: now, event, ...(depth > 0 && { depth }) };
    this.#tail.push(post);
    this.#tailSize += sizeOf(post);
  }

  /** Moves the tail into pages. Past `maxSize` the oldest pages are dropped; returns how many posts those held. */
  spill(maxSize: number): number {
    while (this.#tailSize >= PAGE_SIZE) {
      let [count, size] = [0, 0];
      while (size < PAGE_SIZE) size += sizeOf(this.#tail[count++] as Post);
      this.#pages.push(this.#tail.splice(0, count));
      this.#tailSize -= size;
    }
    const { done } = this.state;
    while (this.#pages.length * PAGE_SIZE > maxSize) {
      this.state.done = (this.#pages.first().at(-1) as Post).n;
      this.#pages.shift();
    }
    this.state.dropped += this.state.done - done;
    return this.state.done - done;
  }

  /** Removes the oldest post, unless `post` has been dropped since it was sent. */
  remove({ n }: Post): void {
    if (n !== this.state.done + 1) return;
    this.state.done = n;
    if (this.#pages.length === 0) this.#tailSize -= sizeOf(this.#tail.shift() as Post);
    else if (this.#pages.first().at(-1)?.n === n) this.#pages.shift();
  }

  drop(post: Post): void {
    const { done } = this.state;
    this.remove(post);
    this.state.dropped += this.state.done - done;
  }

  dropAll(): void {
    this.state.dropped += this.length;
    this.state.done = this.#last;
    while (this.#pages.length > 0) this.#pages.shift();
    this.#tail = [];
    this.#tailSize = 0;
  }

  /** Call inside the commit's transaction. A journal entry holds only the new posts. */
  store(isCheckpoint: boolean): StoredQueue {
    const posts = isCheckpoint ? this.#tail : this.#tail.filter(({ n }) => n > this.#lastStored);
    this.#lastStored = this.#last;
    this.#pages.sweep();
    return { ...this.state, pages: this.#pages.state, posts };
  }
}
