import type { Command } from "../../schemas/commands.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import type { Webhook, WebhookStatus } from "../../schemas/webhook.ts";
import { isObject } from "../../src/core/value.ts";
import { readDocument } from "../../src/document/read.ts";
import { isRefusal } from "../core/failure.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Output } from "../scene/output.ts";
import type { Post, StoredQueue } from "../storage/format.ts";
import type { PostOutcome, WebhookDispatcher } from "./dispatcher.ts";
import { PostQueue } from "./post-queue.ts";

const REPORT_KEYS = ["outcome", "blackboard", "invoke"];

/** The patterns "interrupt" and "interrupt.*" each match every `interrupt.` event, and "*" matches all events. */
const matches = (type: string, pattern: string) =>
  pattern === type || pattern === "*" || type.startsWith(`${pattern.replace(/\.\*$/, "")}.`);

const takesEvent = ({ events }: Webhook, { type }: SceneEvent) => events.some((pattern) => matches(type, pattern));

const takesOrder = ({ orders }: Webhook, event: SceneEvent): boolean =>
  event.type === "order.issued" && (typeof orders === "boolean" ? orders : orders.includes(event.name));

/** A transactional outbox: one queue of posts for each webhook address, stored in the same commit as their events. */
export class Outbox implements Output<StoredQueue[]> {
  readonly #hosted: HostedScene;
  readonly #dispatcher: WebhookDispatcher;
  readonly #uniqueId: () => string;
  #queues: PostQueue[];
  #webhooks: Webhook[] = [];

  /** `stored` holds the queues of the checkpoint and of each journal entry since. */
  constructor(hosted: HostedScene, stored: StoredQueue[][], dispatcher: WebhookDispatcher, uniqueId: () => string) {
    this.#hosted = hosted;
    this.#dispatcher = dispatcher;
    this.#uniqueId = uniqueId;
    const postsOf = (id: string) => stored.flat().flatMap((queue) => (queue.id === id ? queue.posts : []));
    this.#queues = (stored.at(-1) ?? []).map((queue) => new PostQueue({ ...queue, posts: postsOf(queue.id) }));
    this.#readWebhooks();
    hosted.scene.listen((event) => this.add(event));
    hosted.onReset(() => {
      // An update may have fixed whatever made an address fail, so each is tried again at once.
      for (const { state } of this.#queues) state.retryAt = 0;
      this.#readWebhooks();
    });
  }

  get nextAlarm(): number {
    return Math.min(...this.#queues.map((queue) => queue.nextAlarm(this.#hosted.now)));
  }

  get isBusy(): boolean {
    return this.#dispatcher.isBusy;
  }

  add(event: SceneEvent): void {
    for (const queue of this.#queues) {
      const isOrder = this.#isFor(queue, takesOrder, event);
      if (!isOrder && !this.#isFor(queue, takesEvent, event)) continue;
      queue.add(JSON.stringify(event), HOST_LIMITS.webhookBytes / this.#queues.length);
      this.#hosted.markDirty(isOrder ? "orderShown" : "webhookQueued");
    }
  }

  store(isCheckpoint: boolean): StoredQueue[] {
    return this.#queues.map((queue) => queue.store(isCheckpoint, this.#hosted.now));
  }

  send(): void {
    const { header, now } = this.#hosted;
    for (const queue of this.#queues) {
      const post = queue.next(now);
      if (post) void this.#dispatcher.dispatch(header.id, queue.state, post);
    }
  }

  /** Records how a post went. An update may have removed the post's queue meanwhile. */
  settle(queueId: string, post: Post, outcome: PostOutcome): void {
    const hosted = this.#hosted;
    const queue = this.#queues.find(({ state }) => state.id === queueId);
    if (!queue) return;
    if ("error" in outcome) {
      queue.failed(outcome.error, hosted.now);
      hosted.markDirty("webhookFailed");
      return;
    }
    queue.delivered(post);
    hosted.markDirty(queue.length === 0 ? "webhookQueueEmptied" : "webhookDelivered");
    const event: SceneEvent = JSON.parse(post.event);
    // Only an address that the world sends an order to may report on that order.
    if ("order" in event && this.#isFor(queue, takesOrder, event)) this.#report(queue, event.order, outcome.answer);
  }

  statuses(): WebhookStatus[] {
    return this.#queues.map((queue) => queue.status());
  }

  /** An address that is still in the world keeps its queue. */
  #readWebhooks(): void {
    this.#webhooks = this.#hosted.scene.world.definition.webhooks;
    this.#queues = [...new Set(this.#webhooks.map(({ url }) => url))].map(
      (url) => this.#queues.find(({ state }) => state.url === url) ?? PostQueue.empty(url, this.#uniqueId()),
    );
  }

  #isFor({ state }: PostQueue, takes: typeof takesEvent, event: SceneEvent): boolean {
    return this.#webhooks.some((webhook) => webhook.url === state.url && takes(webhook, event));
  }

  #report({ state }: PostQueue, order: string, answer: string): void {
    try {
      const body = reportIn(answer);
      if (body) this.#hosted.apply({ type: "report", order, body } as Command);
    } catch (error) {
      if (!isRefusal(error)) throw error;
      state.lastError = `its report on ${order} was refused: ${error.message}`.slice(0, 500);
      this.#hosted.log.error("a webhook's report was refused", { order, cause: error.message });
    }
  }
}

/** Undefined for an answer that only acknowledges the post, such as "OK" or `{ "received": true }`. */
function reportIn(answer: string): unknown {
  if (!answer.trimStart().startsWith("{")) return undefined;
  const body = readDocument(answer, "json");
  return isObject(body) && REPORT_KEYS.some((key) => Object.hasOwn(body, key)) ? body : undefined;
}
