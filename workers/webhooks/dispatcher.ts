import type { SceneEvent } from "../../schemas/events.ts";
import type { WebhookPayload } from "../../schemas/webhook.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Poster } from "../core/platform.ts";
import type { Enqueue } from "../scene/output.ts";
import type { Post, QueueState } from "../storage/format.ts";
import type { Outbox } from "./outbox.ts";

/** Addresses that are failing, and so may hang, share this many connections. The rest are kept for those that answer. */
const RETRY_CONNECTIONS = HOST_LIMITS.webhookConnections / 2;

/** The next post of one queue. */
export interface Delivery {
  queue: QueueState;
  post: Post;
  ownSecret: boolean;
}

/**
 * Sends committed posts, one at a time for each address. It outlives a reload of the scene, as its requests do.
 * Cloudflare would hold back a seventh request while its timeout ran, so that request waits here instead.
 */
export class WebhookDispatcher {
  readonly #poster: Poster;
  readonly #enqueue: Enqueue<Outbox>;
  /** By the id of each queue that has a post in flight: whether the post is a retry. */
  readonly #inFlight = new Map<string, boolean>();
  /** The ids of the queues that are waiting for a connection, longest first. */
  #waiting: string[] = [];

  constructor(poster: Poster, enqueue: Enqueue<Outbox>) {
    this.#poster = poster;
    this.#enqueue = enqueue;
  }

  get isBusy(): boolean {
    return this.#inFlight.size > 0;
  }

  /** Sends as many as there are connections for. Each outcome goes to `Outbox.settle`, in a later batch. */
  dispatch(scene: string, deliveries: Delivery[]): void {
    const ready = new Map(deliveries.map((delivery) => [delivery.queue.id, delivery]));
    const line = new Set([...this.#waiting, ...ready.keys()]);
    this.#waiting = [];
    for (const id of line) {
      const delivery = ready.get(id);
      if (!delivery || this.#inFlight.has(id)) continue;
      if (this.#hasRoom(delivery.queue.failures > 0)) void this.#send(scene, delivery);
      else this.#waiting.push(id);
    }
  }

  #hasRoom(isRetry: boolean): boolean {
    const retries = [...this.#inFlight.values()].filter(Boolean).length;
    return this.#inFlight.size < HOST_LIMITS.webhookConnections && (!isRetry || retries < RETRY_CONNECTIONS);
  }

  async #send(scene: string, { queue: { id, url, failures }, post, ownSecret }: Delivery): Promise<void> {
    this.#inFlight.set(id, failures > 0);
    const data: SceneEvent = JSON.parse(post.event);
    const payload: WebhookPayload = { type: data.type, timestamp: new Date(post.at).toISOString(), scene, data };
    const outcome = await this.#poster.post({
      url,
      id: `msg_${id}_${post.n}`,
      body: JSON.stringify(payload),
      ownSecret,
    });
    let isSettled = false;
    await this.#enqueue((outbox) => {
      isSettled = true;
      // Freed inside the batch, so that the same batch can send the queue's next post.
      this.#inFlight.delete(id);
      outbox.settle(id, post, outcome);
    });
    if (!isSettled) this.#inFlight.delete(id);
  }
}
