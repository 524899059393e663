/** Milliseconds over which a small error is made up. */
const SETTLE = 1_000;

/** Guesses the scene's tick between frames. Frames come unevenly, so it eases towards them and does not jump. */
export class Playhead {
  #tick = 0;
  #since = 0;
  #ticksPerMs = 0;
  #error = 0;

  tickAt(now: number): number {
    const elapsed = now - this.#since;
    return this.#tick + elapsed * this.#ticksPerMs + this.#error * Math.min(1, Math.max(0, elapsed / SETTLE));
  }

  /** A frame that arrived at `now` says that the scene is somewhere in `tick`. */
  sync(tick: number, ticksPerSecond: number, now: number): void {
    const guess = this.tickAt(now);
    const error = Math.min(tick + 1, Math.max(tick, guess)) - guess;
    const ticksPerMs = ticksPerSecond / 1000;
    // Making up at most half of SETTLE within SETTLE never runs time backwards.
    const canEase = ticksPerMs === this.#ticksPerMs && Math.abs(error) < (ticksPerMs * SETTLE) / 2;
    this.#tick = canEase ? guess : tick;
    this.#error = canEase ? error : 0;
    this.#ticksPerMs = ticksPerMs;
    this.#since = now;
  }
}
