import type { Command } from "../../schemas/commands.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import type { Webhook, WebhookStatus } from "../../schemas/webhook.ts";
import { isObject } from "../../src/core/value.ts";
import { readDocument } from "../../src/document/read.ts";
import { matches } from "../core/event-patterns.ts";
import { isRefusal } from "../core/failure.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { PostFailure, PostOutcome } from "../core/platform.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Output } from "../scene/output.ts";
import type { Post, StoredQueue } from "../storage/format.ts";
import type { PostQueue } from "../storage/post-queue.ts";
import type { PostQueues } from "../storage/post-queues.ts";
import type { WebhookDispatcher } from "./dispatcher.ts";
import { noteFailure } from "./retry.ts";

/** An alarm is set this far behind a post in flight, in case the object stops before the response comes. */
const IN_FLIGHT_ALARM_MS = 2 * HOST_LIMITS.webhookTimeoutMs;
const REPORT_KEYS = ["outcome", "blackboard", "invoke"];

const takesEvent = ({ events }: Webhook, { type }: SceneEvent) => events.some((pattern) => matches(type, pattern));

const takesOrder = ({ orders }: Webhook, event: SceneEvent): boolean =>
  event.type === "order.issued" && (typeof orders === "boolean" ? orders : orders.includes(event.name));

/** A transactional outbox: one queue of posts for each webhook address, stored in the same commit as their events. */
export class Outbox implements Output<StoredQueue[]> {
  readonly #hosted: HostedScene;
  readonly #dispatcher: WebhookDispatcher;
  readonly #uniqueId: () => string;
  readonly #queues: PostQueues;
  #webhooks: Webhook[] = [];

  constructor(hosted: HostedScene, queues: PostQueues, dispatcher: WebhookDispatcher, uniqueId: () => string) {
    this.#hosted = hosted;
    this.#dispatcher = dispatcher;
    this.#uniqueId = uniqueId;
    this.#queues = queues;
    this.#readWebhooks();
    hosted.scene.listen((event) => {
      // One long `advance` may queue more than memory holds, so pages are written without waiting for its commit.
      if (this.add(event)) this.#spill();
    });
    hosted.onReset(() => {
      // An update may have fixed whatever made an address fail, so each is tried again at once.
      for (const { state } of queues.all) Object.assign(state, { retryAt: 0, isGone: undefined });
      this.#readWebhooks();
    });
  }

  /** Read just before a commit, so posts that are not yet stored count too. */
  get nextAlarm(): number {
    const { now } = this.#hosted;
    const waiting = this.#queues.all.filter(({ length }) => length > 0);
    return Math.min(...waiting.map(({ state }) => (state.retryAt > now ? state.retryAt : now + IN_FLIGHT_ALARM_MS)));
  }

  get awaits(): Output["awaits"] {
    return this.#queues.all.some(({ state }) => !state.isGone) ? this.#isTakenByAny : undefined;
  }

  get isBusy(): boolean {
    return this.#dispatcher.isBusy;
  }

  /** Returns whether any address takes the event. */
  add(event: SceneEvent): boolean {
    let json: string | undefined;
    for (const queue of this.#queues.all) {
      if (!this.#takes(queue, event)) continue;
      json ??= JSON.stringify(event);
      queue.add(json, this.#hosted.now);
      this.#hosted.markDirty(this.#isFor(queue, takesOrder, event) ? "orderShown" : "webhookQueued");
    }
    return json !== undefined;
  }

  store(isCheckpoint: boolean): StoredQueue[] {
    this.#spill();
    return this.#queues.store(isCheckpoint);
  }

  send(): void {
    const { header, now } = this.#hosted;
    const deliveries = this.#queues.all.flatMap((queue) => {
      const post = queue.state.retryAt <= now && queue.head;
      const ownSecret = this.#webhooks.some(({ url, ownSecret }) => url === queue.state.url && ownSecret);
      return post ? { queue: queue.state, post, ownSecret } : [];
    });
    this.#dispatcher.dispatch(header.id, deliveries);
  }

  /** Records how a post went. An update may have removed the post's queue meanwhile. */
  settle(queueId: string, post: Post, outcome: PostOutcome): void {
    const hosted = this.#hosted;
    const queue = this.#queues.all.find(({ state }) => state.id === queueId);
    if (!queue) return;
    if ("error" in outcome) {
      this.#failed(queue, outcome);
      return;
    }
    Object.assign(queue.state, { failures: 0, lastError: null, retryAt: 0, failingSince: undefined });
    queue.remove(post);
    hosted.markDirty(queue.length === 0 ? "webhookQueueEmptied" : "webhookDelivered");
    const event: SceneEvent = JSON.parse(post.event);
    // Only an address that the world sends an order to may report on that order.
    if ("order" in event && this.#isFor(queue, takesOrder, event)) this.#report(queue, event.order, outcome.answer);
  }

  statuses(): WebhookStatus[] {
    return this.#queues.all.map(({ length, state: { url, dropped, failures, lastError, retryAt, isGone = false } }) => {
      const retry = failures > 0 && length > 0 ? new Date(retryAt).toISOString() : null;
      return { url, queued: length, dropped, failures, lastError, retryAt: retry, gone: isGone };
    });
  }

  #failed(queue: PostQueue, failure: PostFailure): void {
    const hosted = this.#hosted;
    const { url, dropped: droppedBefore } = queue.state;
    noteFailure(queue, failure, hosted.now);
    hosted.markDirty("webhookFailed");
    // The rest of an address often holds a secret.
    const fields = { host: new URL(url).host, cause: failure.error };
    const dropped = queue.state.dropped - droppedBefore;
    if (dropped > 0) hosted.log.error("a webhook failed, and posts were dropped", { ...fields, dropped });
    else hosted.log.warn("a webhook failed, and will be tried again", fields);
  }

  #spill(): void {
    const dropped = this.#queues.spill();
    if (dropped > 0) this.#hosted.log.error("the webhooks' backlog is full, and posts were dropped", { dropped });
  }

  #readWebhooks(): void {
    this.#webhooks = this.#hosted.scene.world.definition.webhooks;
    const urls = this.#webhooks.map(({ url }) => url);
    this.#queues.setReceivers(urls, this.#uniqueId);
  }

  readonly #isTakenByAny = (event: SceneEvent): boolean => this.#queues.all.some((queue) => this.#takes(queue, event));

  #takes(queue: PostQueue, event: SceneEvent): boolean {
    return !queue.state.isGone && (this.#isFor(queue, takesOrder, event) || this.#isFor(queue, takesEvent, event));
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
