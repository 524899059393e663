import { nearestName } from "./suggest.ts";

const HOUR = 3_600;
const DAY = 24 * HOUR;

const CLOCK_TIME = /^(\d{1,2})(?::([0-5]\d)(?::([0-5]\d))?)?\s*(?:([ap])\.?m\.?)?$/;

/** Game seconds from midnight to a time such as `09:00`, `9am` or `noon`. `24:00` is the end of the day. */
export function secondsIntoDay(text: string): number | undefined {
  const time = text.trim().toLowerCase();
  if (time === "midnight") return 0;
  if (time === "noon") return 12 * HOUR;

  const [, hours, minutes, seconds, half] = CLOCK_TIME.exec(time) ?? [];
  // A bare "5" could be morning or evening.
  if (minutes === undefined && half === undefined) return undefined;
  let hour = Number(hours);
  if (half) {
    if (hour < 1 || hour > 12) return undefined;
    hour = (hour % 12) + (half === "p" ? 12 : 0);
  }
  const total = hour * HOUR + Number(minutes ?? 0) * 60 + Number(seconds ?? 0);
  return total <= DAY ? total : undefined;
}

const ANY_SEPARATOR = /^(\d{1,2}?)(?:[:.h ]?(\d\d))?h?\s*([ap]\.?m\.?)?$/;

/** The times that `9.30pm`, `0900`, `25:00` or `nooon` was probably meant as. A bare `5` has two. */
export function nearestTimes(text: string): string[] {
  const [, hours, minutes, half = ""] = ANY_SEPARATOR.exec(text.trim().toLowerCase()) ?? [];
  if (hours === undefined) return [nearestName(text, ["noon", "midnight"]) ?? []].flat();
  const hour = Number(hours);
  if (minutes === undefined && hour >= 1 && hour <= 12) return [`${hour}am`, `${hour}pm`];
  const rest = `:${minutes ?? "00"}`;
  const guesses = [hour + rest + half, hour - 24 + rest, hour + rest];
  return guesses.filter((guess) => secondsIntoDay(guess) !== undefined).slice(0, 1);
}
