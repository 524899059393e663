import type { SceneEvent } from "../../schemas/events.ts";

export type Listener = (event: SceneEvent) => void;

/** Holds the engine's events until their tick is over, so that a listener may answer one with a command. */
export class EventFeed {
  readonly listeners = new Set<Listener>();
  readonly #keep: number;
  #kept: SceneEvent[] = [];
  #waiting: SceneEvent[] = [];
  #isDelivering = false;

  constructor(keep: number) {
    this.#keep = keep;
  }

  get kept(): SceneEvent[] {
    return this.#kept.slice(Math.max(0, this.#kept.length - this.#keep));
  }

  readonly add = (shared: SceneEvent): void => {
    // These are the engine's own objects, and a game may well use up a path by shifting its points off.
    const event = "path" in shared || "data" in shared || "with" in shared ? structuredClone(shared) : shared;
    if (this.#kept.push(event) > 2 * this.#keep) this.#kept = this.kept;
    if (this.listeners.size > 0) this.#waiting.push(event);
  };

  deliver(): void {
    if (this.#isDelivering) return;
    this.#isDelivering = true;
    let delivered = 0;
    try {
      // A listener's command adds to the list while it is being read.
      for (const event of this.#waiting) {
        delivered++;
        for (const listener of this.listeners) listener(event);
      }
    } finally {
      this.#waiting = this.#waiting.slice(delivered);
      this.#isDelivering = false;
    }
  }
}
