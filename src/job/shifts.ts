import { NEVER } from "../core/clock.ts";
import { forgetRun } from "../election/state.ts";
import { endInterrupt } from "../interrupt/end.ts";
import { Agent, type Body } from "../model/body.ts";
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
  /** The jobs that agents have, or have had. */
  private readonly jobs: Job[] = [];

  constructor(private readonly stage: Stage) {}

  added(body: Body): void {
    const job = body instanceof Agent && body.archetype.job;
    if (!job || this.jobs.includes(job)) return;
    this.jobs.push(job);
    this.nextDue = Math.min(this.nextDue, job.nextChange(this.stage.gameClock, this.stage.state.tick));
  }

  clockSet(): void {
    this.changeShifts();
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
  else if (mayFinishHandler(ctx)) keepHandler(ctx);
  else stopJob(ctx);
  ctx.emit({ type: onShift ? "shift.started" : "shift.ended" });
  raiseSignal(ctx.stage, ctx.agent, onShift ? "shiftStarted" : "shiftEnded");
}

const hostsInterrupt = ({ state: { interrupt }, world, agent }: TickContext): boolean =>
  interrupt !== null && world.routines.get(interrupt.routine)?.behaviour === agent.archetype.job;

const mayFinishHandler = (ctx: TickContext): boolean =>
  Boolean(ctx.agent.archetype.job?.overtime && ctx.state.run?.hosted) && hostsInterrupt(ctx);

/** Lets a running handler go on: for the job's `overtime`, or for good if a new shift has begun meanwhile. */
function keepHandler(ctx: TickContext): void {
  jobState(ctx).overtimeEnds = ctx.state.onShift ? null : ctx.tick + (ctx.agent.archetype.job?.overtime ?? 0);
  backToFirstDuty(ctx);
}

export function reviewOvertime(ctx: TickContext, endsAt: number): void {
  if (hostsInterrupt(ctx) && ctx.reachedInScene(endsAt)) endInterrupt(ctx, "cancelled");
  if (!hostsInterrupt(ctx)) jobState(ctx).overtimeEnds = null;
}

/** Cancels the job's step and any interrupt that the job hosts, and goes back to the first duty. */
export function stopJob(ctx: TickContext): void {
  if (ctx.state.behaviour === ctx.agent.archetype.job?.path) abandonRun(ctx);
  if (hostsInterrupt(ctx)) endInterrupt(ctx, "cancelled");
  jobState(ctx).shiftPending = false;
  jobState(ctx).overtimeEnds = null;
  backToFirstDuty(ctx);
}

function backToFirstDuty(ctx: TickContext): void {
  forgetRun(ctx.state, "bookmark");
  jobState(ctx).duty = 0;
  callElection(ctx.stage, ctx.agent);
}
