import { clockFor } from "../clock/stagger.ts";
import { NEVER } from "../core/clock.ts";
import { PriorityQueue } from "../core/priority-queue.ts";
import { forgetRun } from "../election/state.ts";
import { endInterrupt } from "../interrupt/end.ts";
import { Agent, type Body, bySerial } from "../model/body.ts";
import { callElection, raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import { TickContext } from "../model/tick-context.ts";
import type { Archetype, Job } from "../model/world.ts";
import { abandonRun } from "../tree/run.ts";
import { jobState } from "./state.ts";

export const isOnShiftNow = (stage: Stage, archetype: Archetype, id: string): boolean =>
  archetype.job?.isOnShift(clockFor(stage, archetype, id), stage.state.tick) ?? false;

const isStaggered = ({ archetype }: Agent) => Boolean(archetype.definition.stagger);

/** The part of a tick in which shifts start and end. */
export class Shifts implements System {
  /** The next tick on which a shift may change, by the scene's clock. */
  private nextChange = NEVER;
  /** The jobs that agents have, or have had. */
  private readonly jobs: Job[] = [];
  /** The agents that keep their own time, by the tick on which their shift may next change. */
  private staggered = new PriorityQueue<Agent>();

  constructor(private readonly stage: Stage) {}

  added(body: Body): void {
    if (!(body instanceof Agent)) return;
    if (isStaggered(body)) this.awaitChange(body);
    const { job } = body.archetype;
    if (!job || this.jobs.includes(job)) return;
    this.jobs.push(job);
    this.nextChange = Math.min(this.nextChange, job.nextChange(this.stage.gameClock, this.stage.state.tick));
  }

  clockSet(): void {
    this.start();
  }

  get nextDue(): number {
    return Math.min(this.nextChange, this.staggered.least);
  }

  get nextAlarm(): number {
    return this.stage.roster.size > 0 ? this.nextChange : NEVER;
  }

  start(): void {
    this.staggered = new PriorityQueue();
    for (const agent of this.stage.roster.agents) if (isStaggered(agent)) this.awaitChange(agent);
    this.reviewAll();
  }

  run(): void {
    const { stage, staggered } = this;
    const due: Agent[] = [];
    while (staggered.least <= stage.state.tick) due.push(staggered.pop() as Agent);
    for (const agent of due) if (!agent.gone) this.awaitChange(agent);
    if (stage.state.tick >= this.nextChange) this.reviewAll();
    else for (const agent of due.sort(bySerial)) this.review(agent, isOnShiftNow(stage, agent.archetype, agent.id));
  }

  private awaitChange(agent: Agent): void {
    const { stage } = this;
    const { archetype, id } = agent;
    const tick = archetype.job?.nextChange(clockFor(stage, archetype, id), stage.state.tick) ?? NEVER;
    if (tick < NEVER) this.staggered.push(agent, tick);
  }

  private reviewAll(): void {
    const { stage, jobs } = this;
    const { gameClock, state } = stage;
    this.nextChange = jobs.reduce((first, job) => Math.min(first, job.nextChange(gameClock, state.tick)), NEVER);
    const working = new Set<Job | null>(jobs.filter((job) => job.isOnShift(gameClock, state.tick)));
    for (const agent of stage.roster.active) {
      const { archetype, id } = agent;
      this.review(agent, isStaggered(agent) ? isOnShiftNow(stage, archetype, id) : working.has(archetype.job));
    }
  }

  private review(agent: Agent, onShift: boolean): void {
    if (agent.gone || agent.isFrozen || onShift === agent.state.onShift) return;
    changeShift(new TickContext(this.stage, agent), onShift);
    this.stage.settle();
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
