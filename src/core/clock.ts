import type { Calendar } from "./calendar.ts";

/** A tick that never comes. Unlike Infinity, JSON can store it. */
export const NEVER = Number.MAX_SAFE_INTEGER;

export const DAY = 86_400;

/** Drops float noise from a time. */
export const toMicros = (seconds: number) => Math.round(seconds * 1e6) / 1e6;

/** Converts lengths of time between ticks, scene seconds and game time. `GameClock` tells the time of day. */
export class Clock {
  /** Game seconds in a tick. */
  readonly pace: number;

  constructor(
    readonly tick: number,
    readonly dayLength: number,
    /** The time of day at which a new scene starts, in game seconds. */
    readonly start: number,
    readonly calendar: Calendar,
    /** The zone whose wall clock is the game's time, if there is one. */
    readonly timeZone: string | null,
  ) {
    this.pace = (tick * DAY) / dayLength;
  }

  /** Rounds up, float noise aside: 0.3 s is three ticks of 0.1 s. */
  ticksIn(seconds: number): number {
    return Math.min(1e15, Math.max(0, Math.ceil(seconds / this.tick - 1e-6)));
  }

  /** The last tick at or before a scene time, which may have been rounded to a microsecond. */
  tickAt(t: number): number {
    return Math.floor((t + 1e-6) / this.tick);
  }

  /** Like `ticksIn`, but at least one tick, for something that repeats. */
  periodOf(seconds: number): number {
    return Math.max(1, this.ticksIn(seconds));
  }

  secondsIn(ticks: number): number {
    return toMicros(ticks * this.tick);
  }

  /** Game minutes as scene seconds. */
  minutes(count: number): number {
    return (count * this.dayLength) / 1440;
  }
}

/**
 * A lower bound on the ticks needed to cover `gap` at `rate` a tick. It only decides when to wake an agent, which then
 * tests the real value.
 */
export const ticksToCover = (gap: number, rate: number): number =>
  Math.min(1e15, Math.max(1, Math.floor((gap - 1e-6) / rate)));
