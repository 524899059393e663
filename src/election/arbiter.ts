import { finishReportedOrders } from "../action/order.ts";
import { NONE } from "../core/value.ts";
import { endInterrupt } from "../interrupt/end.ts";
import { standForElection, startInterrupt } from "../interrupt/start.ts";
import type { Run } from "../model/frame.ts";
import { setElectionCalled } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Behaviour, Routine } from "../model/world.ts";
import { routineOf } from "../tree/frames.ts";
import { leaveStep, newRun, rewindStep, runStep, setRun } from "../tree/run.ts";
import { activate, behaviourInControl, deactivate } from "./control.ts";
import { type ElectionResult, holdElection } from "./election.ts";
import { type ElectionState, electionState, forgetRun } from "./state.ts";

type Election = NonNullable<ElectionState["lastElection"]>;

/** Holds one agent's elections in one tick, and runs the winner's steps. */
export class Arbiter {
  /** The present step has already run on this tick. */
  private worked = false;
  private activated: readonly Behaviour[] = NONE;
  private started: readonly Routine[] = NONE;
  private result: ElectionResult | null = null;

  constructor(private readonly ctx: TickContext) {}

  run(): void {
    const { ctx } = this;
    const { state } = ctx;
    if (!this.dropAction()) return;
    const idleSince = state.run ? null : state.lastElection;
    if (state.actions === 0) setElectionCalled(state, true);
    while (!ctx.mustWait) {
      ctx.steps++;
      if (state.electionCalled && !this.elect()) {
        // Weights may drift while the election waits.
        ctx.wakeIn(1);
        return;
      }
      const run = state.run ?? this.startRun();
      if (!run && state.electionCalled) continue;
      if (!run || this.worked) break;
      const { steps } = routineOf(ctx.world, run);
      const status = steps.length > 0 ? runStep(ctx, run) : "success";
      if (status === "running") this.worked = true;
      else this.endStep(run, status === "success");
    }
    if (state.actions === 0) this.sleep(idleSince);
  }

  /** Stops the present step for a newly accepted interrupt. False while a hold delays that. */
  private dropAction(): boolean {
    const { state } = this.ctx;
    const { interrupt } = state;
    if (interrupt?.phase !== "accepted") return true;
    if (!this.stopStep(interrupt.urgent)) return false;
    standForElection(interrupt);
    setElectionCalled(state, true);
    return true;
  }

  /** Stops the present step; false while it holds. A step that ends by itself meanwhile keeps its own outcome. */
  private stopStep(overridingHolds = false): boolean {
    const { run } = this.ctx.state;
    if (!run) return true;
    const ending = this.worked ? "running" : finishReportedOrders(this.ctx, run);
    const status =
      ending !== "running"
        ? ending
        : rewindStep(this.ctx, run, overridingHolds ? "now" : this.worked ? "ran" : "unworked");
    if (status === "running") return false;
    this.worked = false;
    if (status !== "cancelled") this.endStep(run, status === "success");
    return true;
  }

  /** False if the election has to wait for the next tick. */
  private elect(): boolean {
    const { ctx } = this;
    const { state } = ctx;
    const result = holdElection(ctx);
    const { winner, hosting } = result;
    const holder = behaviourInControl(ctx);
    const isChange = winner !== holder || (hosting && !state.run?.hosted) || winner?.isOutdated?.(ctx) === true;
    if (isChange && winner && winner !== holder && this.activated.includes(winner)) return false;
    if (isChange && state.run?.kid) {
      const { run } = state;
      const { step } = run;
      if (!this.stopStep(hosting && state.interrupt?.urgent)) return false;
      // The ending of a step may change who should win.
      if (state.run !== run || run.step !== step) return this.elect();
    }
    this.result = result;
    if (isChange) this.handOver(holder, result);
    else setElectionCalled(state, false);
    if (state.displaced && !hosting && routineOf(ctx.world, state.displaced).behaviour !== winner) {
      forgetRun(state, "displaced");
    }
    return true;
  }

  private handOver(holder: Behaviour | null, { winner, hosting }: ElectionResult): void {
    const { ctx } = this;
    const { state } = ctx;
    const { run } = state;
    if (run?.hosted) endInterrupt(ctx, "cancelled");
    else if (run && holder === ctx.agent.archetype.job) electionState(ctx).bookmark = run;
    else if (run && hosting) electionState(ctx).displaced = run;
    setRun(ctx, null);
    setElectionCalled(state, false);
    this.worked = false;
    if (winner !== holder) {
      deactivate(ctx);
      if (!winner) return;
      this.activated = [...this.activated, winner];
      activate(ctx, winner);
    }
    if (hosting) startInterrupt(ctx);
  }

  /** Resumes the suspended run of the behaviour in control, or starts its next routine. */
  private startRun(): Run | null {
    const { ctx } = this;
    const { state } = ctx;
    const holder = behaviourInControl(ctx);
    if (!holder) return null;
    const suspended = holder === ctx.agent.archetype.job ? "bookmark" : "displaced";
    setRun(ctx, state[suspended]);
    forgetRun(state, suspended);
    if (state.run) return state.run;
    const routine = holder.next(ctx, this.started);
    if (!routine || this.started.includes(routine)) return null;
    this.started = [...this.started, routine];
    setRun(ctx, newRun(routine, false));
    return state.run;
  }

  private endStep(run: Run, succeeded: boolean): void {
    const { ctx } = this;
    const { state } = ctx;
    const routine = routineOf(ctx.world, run);
    this.worked = false;
    leaveStep(run, succeeded);
    const isOver = !succeeded || run.step >= routine.steps.length;
    if (isOver || routine.behaviour === ctx.agent.archetype.job) setElectionCalled(state, true);
    if (!isOver) return;
    setRun(ctx, null);
    routine.behaviour.finished?.(ctx, routine, succeeded);
    if (run.hosted) endInterrupt(ctx, succeeded ? "success" : "failure");
  }

  /** An agent with no action holds an election on every tick. It may sleep through those that would change nothing. */
  private sleep(idleSince: Election | null): void {
    const { ctx, result } = this;
    if (!result || ctx.state.run || this.started.length + this.activated.length > 0) {
      ctx.wakeIn(1);
      return;
    }
    for (const behaviour of ctx.agent.archetype.behaviours) behaviour.wakeBefore?.(ctx, result.weight);
    // A restore wakes everyone, and must not change what `why` says of the last election.
    if (idleSince && isRepeat(ctx, idleSince)) electionState(ctx).lastElection = idleSince;
  }
}

/** Whether the last election differs from an earlier one only by drift that an idle agent sleeps through. */
function isRepeat({ state: { lastElection }, agent }: TickContext, earlier: Election): boolean {
  if (lastElection?.winner !== earlier.winner) return false;
  return agent.archetype.behaviours.every(
    ({ wakeBefore }, i) => wakeBefore !== undefined || earlier.weights[i] === lastElection.weights[i],
  );
}
