/** A small error is corrected over this time. */
const EASE_MS = 1_000;

/** Estimates the server's tick between frames. Frames arrive unevenly, so the estimate eases and does not jump. */
export class ServerClock {
  #tick = 0;
  #since = 0;
  #ticksPerMs = 0;
  #error = 0;

  tickAt(now: number): number {
    const elapsed = now - this.#since;
    return this.#tick + elapsed * this.#ticksPerMs + this.#error * Math.min(1, Math.max(0, elapsed / EASE_MS));
  }

  /** A frame that arrived at `now` says that the scene is somewhere in `tick`. */
  sync(tick: number, ticksPerSecond: number, now: number): void {
    const estimate = this.tickAt(now);
    const error = Math.min(tick + 1, Math.max(tick, estimate)) - estimate;
    const ticksPerMs = ticksPerSecond / 1000;
    // A correction of under half the easing time cannot make the estimate run backwards.
    const canEase = ticksPerMs === this.#ticksPerMs && Math.abs(error) < (ticksPerMs * EASE_MS) / 2;
    this.#tick = canEase ? estimate : tick;
    this.#error = canEase ? error : 0;
    this.#ticksPerMs = ticksPerMs;
    this.#since = now;
  }
}
