import type { Clock } from "../core/platform.ts";

/** A single timer that can be rescheduled. While it is set the object cannot hibernate, and is billed. */
export class Timer {
  readonly #clock: Clock;
  readonly #work: () => void;
  #at = Infinity;
  #cancel: (() => void) | undefined;

  constructor(clock: Clock, work: () => void) {
    this.#clock = clock;
    this.#work = work;
  }

  /** Infinity cancels the timer. */
  set(at: number): void {
    if (at === this.#at) return;
    this.#cancel?.();
    this.#at = at;
    if (at === Infinity) return;
    this.#cancel = this.#clock.after(Math.max(0, Math.ceil(at - this.#clock.now())), () => {
      this.#at = Infinity;
      this.#work();
    });
  }
}
