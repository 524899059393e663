import { DAY } from "../core/clock.ts";
import type { GameClock } from "../core/game-clock.ts";
import { type Hours, holdsAt, type Weekdays } from "../core/hours.ts";
import { quote } from "../core/suggest.ts";
import { nearestTimes, secondsIntoDay } from "../core/time-of-day.ts";
import type { Site } from "../tree/compile/site.ts";

export function timeOfDay(text: string, site: Pick<Site, "error">): number {
  const seconds = secondsIntoDay(text);
  if (seconds !== undefined) return seconds % DAY;
  const meant = nearestTimes(text).map(quote).join(" or ");
  const fix = meant ? `did you mean ${meant}?` : 'write it as "09:00" or "5:30pm"';
  site.error(`${quote(text)} is not a time of day; ${fix}`);
  return 0;
}

export function weekdaysOf(written: readonly string[] | undefined, site: Site): Weekdays {
  if (!written) return null;
  const { calendar } = site.compiler.declared.clock;
  return new Set(
    written.flatMap((text, i) => {
      const days = calendar.weekdaysIn(text);
      if (days.length === 0) site.at(i).error(calendar.unknownWeekday(text));
      return days;
    }),
  );
}

export const hoursOf = ({ from, to, days }: { from: string; to: string; days?: string[] }, site: Site): Hours => ({
  from: timeOfDay(from, site.at("from")),
  to: timeOfDay(to, site.at("to")),
  days: weekdaysOf(days, site.at("days")),
});

export const fallsOn = (days: Weekdays, clock: GameClock, day: number): boolean =>
  days === null || days.has(clock.weekdayOf(day));

export const covers = (hours: Hours, clock: GameClock, tick: number): boolean =>
  holdsAt(hours, clock.secondOfDay(tick), (daysAgo) => clock.weekdayOf(clock.day(tick) - daysAgo));
