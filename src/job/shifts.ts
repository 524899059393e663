import { NEVER } from "../core/clock.ts";
import { forgetRun } from "../election/state.ts";
import { endInterrupt } from "../interrupt/end.ts";
import { callElection, raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import { TickContext } from "../model/tick-context.ts";
import type { Job } from "../model/world.ts";
import { abandonRun } from "../tree/run.ts";
import { jobState } from "./state.ts";
/** The part of a tick in which shifts start and end. */
export class Shifts implements System {
  /** The next tick on which a shift may change. */
  nextDue = NEVER;
  private readonly jobs: Job[];

  constructor(private readonly stage: Stage) {
    this.jobs = [...new Set([...stage.world.archetypes.values()].flatMap(({ job }) => job ?? []))];
  }

  get nextAlarm(): number {
    return this.stage.roster.size > 0 ? this.nextDue : NEVER;
  }

  start(): void {
    this.changeShifts();
  }

  run(): void {
    if (this.stage.state.tick >= this.nextDue) this.changeShifts();
  }

  private changeShifts(): void {
    const { stage, jobs } = this;
    const { gameClock, state } = stage;
    this.nextDue = jobs.reduce((first, job) => Math.min(first, job.nextChange(gameClock, state.tick)), NEVER);
    const working = new Set<Job | null>(jobs.filter((job) => job.isOnShift(gameClock, state.tick)));
    for (const agent of stage.roster.active) {
      const onShift = working.has(agent.archetype.job);
      if (agent.gone || agent.isFrozen || onShift === agent.state.onShift) continue;
      changeShift(new TickContext(stage, agent), onShift);
      stage.settle();
    }
  }
}

export function changeShift(ctx: TickContext, onShift: boolean): void {
  jobState(ctx).onShift = onShift;
  // A paused agent keeps its step until the pause ends.
  if (ctx.state.pause) jobState(ctx).shiftPending = true;
  else stopJob(ctx);
  ctx.emit({ type: onShift ? "shift.started" : "shift.ended" });
  raiseSignal(ctx.stage, ctx.agent, onShift ? "shiftStarted" : "shiftEnded");
}

/** Cancels the job's step and any interrupt that the job hosts, and goes back to the first duty. */
export function stopJob(ctx: TickContext): void {
  const { stage, agent, state, world } = ctx;
  const { job } = agent.archetype;
  if (state.behaviour === job?.path) abandonRun(ctx);
  if (state.interrupt && world.routines.get(state.interrupt.routine)?.behaviour === job) endInterrupt(ctx, "cancelled");
  forgetRun(state, "bookmark");
  jobState(ctx).duty = 0;
  jobState(ctx).shiftPending = false;
  callElection(stage, agent);
}
