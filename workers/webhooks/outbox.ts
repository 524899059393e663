import type { SceneEvent } from "../../schemas/events.ts";
import type { Webhook, WebhookStatus } from "../../schemas/webhook.ts";
import { HOST_LIMITS } from "../limits.ts";
import { PostQueue, type StoredQueue } from "./post-queue.ts";

/** "interrupt" and "interrupt.*" each stand for every `interrupt.` event, and "*" for all. */
const isNamed = (type: string, name: string) =>
  name === type || name === "*" || type.startsWith(`${name.replace(/\.\*$/, "")}.`);

const takesOrder = ({ orders }: Webhook, event: SceneEvent): boolean =>
  event.type === "order.issued" && (typeof orders === "boolean" ? orders : orders.includes(event.name));

/** What a scene owes its webhooks: one queue for each address. It is stored in the same commit as its events. */
export class Outbox {
  /** The most pressing thing that waits for a commit. */
  unstored: "nothing" | "event" | "order" = "nothing";
  queues: PostQueue[];

  readonly #uniqueId: () => string;
  #webhooks: Webhook[] = [];

  /** `stored` has what each commit since the checkpoint carried. */
  constructor(stored: StoredQueue[][], uniqueId: () => string) {
    this.#uniqueId = uniqueId;
    const postsOf = (id: string) => stored.flat().flatMap((queue) => (queue.id === id ? queue.posts : []));
    this.queues = (stored.at(-1) ?? []).map((queue) => new PostQueue({ ...queue, posts: postsOf(queue.id) }));
  }

  /** An address that stays keeps its queue, and is tried again at once if the world was updated. */
  follow(webhooks: Webhook[]): void {
    if (this.#webhooks.length > 0) for (const { state } of this.queues) state.retryAt = 0;
    this.#webhooks = webhooks;
    this.queues = [...new Set(webhooks.map(({ url }) => url))].map(
      (url) => this.queues.find(({ state }) => state.url === url) ?? PostQueue.empty(url, this.#uniqueId()),
    );
  }

  add(event: SceneEvent): void {
    for (const queue of this.queues) {
      const isOrder = this.isOrderFor(queue, event);
      const isWanted = isOrder || this.#any(queue, ({ events }) => events.some((name) => isNamed(event.type, name)));
      if (!isWanted) continue;
      queue.add(JSON.stringify(event), HOST_LIMITS.webhookBytes / this.queues.length);
      if (this.unstored !== "order") this.unstored = isOrder ? "order" : "event";
    }
  }

  /** Only an address that the world gives an order to may report on it. */
  isOrderFor(queue: PostQueue, event: SceneEvent): boolean {
    return this.#any(queue, (webhook) => takesOrder(webhook, event));
  }

  nextAlarm(now: number): number {
    return Math.min(...this.queues.map((queue) => queue.nextAlarm(now)));
  }

  store(isCheckpoint: boolean, now: number): StoredQueue[] {
    this.unstored = "nothing";
    return this.queues.map((queue) => queue.store(isCheckpoint, now));
  }

  statuses(): WebhookStatus[] {
    return this.queues.map((queue) => queue.status());
  }

  #any({ state }: PostQueue, test: (webhook: Webhook) => boolean): boolean {
    return this.#webhooks.some((webhook) => webhook.url === state.url && test(webhook));
  }
}
