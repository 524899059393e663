import type { Scene } from "../../src/scene/scene.ts";
import type { Pace } from "./pace.ts";

/** How long a change that nobody is waiting for may stay unstored. */
const LAZY_COMMIT_MS = 5_000;
const SOON_COMMIT_MS = 1_000;

type Urgency =
  /** At the end of this batch, and as a checkpoint, because the journal could not replay the change. */
  | "checkpoint"
  /** At the end of this batch. */
  | "now"
  /** Within `LAZY_COMMIT_MS`, so that many changes share one commit. */
  | "lazy"
  /** Lazy while a timer runs the ticks. Otherwise now, since waiting would keep the object awake and billed. */
  | "lazyOnTimer"
  /** The same, but within `SOON_COMMIT_MS`, because something cannot be sent until it is stored. */
  | "soonOnTimer";

const DELAY_MS: Partial<Record<Urgency, number>> = {
  lazy: LAZY_COMMIT_MS,
  lazyOnTimer: LAZY_COMMIT_MS,
  soonOnTimer: SOON_COMMIT_MS,
};

/** Every kind of change, and how soon it must be stored. */
const URGENCY = {
  world: "checkpoint",
  save: "checkpoint",
  rollback: "checkpoint",
  /** An own agent's tick 0, which runs outside any command. */
  firstTick: "checkpoint",
  /** A whole slice of catching up, which would be too slow to run again. */
  fullSlice: "checkpoint",
  /** After a deploy a replay may go differently, and must not undo a departure that has been sent. */
  journeyStarted: "checkpoint",

  command: "now",
  /** A pause, a new speed or an `advance`. */
  clock: "now",
  /** The answer to a client's idempotency key, even if the request changed nothing: a repeat of it might. */
  receipt: "now",
  /** Only a commit sets the next alarm. */
  alarmRang: "now",
  /** The game is about to hear of an order, by any route, and may act on it. */
  orderShown: "now",
  /** A player's first socket opened, or the last one closed, or the player was removed. */
  presence: "now",
  /** A lease, the result of an arrival, or the time at which to repeat a call. */
  peers: "now",
  /** The time of the retry needs an alarm. */
  webhookFailed: "now",
  /** An attempt is stored before its call. An outcome needs an alarm for the retry, or ends the need for one. */
  handlerCall: "now",
  /** The next request may be rolled back half done, and must not take earlier changes with it. */
  riskyRequest: "now",

  /** A move has no answer, so no client has been promised that it is stored. */
  move: "lazy",
  /** Relations have passed between memory and storage. */
  relationsSwapped: "lazy",
  /** Forgetting a delivery only repeats the post. */
  webhookDelivered: "lazy",
  webhookQueueEmptied: "lazyOnTimer",
  webhookQueued: "soonOnTimer",
  /** The event waits behind others. It is stored at once when its turn comes. */
  handlerQueued: "lazyOnTimer",
} satisfies Record<string, Urgency>;

export type Change = keyof typeof URGENCY;

/** Decides when a scene is committed. Other code only says what has changed, through `HostedScene.markDirty`. */
export class CommitPolicy {
  /** When the next commit must be made; Infinity when no change is waiting. */
  dueAt = 0;
  /** A scene that has just been created or loaded starts with a checkpoint. */
  needsCheckpoint = true;
  /** The last event that would survive a crash. */
  durableSeq = 0;

  readonly #scene: Scene;
  readonly #pace: Pace;
  #needsTimerToWait = false;
  #stored = { isWatched: false, lastRequestAt: 0 };

  constructor(scene: Scene, pace: Pace) {
    this.#scene = scene;
    this.#pace = pace;
  }

  note(change: Change, now: number): void {
    this.#schedule(URGENCY[change], now);
  }

  /** Call at the end of a batch. It also notices the changes that need no `note`. */
  isDue(now: number): boolean {
    const pace = this.#pace;
    const stored = this.#stored;
    // The next load must know whether sockets may have been sent events that were then lost.
    if (pace.isWatched !== stored.isWatched) return true;
    // Reads are not worth a write each, but they must keep the scene from going to sleep.
    if (pace.isRunning && pace.state.lastRequestAt - stored.lastRequestAt > pace.sleepAfterMs / 10) return true;
    // Events that sockets are about to be sent. An unwatched scene's events can wait, as its ticks can be run again.
    if (pace.isWatched && this.#scene.seq > this.durableSeq) this.#schedule("lazyOnTimer", now);
    return this.dueAt <= now || (this.#needsTimerToWait && !pace.ticksOnTimer);
  }

  committed(): void {
    this.dueAt = Infinity;
    this.needsCheckpoint = false;
    this.durableSeq = this.#scene.seq;
    this.#needsTimerToWait = false;
    this.#stored = { isWatched: this.#pace.isWatched, lastRequestAt: this.#pace.state.lastRequestAt };
  }

  #schedule(urgency: Urgency, now: number): void {
    const delayMs = DELAY_MS[urgency];
    this.dueAt = Math.min(this.dueAt, delayMs ? now + delayMs : 0);
    this.needsCheckpoint ||= urgency === "checkpoint";
    this.#needsTimerToWait ||= urgency === "lazyOnTimer" || urgency === "soonOnTimer";
  }
}
