import { backoffMs } from "../core/backoff.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { PostFailure } from "../core/platform.ts";
import type { PostQueue } from "../storage/post-queue.ts";

const GONE = 410;

/** Decides what a failed post means for its queue: when to try again, and what to give up. */
export function noteFailure(queue: PostQueue, { error, status, retryAfter }: PostFailure, now: number): void {
  const { state } = queue;
  const backoff = backoffMs(state.failures++);
  state.retryAt = now + Math.max(backoff, Math.min(delayIn(retryAfter, now), HOST_LIMITS.webhookAgeMs));
  state.lastError = error;
  state.failingSince ??= now;
  if (status === GONE) {
    state.isGone = true;
    queue.dropAll();
  }
  // A post that grew old behind others, while the receiver was answering, still gets its day of retries.
  const cutoff = now - HOST_LIMITS.webhookAgeMs;
  while (state.failingSince < cutoff && queue.head && queue.head.at < cutoff) queue.drop(queue.head);
}

/** A `Retry-After` header holds seconds or a date. Any other text asks for no delay. */
const delayIn = (header = "", now: number): number =>
  /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now || 0;
