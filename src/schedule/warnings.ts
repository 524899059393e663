import { modulo } from "../core/calendar.ts";
import { holdsAt } from "../core/hours.ts";
import type { Problems } from "../core/problems.ts";
import type { World } from "../model/world.ts";
import type { Entry, Schedule } from "./state.ts";

/** The entries that are first at some moment of the week, or would be if each `when` before them were false. */
function choosable({ routines, boundaries }: Schedule, weekLength: number): Set<Entry> {
  const found = new Set<Entry>();
  for (let day = 0; day < weekLength; day++) {
    const weekday = (daysAgo: number) => modulo(day - daysAgo, weekLength);
    for (const second of boundaries) {
      for (const entry of routines) {
        const always = entry.when ? entry.when.constant : true;
        if ((always !== undefined && !always) || !holdsAt(entry.hours, second, weekday)) continue;
        found.add(entry);
        if (always) break;
      }
    }
  }
  return found;
}

export function entryNeverChosen({ schedules, clock }: World, problems: Problems): void {
  for (const schedule of schedules.values()) {
    const found = choosable(schedule, clock.calendar.weekdays.length);
    for (const entry of schedule.routines.filter((each) => !found.has(each))) {
      const neverHolds = entry.hours.days?.size === 0 || (entry.when?.constant !== undefined && !entry.when.constant);
      const message = neverHolds
        ? "it has no `days`, or its `when` is always false; mend it or remove it"
        : "earlier entries with no `when` cover all of its hours, and the first that holds is followed; move it above them";
      problems.warn("EntryNeverChosen", entry.path, message);
    }
  }
}
