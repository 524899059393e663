import type { WebhookStatus } from "../../schemas/webhook.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Post, QueueState, StoredQueue } from "../storage/format.ts";

const FIRST_RETRY_MS = 1_000;
const LONGEST_RETRY_MS = 3_600_000;
/** An alarm is set this far behind a post in flight, in case the object stops before the response comes. */
const IN_FLIGHT_ALARM_MS = 2 * HOST_LIMITS.webhookTimeoutMs;

/** The posts that wait for one address, oldest first. */
export class PostQueue {
  readonly state: QueueState;
  readonly #posts: Post[];
  #size: number;

  constructor({ posts, ...state }: StoredQueue) {
    this.state = state;
    this.#posts = posts.filter(({ n }) => n > state.done);
    this.#size = this.#posts.reduce((size, { event }) => size + event.length, 0);
  }

  static empty(url: string, id: string): PostQueue {
    return new PostQueue({ url, id, done: 0, dropped: 0, failures: 0, lastError: null, retryAt: 0, posts: [] });
  }

  get length(): number {
    return this.#posts.length;
  }

  /** When the queue is full, the oldest posts are dropped. */
  add(event: string, maxSize: number): void {
    this.#posts.push({ n: this.state.done + this.length + 1, at: 0, event });
    this.#size += event.length;
    while (this.length > HOST_LIMITS.webhookPosts || (this.#size > maxSize && this.length > 1)) this.#drop();
  }

  /** The post to send now, if any. */
  next(now: number): Post | undefined {
    const [first] = this.#posts;
    return first && first.at > 0 && this.state.retryAt <= now ? first : undefined;
  }

  /** Called just before a commit, so posts that are not yet stored count too. */
  nextAlarm(now: number): number {
    if (this.length === 0) return Infinity;
    return this.state.retryAt > now ? this.state.retryAt : now + IN_FLIGHT_ALARM_MS;
  }

  delivered(post: Post): void {
    Object.assign(this.state, { failures: 0, lastError: null, retryAt: 0 });
    if (this.#posts[0]?.n === post.n) this.#shift();
  }

  failed(error: string, now: number): void {
    const { state } = this;
    state.retryAt = now + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** state.failures++);
    state.lastError = error;
    while (this.#posts[0]?.at && now - this.#posts[0].at > HOST_LIMITS.webhookAgeMs) this.#drop();
  }

  /** Call inside the commit's transaction. A journal entry holds only the new posts. */
  store(isCheckpoint: boolean, now: number): StoredQueue {
    const fresh = this.#posts.slice(this.#posts.findLastIndex(({ at }) => at > 0) + 1);
    for (const post of fresh) post.at = now;
    return { ...this.state, posts: isCheckpoint ? this.#posts : fresh };
  }

  status(): WebhookStatus {
    const { url, dropped, failures, lastError, retryAt } = this.state;
    const retry = failures > 0 && this.length > 0 ? new Date(retryAt).toISOString() : null;
    return { url, queued: this.length, dropped, failures, lastError, retryAt: retry };
  }

  #drop(): void {
    this.#shift();
    this.state.dropped++;
  }

  #shift(): void {
    const post = this.#posts.shift() as Post;
    this.#size -= post.event.length;
    this.state.done = post.n;
  }
}
