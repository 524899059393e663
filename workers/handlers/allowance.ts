import type { AllowanceState } from "../storage/format.ts";

const DAY_MS = 86_400_000;
/** A watched scene is awake anyway, and has more going on, so its allowance refills this many times as fast. */
const WATCHED_FACTOR = 100;
/** An empty allowance wakes the scene only once this part of it is back, so that each wake does many calls. */
const WAKE_AT = 0.01;

/** A token bucket of handler calls, which bounds the bill whatever the handlers do. It holds a day's calls. */
export class Allowance {
  readonly state: AllowanceState;
  readonly #perDay: number;

  constructor(perDay: number, state: AllowanceState = { used: 0, at: 0 }) {
    this.#perDay = perDay;
    this.state = state;
  }

  get isSpent(): boolean {
    return this.state.used + 1 > this.#perDay;
  }

  /** When a spent allowance is worth waking for. */
  get refilledAt(): number {
    return this.state.at + Math.max(WAKE_AT, 1 / this.#perDay) * DAY_MS;
  }

  refill(now: number, isWatched: boolean): void {
    const { state } = this;
    const days = (Math.max(0, now - state.at) / DAY_MS) * (isWatched ? WATCHED_FACTOR : 1);
    state.used = Math.max(0, Math.min(state.used, this.#perDay) - days * this.#perDay);
    state.at = now;
  }

  use(): void {
    this.state.used++;
  }
}
