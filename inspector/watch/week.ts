import type { Json } from "../../schemas/common.ts";
import { Calendar, modulo } from "../../src/core/calendar.ts";
import { DAY } from "../../src/core/clock.ts";
import { boundariesOf, holdsAt } from "../../src/core/hours.ts";
import { secondsIntoDay } from "../../src/core/time-of-day.ts";
import { propertiesOf, WORLD } from "../editor/schema.ts";
import { listOf, valueAt } from "../text/data.ts";
import { plain } from "../text/print.ts";

/** A stretch of one day for which an entry may be followed. `from` and `to` are seconds of that day. */
export interface Span {
  index: number;
  label: string;
  when: string | undefined;
  from: number;
  to: number;
  /** How many entries with a `when` come before it at that time. */
  lane: number;
  lanes: number;
}

const DEFAULT_WEEKDAYS = propertiesOf(WORLD).calendar?.properties?.weekdays?.default;

function entryFrom(written: Json, index: number, calendar: Calendar) {
  const [name, play, at, when, days] = ["name", "play", "at", "when", "days"].map(
    (key) => valueAt(written, [key]) ?? undefined,
  );
  const time = (key: string) => (secondsIntoDay(String(valueAt(written, [key]))) ?? 0) % DAY;
  const weekdays =
    days === undefined ? null : new Set(listOf(days).flatMap((text) => calendar.weekdaysIn(String(text))));
  const label = plain(name ?? valueAt(play, ["expr"]) ?? play ?? at ?? `entry ${index + 1}`);
  return {
    index,
    label,
    when: when === undefined ? undefined : plain(when),
    from: time("from"),
    to: time("to"),
    days: weekdays,
  };
}

/** A schedule's days. Where entries overlap, the first with no `when` hides the rest, as it does for the agent. */
export function weekOf(world: Json, schedule: string): { weekday: string; spans: Span[] }[] {
  const weekdays = listOf(valueAt(world, ["calendar", "weekdays"]) ?? DEFAULT_WEEKDAYS).map(String);
  const calendar = new Calendar(weekdays, []);
  const entries = listOf(valueAt(world, ["schedules", schedule])).map((entry, i) => entryFrom(entry, i, calendar));
  const starts = [...new Set([0, ...boundariesOf(entries)])];
  return weekdays.map((weekday, day) => {
    const spans: Span[] = [];
    for (const [i, from] of starts.entries()) {
      const to = starts[i + 1] ?? DAY;
      const holding = entries.filter((entry) => holdsAt(entry, from, (ago) => modulo(day - ago, weekdays.length)));
      const lanes = holding.findIndex(({ when }) => when === undefined) + 1 || holding.length;
      for (const [lane, { index, label, when }] of holding.slice(0, lanes).entries()) {
        const last = spans.findLast((span) => span.index === index);
        if (last?.to === from && last.lane === lane && last.lanes === lanes) last.to = to;
        else spans.push({ index, label, when, from, to, lane, lanes });
      }
    }
    return { weekday, spans };
  });
}
