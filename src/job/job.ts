import type { Job as JobDefinition } from "../../schemas/behaviours.ts";
import { covers, hoursOf } from "../clock/hours.ts";
import { boundariesOf, type Hours } from "../core/hours.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Job, Routine } from "../model/world.ts";
import { buildSteps } from "../tree/compile/build.ts";
import { buildHooks, buildRoutine, routineOfSteps } from "../tree/compile/routines.ts";
import type { Site } from "../tree/compile/site.ts";
import { jobState } from "./state.ts";

const shiftsOf = ({ shift = [] }: JobDefinition, site: Site): Hours[] =>
  [shift].flat().map((hours, i) => hoursOf(hours, Array.isArray(shift) ? site.at(i) : site));

/** On shift, its duties in order, round and round; off shift, its `offShift` steps. */
export function buildJob(name: string, definition: JobDefinition, site: Site): Job {
  const shifts = shiftsOf(definition, site.at("shift"));
  const boundaries = boundariesOf(shifts);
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
    weight: ({ state }, hosting) =>
      state.onShift || (hosting && state.overtimeEnds !== null) ? definition.weight : definition.offShiftWeight,
    next: (ctx, started) => (ctx.state.onShift ? nextDuty(ctx, started) : offShift.steps.length > 0 ? offShift : null),
    overtime: site.compiler.declared.clock.ticksIn(definition.overtime ?? 0),
    isOnShift: (clock, tick) => shifts.length === 0 || shifts.some((hours) => covers(hours, clock, tick)),
    nextChange: (clock, tick) => clock.nextOf(boundaries, tick),
  };
  const duties = definition.duties.map((duty, i) => buildRoutine(job, duty, site.at("duties", i)));
  const rest = site.at("offShift");
  const offShift = routineOfSteps(job, rest.path, buildSteps(rest.path, definition.offShift ?? [], rest));
  routines.push(...duties, offShift);
  return job;
}
