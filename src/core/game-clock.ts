import type { RealClock } from "../../schemas/days.ts";
import { modulo } from "./calendar.ts";
import { type Clock, DAY, NEVER, toMicros } from "./clock.ts";

export interface ClockState {
  /** Game seconds at tick 0, had the clock always run at its present pace. On a real clock they are in UTC. */
  clockStart: number;
  /** The time-zone data are stored, so that a replay does not depend on the runtime's. */
  realClock: RealClock | null;
}

/** How far a clock has come. Neither number goes back when summer time ends. */
export interface ClockProgress {
  readonly gameTime: number;
  /** The ticks since the clock began, with those that a jump has skipped. */
  readonly ticks: number;
}

/** 1 January 1970 was three days after a Monday. */
const EPOCH_WEEKDAY = 3;

/** The index of the offset that is in force at a time of the clock in UTC. */
const spanAt = ({ offsets, firstDay }: RealClock, utc: number): number =>
  Math.max(
    0,
    offsets.findLastIndex(([from]) => from - firstDay * DAY <= utc),
  );

/** The seconds by which a real clock's zone is ahead of UTC. */
export const offsetAt = (real: RealClock | null, utc: number): number => real?.offsets[spanAt(real, utc)]?.[1] ?? 0;

/** One scene's date and time of day. */
export class GameClock {
  /** The index of Monday among the calendar's weekdays. */
  private readonly monday: number;

  constructor(
    private readonly clock: Clock,
    private readonly state: Readonly<ClockState>,
  ) {
    this.monday = clock.calendar.weekdaysIn("monday")[0] ?? 0;
  }

  /** A clock that shows what this one did so many ticks earlier. It does not follow a later change to this one. */
  slowBy(ticks: number): GameClock {
    const { clockStart, realClock } = this.state;
    return new GameClock(this.clock, { clockStart: clockStart - ticks * this.clock.pace, realClock });
  }

  /** The game time without a real clock's offset. It runs evenly. */
  private evenTime(tick: number): number {
    return toMicros(this.state.clockStart + tick * this.clock.pace);
  }

  /** Game seconds since the midnight that began day 0. */
  gameTime(tick: number): number {
    const even = this.evenTime(tick);
    return even + offsetAt(this.state.realClock, even);
  }

  secondOfDay(tick: number): number {
    const second = this.gameTime(tick) % DAY;
    // A slow clock may start before day 0.
    return toMicros(second < 0 ? second + DAY : second);
  }

  day(tick: number): number {
    return Math.floor(this.gameTime(tick) / DAY);
  }

  /** A day's index among the calendar's weekdays. */
  weekdayOf(day: number): number {
    const { realClock } = this.state;
    const first = realClock ? realClock.firstDay + EPOCH_WEEKDAY + this.monday : 0;
    return modulo(first + day, this.clock.calendar.weekdays.length);
  }

  /** "2026-03-07" on a real clock. */
  dateOf(day: number): string | null {
    const { realClock } = this.state;
    return realClock && new Date((realClock.firstDay + day) * DAY * 1000).toISOString().slice(0, 10);
  }

  /** Milliseconds since 1970, on a real clock. */
  instant(tick: number): number | undefined {
    const { realClock } = this.state;
    return realClock ? Math.round((realClock.firstDay * DAY + this.evenTime(tick)) * 1000) : undefined;
  }

  /** "08:05". */
  timeOfDay(tick: number): string {
    const minutes = Math.floor(this.secondOfDay(tick) / 60);
    return [Math.floor(minutes / 60), minutes % 60].map((n) => String(n).padStart(2, "0")).join(":");
  }

  progress(tick: number): ClockProgress {
    const { clockStart, realClock: real } = this.state;
    const ticks = tick + Math.round((clockStart - (real?.began ?? this.clock.start)) / this.clock.pace);
    const gameTime = this.gameTime(tick);
    const span = real ? spanAt(real, this.evenTime(tick)) : 0;
    if (!real || span === 0) return { ticks, gameTime };
    const [[, offsetBefore], [changedAt]] = real.offsets.slice(span - 1) as [[number, number], [number, number]];
    return { ticks, gameTime: Math.max(gameTime, changedAt - real.firstDay * DAY + offsetBefore - 1e-3) };
  }

  /** The first tick after `tick` by which the day has come round to that second, or summer time has begun or ended. */
  next(secondOfDay: number, tick: number): number {
    const today = this.day(tick) * DAY + secondOfDay;
    const goal = today > this.gameTime(tick) ? today : today + DAY;
    const offset = offsetAt(this.state.realClock, this.evenTime(tick));
    return Math.min(this.tickAt(goal - offset, tick), this.nextOffsetChange(tick));
  }

  /** Like `next`, for the soonest of some seconds of the day, which must be in order. */
  nextOf(secondsOfDay: readonly number[], tick: number): number {
    const now = this.secondOfDay(tick);
    const second = secondsOfDay.find((each) => each > now) ?? secondsOfDay[0];
    return second === undefined ? NEVER : this.next(second, tick);
  }

  nextOffsetChange(tick: number): number {
    const { realClock: real } = this.state;
    const change = real?.offsets[spanAt(real, this.evenTime(tick)) + 1];
    return real && change ? this.tickAt(change[0] - real.firstDay * DAY, tick) : NEVER;
  }

  private tickAt(evenTime: number, after: number): number {
    let found = Math.max(after + 1, Math.floor((evenTime - this.state.clockStart) / this.clock.pace) - 1);
    while (this.evenTime(found) < evenTime) found++;
    return found;
  }
}
