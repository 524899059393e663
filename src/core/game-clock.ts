import { type Clock, DAY, toMicros } from "./clock.ts";

export interface ClockState {
  /** Game seconds at tick 0, had the clock always run at its present pace. */
  clockStart: number;
}

/** One scene's date and time of day. */
export class GameClock {
  constructor(
    private readonly clock: Clock,
    private readonly state: Readonly<ClockState>,
  ) {}

  /** Game seconds since the midnight that began day 0. */
  gameTime(tick: number): number {
    return toMicros(this.state.clockStart + tick * this.clock.pace);
  }

  secondOfDay(tick: number): number {
    return toMicros(this.gameTime(tick) % DAY);
  }

  day(tick: number): number {
    return Math.floor(this.gameTime(tick) / DAY);
  }

  /** "08:05". */
  timeOfDay(tick: number): string {
    const minutes = Math.floor(this.secondOfDay(tick) / 60);
    return [Math.floor(minutes / 60), minutes % 60].map((n) => String(n).padStart(2, "0")).join(":");
  }

  /** The first tick after `tick` by which the day has come round to that second. */
  next(secondOfDay: number, tick: number): number {
    const today = this.day(tick) * DAY + secondOfDay;
    const goal = today > this.gameTime(tick) ? today : today + DAY;
    let found = Math.max(tick + 1, Math.floor((goal - this.state.clockStart) / this.clock.pace) - 1);
    while (this.gameTime(found) < goal) found++;
    return found;
  }
}
