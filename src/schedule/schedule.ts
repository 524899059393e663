import type { Json } from "../../schemas/common.ts";
import type { ScheduleEntry } from "../../schemas/days.ts";
import { hoursOf } from "../clock/hours.ts";
import { boundariesOf } from "../core/hours.ts";
import { asPlace } from "../expression/convert.ts";
import { buildUnit } from "../tree/compile/build.ts";
import { NO_HOOKS, routineOfSteps } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
import { type Entry, entryOf, type Schedule } from "./state.ts";
import { buildStep } from "./step.ts";

const asPlaceOrNull = (value: Json) => (value === null ? null : asPlace(value));

export const nameOfEntry = ({ name, play }: ScheduleEntry): string | null =>
  name ?? (typeof play === "string" ? play : null);

function buildEntry(schedule: Schedule, definition: ScheduleEntry, site: Site): Entry {
  const { when, weight, at, punctual, play, posture, asleep, steps } = definition;
  if (steps && (play ?? posture) !== undefined)
    site.at("steps").error("an entry has `steps` or `play`; make `play` and `posture` one of the steps");
  if (punctual && at === undefined)
    site.at("punctual").error("a punctual entry needs `at`: the place to be on time at");
  const { errors } = site.compiler.problems;
  const errorsBefore = errors.length;
  const place = at === undefined ? null : site.at("at").expr(at, asPlaceOrNull);
  // The step's id leaves the hours out, so that an edit of them alone restarts nothing.
  const activity = { at: errors.length > errorsBefore ? undefined : (at ?? undefined), play, posture, asleep, steps };
  return {
    ...routineOfSteps(schedule, site.path, [buildUnit(schedule.path, activity, site, buildStep)]),
    name: nameOfEntry(definition),
    definition,
    when: when === undefined ? null : site.at("when").condition(when),
    hours: hoursOf(definition, site),
    weight,
    punctualAt: punctual ? place : null,
  };
}

/** A behaviour that runs its present entry, and abstains while it has none. */
export function buildSchedule(title: string, definitions: ScheduleEntry[], site: Site): Schedule {
  const routines: Entry[] = [];
  const boundaries: number[] = [];
  const schedule: Schedule = {
    name: "schedule",
    title,
    path: site.path,
    hooks: NO_HOOKS,
    routines,
    boundaries,
    weight: ({ agent }) => entryOf(agent)?.weight ?? 0,
    next: ({ agent }) => entryOf(agent) ?? null,
    isOutdated: ({ state: { run, behaviour, entry } }) =>
      behaviour === site.path && run !== null && run.routine !== entry,
  };
  routines.push(...definitions.map((definition, i) => buildEntry(schedule, definition, site.at(i))));
  boundaries.push(...boundariesOf(routines.map(({ hours }) => hours)));
  return schedule;
}
