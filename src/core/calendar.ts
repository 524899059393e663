import { nearestName, unknownName } from "./suggest.ts";

/** The remainder, counted up from 0 for a negative number too. */
export const modulo = (n: number, by: number): number => ((n % by) + by) % by;

const ENGLISH = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const SPANS = new Map(Object.entries({ weekdays: "mon-fri", weekend: "sat-sun", weekends: "sat-sun" }));

const fold = (text: string) => text.trim().normalize().toLowerCase();

/** "Fri", "Friday" and "Fridays" are all "friday". Any other name is only folded. */
function inFull(name: string): string {
  const folded = fold(name);
  const stem = folded.replace(/s?\.?$/, "");
  return (stem.length >= 3 && ENGLISH.find((day) => day.startsWith(stem))) || folded;
}

/** A world's weekdays and seasons. */
export class Calendar {
  private readonly yearLength: number;

  constructor(
    readonly weekdays: readonly string[],
    readonly seasons: readonly (readonly [name: string, days: number])[],
  ) {
    this.yearLength = seasons.reduce((sum, [, days]) => sum + days, 0);
  }

  seasonOf(day: number): { season: string; dayOfSeason: number; year: number } {
    const year = Math.floor(day / this.yearLength) + 1;
    let left = modulo(day, this.yearLength);
    for (const [season, days] of this.seasons) {
      if (left < days) return { season, dayOfSeason: left + 1, year };
      left -= days;
    }
    throw new Error("a calendar needs a season");
  }

  /** The indexes of the weekdays that "fri", "mon-fri" or "sat, sun" stands for; none if any is unknown. */
  weekdaysIn(text: string): number[] {
    const named = this.indexOf(text);
    if (named >= 0) return [named];
    const listed = text.includes(",") && text.split(",").map((part) => this.weekdaysIn(part));
    if (listed) return listed.some((days) => days.length === 0) ? [] : listed.flat();
    const ends = (SPANS.get(fold(text)) ?? text).split(/-|–| to /).map((end) => this.indexOf(end));
    const [first = -1, last = -1] = ends;
    if (ends.length !== 2 || first < 0 || last < 0) return [];
    const { length } = this.weekdays;
    return Array.from({ length: modulo(last - first, length) + 1 }, (_, i) => (first + i) % length);
  }

  /** The message for an unknown weekday. "Firday" is nearest to "friday", even in a calendar that says "fri". */
  unknownWeekday(written: string): string {
    const parts = written.split(/,|-|–| to /).map((part) => part.trim());
    const text = parts.find((part) => this.indexOf(part) < 0) || written;
    const meant = nearestName(text, [...this.weekdays, ...this.weekdays.map(inFull)]);
    return unknownName("weekday", text, meant ? [meant] : this.weekdays);
  }

  /** The calendar's own name for a weekday, such as "fri" for "Friday". */
  nameOf(written: string): string | undefined {
    return this.weekdays[this.indexOf(written)];
  }

  private indexOf(name: string): number {
    const exact = this.weekdays.indexOf(name);
    return exact >= 0 ? exact : this.weekdays.findIndex((each) => inFull(each) === inFull(name));
  }
}
