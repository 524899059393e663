/** A tick that never comes. Unlike Infinity, JSON can store it. */
export const NEVER = Number.MAX_SAFE_INTEGER;

export const DAY = 86_400;

/** Drops float noise from a time. */
export const toMicros = (seconds: number) => Math.round(seconds * 1e6) / 1e6;

/** Converts between ticks, scene seconds and game time. */
export class Clock {
  /** Game seconds in a tick. */
  readonly pace: number;

  constructor(
    readonly tick: number,
    readonly dayLength: number,
    private readonly start: number,
  ) {
    this.pace = (tick * DAY) / dayLength;
  }

  /** Rounds up, float noise aside: 0.3 s is three ticks of 0.1 s. */
  ticksIn(seconds: number): number {
    return Math.min(1e15, Math.max(0, Math.ceil(seconds / this.tick - 1e-6)));
  }

  /** The same for something that recurs, which takes at least a tick. */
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

  /** Game seconds since the midnight that began day 0. */
  gameTime(tick: number): number {
    return toMicros(this.start + tick * this.pace);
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
    let found = Math.max(tick + 1, Math.floor((goal - this.start) / this.pace) - 1);
    while (this.gameTime(found) < goal) found++;
    return found;
  }
}

/**
 * Ticks that are sure to pass before something moving at `rate` a tick has covered `gap`. It errs early, so a
 * prediction only ever wakes an agent, and the ordinary test decides.
 */
export const ticksToCover = (gap: number, rate: number): number =>
  Math.min(1e15, Math.max(1, Math.floor((gap - 1e-6) / rate)));
