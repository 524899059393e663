import { quote } from "../../core/suggest.ts";
import { Fit, type Reader } from "./reader.ts";

const MINUTES_IN = { minutes: 1, hours: 60, days: 1_440 };
const PART = /^(minutes|hours|days)\(\s*(\d+(?:\.\d+)?|\.\d+)\s*\)$/;

/** The game minutes in `hours(2)` or `hours(1) + minutes(30)`; NaN for any other text. */
const minutesIn = (text: string): number =>
  text.split("+").reduce((sum, part) => {
    const [, unit, count] = PART.exec(part.trim()) ?? [];
    return sum + MINUTES_IN[unit as keyof typeof MINUTES_IN] * Number(count);
  }, 0);

/** Reads a number of `unit`s, or game time, which it converts to them. */
export function durationReader(number: Reader, unit: "seconds" | "game minutes"): Reader {
  return {
    ...number,
    fit: (value, mayWrap) => number.fit(value, mayWrap) || (typeof value === "string" ? Fit.converted : Fit.none),
    read(value, context) {
      if (typeof value !== "string" || number.fit(value, false)) return number.read(value, context);
      const minutes = minutesIn(value);
      if (Number.isNaN(minutes))
        return context.error(`expected a number of ${unit}, or game time such as hours(2), but found ${quote(value)}`);
      if (unit === "game minutes") return number.read(minutes, context);
      if (context.dayLength === undefined) return context.error("game time cannot be used here; give seconds");
      return number.read((minutes * context.dayLength) / MINUTES_IN.days, context);
    },
  };
}
