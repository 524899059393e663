import { covers } from "../clock/hours.ts";
import { clockFor } from "../clock/stagger.ts";
import { NEVER } from "../core/clock.ts";
import { setElectionCalled } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import { planRoute, secondsAlong, walkerOf } from "../movement/route.ts";
import { type Appointment, type Entry, type Schedule, scheduleState } from "./state.ts";

const clockOf = ({ stage, agent }: TickContext) => clockFor(stage, agent.archetype, agent.id);

/** The first entry that holds at a tick, with each `when` read as things stand now. */
const entryAt = (ctx: TickContext, { routines }: Schedule, tick: number): Entry | undefined =>
  routines.find(({ hours, when }) => covers(hours, clockOf(ctx), tick) && ctx.passes(when));

function ticksToWalk(ctx: TickContext, { punctualAt }: Entry): number {
  const { speed } = ctx.agent.archetype.definition;
  const route = ctx.attempt(punctualAt?.at ?? "", () => {
    const place = punctualAt?.evaluate(ctx);
    return place && planRoute(walkerOf(ctx, speed), ctx.here, [ctx.pointOf(place)], 0);
  });
  return route ? ctx.world.clock.ticksIn(secondsAlong(route, speed)) : 0;
}

/** The punctual entry that is next to take over as its hours begin. */
function nextPunctual(ctx: TickContext, schedule: Schedule): [Entry | undefined, startsAt: number] {
  let next: [Entry | undefined, number] = [undefined, NEVER];
  for (const entry of schedule.routines) {
    if (!entry.punctualAt) continue;
    const tick = clockOf(ctx).next(entry.hours.from, ctx.tick);
    if (tick < next[1] && entryAt(ctx, schedule, tick) === entry && entryAt(ctx, schedule, tick - 1) !== entry)
      next = [entry, tick];
  }
  return next;
}

/**
 * The walk to an appointment is measured only when half of the time to spare has gone, since an agent that walks the
 * other way uses that time up twice as fast. So the agent sleeps between a few path searches, and still leaves on time.
 */
function nextAppointment(ctx: TickContext, schedule: Schedule): Appointment | null {
  const [entry, startsAt] = nextPunctual(ctx, schedule);
  if (!entry) return null;
  const known = ctx.state.appointment;
  const isSame = known?.entry === entry.path && known.startsAt === startsAt;
  if (isSame && (known.measureAt === null || !ctx.reachedInScene(known.measureAt))) return known;
  const spare = startsAt - ctx.tick - ticksToWalk(ctx, entry);
  if (spare <= 0) return { entry: entry.path, startsAt, measureAt: null };
  const ticks = Math.max(1, Math.floor(spare / 2));
  ctx.wakeIn(ticks);
  return { entry: entry.path, startsAt, measureAt: ctx.tick + ticks };
}

/** Finds an agent's present entry, and calls an election if that has changed. */
export function readSchedule(ctx: TickContext): void {
  const { schedule } = ctx.agent.archetype;
  if (!schedule) return;
  const state = scheduleState(ctx);
  ctx.reachedInScene(clockOf(ctx).nextOf(schedule.boundaries, ctx.tick));
  state.appointment = nextAppointment(ctx, schedule);
  const isOnTheWay = state.appointment?.measureAt === null;
  const entry = (isOnTheWay ? state.appointment?.entry : entryAt(ctx, schedule, ctx.tick)?.path) ?? null;
  if (entry === state.entry) return;
  state.entry = entry;
  ctx.stage.changed(ctx.agent);
  setElectionCalled(ctx.state, true);
}
