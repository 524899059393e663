import type { SceneEvent } from "../../schemas/events.ts";
import { backoffMs } from "../core/backoff.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Post } from "../storage/format.ts";
import type { PostQueue } from "../storage/post-queue.ts";
import type { PostQueues } from "../storage/post-queues.ts";
import type { Handlers } from "./handlers.ts";
import type { Handler } from "./options.ts";
import type { CallOutcome } from "./runner.ts";
import type { Waiting } from "./waiting.ts";

/** How long one handler's first attempt at an event holds up the later events of other handlers. */
const PATIENCE_MS = 1_000;

/** The oldest post of one queue. `id` is the handler's `context.id`. */
interface Head extends Waiting {
  queue: PostQueue;
  post: Post;
  event: SceneEvent;
  /** The post is an order that ended before its handler could be called. */
  isOrder: boolean;
}

/**
 * Calls the handlers of queued events, oldest first and one at a time. A handler that is slow or failing holds up only
 * its own queue.
 */
export class EventCalls {
  /** The call that the other queues are waiting for. */
  #leader = { id: "", until: 0 };
  /** When the queues that wait for the leader stop waiting; Infinity if none is. */
  nextTimer = Infinity;

  constructor(
    private readonly hosted: HostedScene,
    private readonly handlers: Handlers,
    private readonly queues: PostQueues,
    private readonly byQueue: ReadonlyMap<string, Handler>,
  ) {}

  get waiting(): Head[] {
    return this.queues.all.flatMap((queue) => {
      const { oldest: post, state } = queue;
      if (!post) return [];
      const event: SceneEvent = JSON.parse(post.event);
      const isOrder = state.url.startsWith("orders.");
      const id = isOrder && "order" in event ? event.order : `${state.id}-${post.n}`;
      return { id, retryAt: state.retryAt, queue, post, event, isOrder };
    });
  }

  prepare(): void {
    const { hosted, handlers } = this;
    for (const { id, queue, post } of this.waiting) {
      if (handlers.isCalling(id) || (queue.state.attempts ?? 0) < HOST_LIMITS.eventAttempts) continue;
      finish(queue, post);
      handlers.noteDropped(queue.state.url, "every attempt failed", id);
    }
    this.nextTimer = Infinity;
    for (const head of this.waiting.sort((a, b) => a.event.seq - b.event.seq)) {
      if (handlers.isCalling(head.id) || head.retryAt > hosted.now) continue;
      const { id, until } = this.#leader;
      if (handlers.isCalling(id) && until > hosted.now) this.nextTimer = until;
      else if (handlers.canCall()) this.#call(head);
    }
  }

  #call(head: Head): void {
    const { id, queue, post, event, isOrder } = head;
    const { state } = queue;
    const { now } = this.hosted;
    state.attempts = (state.attempts ?? 0) + 1;
    state.retryAt = now + delayOf(queue);
    if (state.attempts === 1) this.#leader = { id, until: now + PATIENCE_MS };
    this.handlers.call({
      id,
      attempt: state.attempts,
      handler: this.byQueue.get(state.url) as Handler,
      subject: isOrder && "order" in event ? { id, agent: event.agent, name: event.name, with: event.with } : event,
      depth: post.depth ?? 0,
      isTooLate: isOrder,
      settle: ({ events }, outcome) => events.#settle(state.id, head, outcome),
    });
  }

  #settle(queueId: string, { id, post, isOrder }: Head, outcome: CallOutcome): void {
    const queue = this.queues.all.find(({ state }) => state.id === queueId);
    if (queue?.oldest?.n !== post.n) return;
    const { state } = queue;
    if ("error" in outcome && !isOrder) {
      state.retryAt = this.hosted.now + delayOf(queue);
      state.failures++;
      this.handlers.noteFailure(state.url, outcome.error, { id, attempt: state.attempts });
    } else {
      state.failures = 0;
      finish(queue, post);
    }
  }
}

/** Each event that is given up doubles the next one's delays, so a handler that is simply broken soon costs little. */
const delayOf = ({ state: { attempts = 1, failures } }: PostQueue) =>
  backoffMs(attempts - 1 + Math.floor(failures / HOST_LIMITS.eventAttempts));

function finish(queue: PostQueue, post: Post): void {
  queue.remove(post);
  Object.assign(queue.state, { attempts: 0, retryAt: 0 });
}
