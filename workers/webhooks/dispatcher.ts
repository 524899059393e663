import type { SceneEvent } from "../../schemas/events.ts";
import type { WebhookPayload } from "../../schemas/webhook.ts";
import type { Poster } from "../core/platform.ts";
import type { Enqueue } from "../scene/output.ts";
import type { Post, QueueState } from "../storage/format.ts";
import type { Outbox } from "./outbox.ts";

export type PostOutcome = { answer: string } | { error: string };

/** Sends committed posts, one at a time for each address. It outlives a reload of the scene, as its requests do. */
export class WebhookDispatcher {
  readonly #poster: Poster;
  readonly #enqueue: Enqueue<Outbox>;
  /** The ids of the queues that have a post in flight. */
  readonly #inFlight = new Set<string>();

  constructor(poster: Poster, enqueue: Enqueue<Outbox>) {
    this.#poster = poster;
    this.#enqueue = enqueue;
  }

  get isBusy(): boolean {
    return this.#inFlight.size > 0;
  }

  /** Does nothing while the queue has a post in flight. The outcome goes to `Outbox.settle`, in a later batch. */
  async dispatch(scene: string, { id, url }: QueueState, post: Post): Promise<void> {
    if (this.#inFlight.has(id)) return;
    this.#inFlight.add(id);
    const data: SceneEvent = JSON.parse(post.event);
    const payload: WebhookPayload = { type: data.type, timestamp: new Date(post.at).toISOString(), scene, data };
    const outcome: PostOutcome = await this.#poster
      .post({ url, id: `msg_${id}_${post.n}`, body: JSON.stringify(payload) })
      .then(
        (answer) => ({ answer }),
        (error: Error) => ({ error: error.message }),
      );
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
