import type { SceneEvent } from "../../schemas/events.ts";
import { copyOf } from "./copy.ts";

export type Listener = (event: SceneEvent) => void;

/**
 * Holds the engine's events until their tick is over, so that a listener may respond with a command. Every reader gets
 * its own copy of an event, since a game may change one, as by shifting points off its path.
 */
export class EventFeed {
  readonly listeners = new Set<Listener>();
  readonly #keep: number;
  #kept: SceneEvent[] = [];
  #waiting: SceneEvent[] = [];
  #isDelivering = false;
  /** The events of an open transaction. */
  #held: SceneEvent[] | undefined;

  constructor(keep: number) {
    this.#keep = keep;
  }

  matching<E extends SceneEvent>(isWanted: (event: SceneEvent) => event is E): E[] {
    return this.#latest().filter(isWanted).map(copyOf);
  }

  clear(): void {
    [this.#kept, this.#waiting] = [[], []];
  }

  #latest(): SceneEvent[] {
    return this.#kept.slice(Math.max(0, this.#kept.length - this.#keep));
  }

  readonly add = (shared: SceneEvent): void => {
    const event = copyOf(shared);
    if (this.#held) this.#held.push(event);
    else this.#accept(event);
  };

  /** Keeps the events of `work` only if it does not throw. */
  transaction<T>(work: () => T): T {
    const held: SceneEvent[] = [];
    this.#held = held;
    try {
      const result = work();
      for (const event of held) this.#accept(event);
      return result;
    } finally {
      this.#held = undefined;
    }
  }

  #accept(event: SceneEvent): void {
    if (this.#kept.push(event) > 2 * this.#keep) this.#kept = this.#latest();
    if (this.listeners.size > 0) this.#waiting.push(event);
  }

  deliver(): void {
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    let delivered = 0;
    try {
      // A listener may send a command, whose events join this list during the loop.
      for (const event of this.#waiting) {
        delivered++;
        for (const listener of this.listeners) listener(copyOf(event));
      }
    } finally {
      this.#waiting = this.#waiting.slice(delivered);
      this.#isDelivering = false;
    }
  }
}
