import type { Command } from "../../schemas/commands.ts";
import type { SceneEvent } from "../../schemas/events.ts";
import type { WebhookPayload } from "../../schemas/webhook.ts";
import { isObject } from "../../src/core/value.ts";
import { readDocument } from "../../src/document/read.ts";
import { isRefusal } from "../host/failure.ts";
import { type HostedScene, LAZY_COMMIT_MS } from "../host/hosted-scene.ts";
import type { Chore } from "../host/job-queue.ts";
import type { Poster } from "../host/platform.ts";
import type { Post, PostQueue } from "./post-queue.ts";

type Outcome = { answer: string } | { error: string };

const REPORT_KEYS = ["outcome", "blackboard", "invoke"];

/** Takes stored posts to their addresses, one at a time for each. */
export class Courier {
  readonly #poster: Poster;
  readonly #submit: (chore: Chore) => Promise<unknown>;
  /** The ids of the queues that have a post under way. */
  readonly #busy = new Set<string>();

  constructor(poster: Poster, submit: (chore: Chore) => Promise<unknown>) {
    this.#poster = poster;
    this.#submit = submit;
  }

  get isBusy(): boolean {
    return this.#busy.size > 0;
  }

  /** Call after each commit. */
  dispatch(hosted: HostedScene): void {
    for (const queue of hosted.outbox.queues) {
      const post = this.#busy.has(queue.state.id) ? undefined : queue.next(hosted.now);
      if (post) void this.#carry(hosted.header.id, queue, post);
    }
  }

  async #carry(scene: string, { state: { id, url } }: PostQueue, post: Post): Promise<void> {
    this.#busy.add(id);
    const data: SceneEvent = JSON.parse(post.event);
    const payload: WebhookPayload = { type: data.type, timestamp: new Date(post.at).toISOString(), scene, data };
    const outcome: Outcome = await this.#poster
      .post({ url, id: `msg_${id}_${post.n}`, body: JSON.stringify(payload) })
      .then(
        (answer) => ({ answer }),
        (error: Error) => ({ error: error.message }),
      );
    let isSettled = false;
    // The scene may have been loaded afresh or updated meanwhile, so its queue is looked up again.
    await this.#submit((hosted) => {
      isSettled = true;
      this.#busy.delete(id);
      const queue = hosted.outbox.queues.find(({ state }) => state.id === id);
      if (queue) settle(hosted, queue, post, outcome);
    });
    if (!isSettled) this.#busy.delete(id);
  }
}

function settle(hosted: HostedScene, queue: PostQueue, post: Post, outcome: Outcome): void {
  if ("error" in outcome) {
    queue.failed(outcome.error, hosted.now);
    hosted.commits.owe();
    return;
  }
  queue.delivered(post);
  // Forgetting a delivery only repeats it, so a run of them shares one commit.
  hosted.commits.owe(queue.length === 0 && !hosted.pace.isLive ? 0 : hosted.now + LAZY_COMMIT_MS);
  const event: SceneEvent = JSON.parse(post.event);
  if (!("order" in event) || !hosted.outbox.isOrderFor(queue, event)) return;
  try {
    const body = reportIn(outcome.answer);
    if (body) hosted.apply({ type: "report", order: event.order, body } as Command);
  } catch (error) {
    if (!isRefusal(error)) throw error;
    queue.state.lastError = `its report on ${event.order} was refused: ${error.message}`.slice(0, 500);
    hosted.log(`a webhook answered, but ${JSON.stringify(queue.state.lastError)}`);
  }
}

/** An answer such as "OK" or `{ "received": true }` only acknowledges. */
function reportIn(answer: string): unknown {
  if (!answer.trimStart().startsWith("{")) return undefined;
  const body = readDocument(answer, "json");
  return isObject(body) && REPORT_KEYS.some((key) => Object.hasOwn(body, key)) ? body : undefined;
}
