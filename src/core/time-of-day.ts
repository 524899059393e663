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
