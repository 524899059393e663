import type { Alarm } from "../core/platform.ts";

/** Moving the alarm costs one row, and a needless wake three. */
const EARLY_ENOUGH_MS = 60_000;

/** Sets the alarm only when the time that it holds will not do. Infinity stands for no alarm. */
export class CachedAlarm {
  readonly #alarm: Alarm;
  /** What the platform reports cannot be trusted, so a new instance takes it that none is set. */
  #at = Infinity;

  constructor(alarm: Alarm) {
    this.#alarm = alarm;
  }

  rang(): void {
    this.#at = Infinity;
  }

  isCloseEnough(wanted: number, now: number): boolean {
    const at = Math.ceil(wanted);
    return this.#at > now && this.#at <= at && this.#at >= at - EARLY_ENOUGH_MS;
  }

  set(wanted: number): void {
    this.#at = Math.ceil(wanted);
    this.#alarm.set(wanted === Infinity ? null : this.#at);
  }
}
