import type { Alarm } from "../core/platform.ts";

/**
 * An alarm up to this much too early is left as it is. Moving the alarm is billed as one row, and a needless wake as
 * three.
 */
const EARLY_ENOUGH_MS = 60_000;

/** Remembers the alarm's time, so that the alarm is moved only when necessary. Infinity stands for no alarm. */
export class CachedAlarm {
  readonly #alarm: Alarm;
  /** The platform's `getAlarm` cannot be trusted, so a new instance assumes that no alarm is set. */
  #at = Infinity;

  constructor(alarm: Alarm) {
    this.#alarm = alarm;
  }

  rang(): void {
    this.#at = Infinity;
  }

  /** `isFixed` says that later commits will want the same time, so that moving the alarm once saves a wake. */
  isCloseEnough(wanted: number, now: number, isFixed: boolean): boolean {
    const at = Math.ceil(wanted);
    return this.#at > now && this.#at <= at && this.#at >= at - (isFixed ? 0 : EARLY_ENOUGH_MS);
  }

  set(wanted: number): void {
    this.#at = Math.ceil(wanted);
    this.#alarm.set(wanted === Infinity ? null : this.#at);
  }
}
