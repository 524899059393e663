import type { SceneEvent } from "../../schemas/events.ts";

/**
 * Something that a scene sends to the outside world: socket frames, webhook posts, or calls to other objects. A batch
 * ends with `prepare` on every output, then a commit if one is due, then `send` on every output. An output lasts as
 * long as its scene is in memory, and is rebuilt from what it stored.
 */
export interface Output<Stored = unknown> {
  /** Before a commit: applies commands and marks changes. It may run twice before one `send`, and sends nothing. */
  prepare?(): void;
  /** Inside the commit's transaction: returns the output's part of the commit. */
  store(isCheckpoint: boolean): Stored;
  /** After the commit. It must not wait: a reply comes back in a later batch, through `Enqueue`. */
  send(): void;
  /** When the object must be woken for this output, even from hibernation; Infinity for never. */
  readonly nextAlarm: number;
  /**
   * Picks the events that must leave on time, for which an unwatched scene is woken. It is also asked about events that
   * have not happened, so it must change nothing. Undefined when no event could qualify, which saves looking ahead.
   */
  readonly awaits?: ((event: SceneEvent) => boolean) | undefined;
  /** When the output next needs a batch. The timer that waits for this keeps the object awake. */
  readonly nextTimer?: number;
  /** The output is waiting for a reply, so the object is still awake and billed. */
  readonly isBusy?: boolean;
}

/**
 * Runs `task` in a later batch. The scene may have been reloaded by then, so the task is given the current output.
 * The promise also resolves if the task was skipped because the scene is gone or set aside.
 */
export type Enqueue<T> = (task: (current: T) => void) => Promise<unknown>;
