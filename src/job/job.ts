import type { Job as JobDefinition } from "../../schemas/behaviours.ts";
import { DAY, NEVER } from "../core/clock.ts";
import { quote } from "../core/suggest.ts";
import { secondsIntoDay } from "../core/time-of-day.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Job, Routine } from "../model/world.ts";
import { buildSteps } from "../tree/compile/build.ts";
import { buildHooks, buildRoutine, routineOfSteps } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
import { jobState } from "./state.ts";

export function timeOfDay(text: string, site: Pick<Site, "error">): number {
  const seconds = secondsIntoDay(text);
  if (seconds === undefined) site.error(`${quote(text)} is not a time of day; write it as "09:00" or "5:30pm"`);
  return (seconds ?? 0) % DAY;
}

function shiftsOf({ shift = [] }: JobDefinition, site: Site): { from: number; to: number }[] {
  return [shift].flat().map(({ from, to }, i) => {
    const at = Array.isArray(shift) ? site.at(i) : site;
    return { from: timeOfDay(from, at.at("from")), to: timeOfDay(to, at.at("to")) };
  });
}

/** On shift, its duties in order, round and round; off shift, its `offShift` steps. */
export function buildJob(name: string, definition: JobDefinition, site: Site): Job {
  const shifts = shiftsOf(definition, site.at("shift"));
  const routines: Routine[] = [];

  function nextDuty(ctx: TickContext, started: readonly Routine[]): Routine | null {
    for (let skipped = 0; skipped < duties.length; skipped++) {
      const index = (ctx.state.duty + skipped) % duties.length;
      const duty = duties[index] as Routine;
      if (duty.on.length > 0 || duty.steps.length === 0 || !ctx.passes(duty.when)) continue;
      jobState(ctx).duty = started.includes(duty) ? index : index + 1;
      return duty;
    }
    return null;
  }

  const job: Job = {
    name,
    path: site.path,
    hooks: buildHooks(definition, site),
    routines,
    weight: ({ state }) => (state.onShift ? definition.weight : definition.offShiftWeight),
    next: (ctx, started) => (ctx.state.onShift ? nextDuty(ctx, started) : offShift.steps.length > 0 ? offShift : null),
    isOnShift(clock, tick) {
      const now = clock.secondOfDay(tick);
      // A shift that ends when it begins lasts all day.
      const covers = ({ from, to }: (typeof shifts)[number]) =>
        from < to ? now >= from && now < to : now >= from || now < to;
      return shifts.length === 0 || shifts.some(covers);
    },
    nextChange: (clock, tick) =>
      shifts.reduce((first, { from, to }) => Math.min(first, clock.next(from, tick), clock.next(to, tick)), NEVER),
  };
  const duties = definition.duties.map((duty, i) => buildRoutine(job, duty, site.at("duties", i)));
  const rest = site.at("offShift");
  const offShift = routineOfSteps(job, rest.path, buildSteps(rest.path, definition.offShift ?? [], rest));
  routines.push(...duties, offShift);
  return job;
}
