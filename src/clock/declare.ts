import { Clock as ClockDefinition, type World as WorldDefinition } from "../../schemas/world.ts";
import { Calendar } from "../core/calendar.ts";
import { Clock, DAY } from "../core/clock.ts";
import { LIMITS } from "../core/limits.ts";
import { Problems, pathTo } from "../core/problems.ts";
import { nearestName, quote } from "../core/suggest.ts";
import { isObject } from "../core/value.ts";
import { salvage } from "../document/validate.ts";
import { timeOfDay } from "./hours.ts";
import { knownZones, zoneCalled } from "./time-zone.ts";

const DEFAULTS = ClockDefinition.parse({});

/** The length of a day in a document that has yet to be checked, since checking it converts game time to seconds. */
export function dayLengthIn(document: unknown): number {
  const clock = isObject(document) ? salvage(ClockDefinition, document.clock, new Problems()) : undefined;
  return clock?.timeZone === undefined ? (clock ?? DEFAULTS).dayLength : DAY;
}

function calendarOf({ weekdays, seasons }: WorldDefinition["calendar"], problems: Problems): Calendar {
  for (const [i, name] of weekdays.entries()) {
    if (weekdays.indexOf(name) < i)
      problems.error(pathTo("calendar.weekdays", i), `${quote(name)} is listed twice; weekdays must differ`);
  }
  const entries = Object.entries(seasons);
  if (entries.length === 0 || entries.length > LIMITS.calendar)
    problems.error("calendar.seasons", `give from 1 to ${LIMITS.calendar} seasons, as in { wet: 30, dry: 60 }`);
  return new Calendar(weekdays, entries);
}

function unknownZone(written: string): string {
  const zones = knownZones();
  const cityOf = (zone: string) => zone.slice(zone.lastIndexOf("/") + 1);
  const city = nearestName(cityOf(written), zones.map(cityOf));
  const meant = zones.find((zone) => cityOf(zone) === city);
  const fix = meant ? `did you mean ${quote(meant)}?` : 'give an IANA name, such as "Asia/Tokyo" or "America/New_York"';
  return `no time zone ${quote(written)}; ${fix}`;
}

export function clockOf({ clock, calendar }: WorldDefinition, problems: Problems): Clock {
  const { tick, dayLength, start, timeZone } = clock;
  const days = calendarOf(calendar, problems);
  if (timeZone === undefined) {
    const site = { error: (message: string) => problems.error("clock.start", message) };
    return new Clock(tick, dayLength, timeOfDay(start, site), days, null);
  }
  const zone = zoneCalled(timeZone);
  if (!zone) problems.error("clock.timeZone", unknownZone(timeZone));
  const setByWall = "the wall clock decides this in a world with a `timeZone`; remove one of the two";
  if (dayLength !== DEFAULTS.dayLength && dayLength !== DAY) problems.error("clock.dayLength", setByWall);
  if (start !== DEFAULTS.start) problems.error("clock.start", setByWall);
  if (days.weekdays.length !== 7)
    problems.error("calendar.weekdays", "a real week has seven days; list seven, or remove `timeZone`");
  return new Clock(tick, DAY, 0, days, zone ?? null);
}
