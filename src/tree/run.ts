import { NONE, withoutPretenuring } from "../core/value.ts";
import type { Run } from "../model/frame.ts";
import type { Status } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Routine } from "../model/world.ts";
import { choicesIn } from "./choices.ts";
import { stepOf } from "./frames.ts";
import { cancel, stop, tick } from "./interpreter.ts";
import { treeState } from "./state.ts";

export const newRun = (routine: Routine, hosted: boolean): Run => ({
  routine: routine.path,
  step: 0,
  hosted,
  kid: null,
  others: null,
  chosen: null,
  waivedCooldowns: NONE,
});

/** Ticks a run's present step. */
export function runStep(ctx: TickContext, run: Run): Status {
  if (run.waivedCooldowns.length > 0) {
    const cooling = Object.entries(ctx.state.cooling).filter(([id]) => !run.waivedCooldowns.includes(id));
    treeState(ctx).cooling = Object.fromEntries(cooling);
    run.waivedCooldowns = NONE;
  }
  ctx.run = run;
  const status = tick(ctx, run, stepOf(ctx.world, run), 0);
  ctx.run = null;
  return status;
}

/** Forgets what the step that has ended chose. If it succeeded, the run goes on to the next. */
export function leaveStep(run: Run, succeeded: boolean): void {
  run.chosen = null;
  if (succeeded) run.step++;
}

/**
 * Stops a run's present step so that it can start again later, with the places that it had chosen and without the
 * cooldowns that this stop begins. `how` is "now" to override holds, and otherwise says whether the step has run on
 * this tick.
 */
export function rewindStep(ctx: TickContext, run: Run, how: "now" | "ran" | "unworked"): Status | "cancelled" {
  const frame = run.kid;
  if (!frame) return "cancelled";
  const step = stepOf(ctx.world, run);
  const chosen = choicesIn(run);
  const cooled: string[] = [];
  ctx.run = run;
  ctx.cooldownsBegun = cooled;
  const status = how === "now" ? cancel(ctx, run, step, frame) : stop(ctx, run, step, 0, how === "ran");
  ctx.run = null;
  ctx.cooldownsBegun = null;
  if (status === "cancelled") run.chosen = chosen;
  // While one action holds, another may already have been cancelled.
  if (status === "cancelled" || status === "running") run.waivedCooldowns = [...run.waivedCooldowns, ...cooled];
  return status;
}

/** Ends the agent's run now, whatever holds, never to go back to it. */
export function abandonRun(ctx: TickContext): void {
  const { run } = ctx.state;
  if (run) rewindStep(ctx, run, "now");
  treeState(ctx).run = null;
}

/** Replaces the agent's run. The old one must have no step running. */
export function setRun(ctx: TickContext, run: Run | null): void {
  treeState(ctx).run = run;
}

/** Checkpoints call `waivedCooldowns` `unbarred`. */
type StoredRun = Omit<Run, "waivedCooldowns"> & { unbarred: readonly string[] };

export function packRun(run: Run | null): StoredRun | undefined {
  if (!run) return undefined;
  const { routine, step, hosted, kid, others, chosen, waivedCooldowns } = run;
  return { routine, step, hosted, kid, others, chosen, unbarred: waivedCooldowns };
}

export function unpackRun(stored: unknown): Run | null {
  if (!stored) return null;
  const { routine, step, hosted, kid, others, chosen, unbarred } = stored as StoredRun;
  return withoutPretenuring({ routine, step, hosted, kid, others, chosen, waivedCooldowns: unbarred });
}
