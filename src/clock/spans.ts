import type { ClockSpan } from "../../schemas/history.ts";
import { DAY, toMicros } from "../core/clock.ts";
import { secondsIntoDay } from "../core/time-of-day.ts";

/** The game time of a scene time, as "day 3 14:00". A time outside the spans is reckoned from the nearest. */
export function gameTimeAt(spans: readonly ClockSpan[], t: number): string {
  const span = spans.findLast(({ from }) => from <= t) ?? spans[0];
  if (!span) return `${t} s`;
  const seconds = toMicros(span.gameTime + (t - span.from) * span.rate);
  return `day ${Math.floor(seconds / DAY)} ${new Date(seconds * 1000).toISOString().slice(11, 16)}`;
}

function parse(text: string): { day: number | undefined; secondOfDay: number } | undefined {
  const [, day, time = ""] = /^(?:day\s*(\d+)[\s,]+)?(.*)$/i.exec(text.trim()) ?? [];
  const secondOfDay = secondsIntoDay(time);
  return secondOfDay === undefined ? undefined : { day: day === undefined ? undefined : Number(day), secondOfDay };
}

export const isGameTime = (text: string): boolean => parse(text) !== undefined;

/** The latest scene time at which the game's clock read "day 3 14:00", or "2pm" on any day. */
export function sceneTimeOf(spans: readonly ClockSpan[], text: string): number | undefined {
  const parsed = parse(text);
  if (!parsed) return undefined;
  const { day, secondOfDay } = parsed;
  for (const { from, to, gameTime, rate } of spans.toReversed()) {
    const lastDay = Math.floor(toMicros(gameTime + (to - from) * rate - secondOfDay) / DAY);
    const t = toMicros(from + ((day ?? lastDay) * DAY + secondOfDay - gameTime) / rate);
    if (t >= from && t <= to) return t;
  }
  return undefined;
}
