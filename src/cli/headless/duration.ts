import { InvalidArgumentError } from "commander";
import type { Clock } from "../../core/clock.ts";

/** A length of time whose scene seconds depend on the world's `dayLength`. */
export type Duration = (clock: Clock) => number;

const AMOUNT = String.raw`(\d{1,6}(?:\.\d+)?)\s*`;
const DURATION = new RegExp(`^(?:${AMOUNT}d\\s*)?(?:${AMOUNT}h\\s*)?(?:${AMOUNT}m\\s*)?(?:${AMOUNT}s)?$`, "i");

/** Days, hours and minutes are game time. Seconds are scene time, as they are everywhere in a world. */
export function duration(text: string): Duration {
  const amounts = DURATION.exec(text.trim())?.slice(1);
  if (!amounts?.some(Boolean)) {
    throw new InvalidArgumentError("Give game time, such as 1d, 8h or 2h30m, or scene seconds, such as 90s.");
  }
  const [days = 0, hours = 0, minutes = 0, seconds = 0] = amounts.map((amount) => Number(amount ?? 0));
  return (clock) => clock.minutes((days * 24 + hours) * 60 + minutes) + seconds;
}
