import type { Kind } from "../../schemas/interrupts.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Routine } from "../model/world.ts";
import { newRun, setRun } from "../tree/run.ts";
import { recordStart } from "./history.ts";
import type { Interrupt } from "./state.ts";
/** The agent has dropped its action, so the interrupt's handler now stands in elections. */
export function standForElection(interrupt: Interrupt): void {
  interrupt.phase = "waiting";
}

/** Starts the handler of the agent's interrupt, whose behaviour has won an election. */
export function startInterrupt(ctx: TickContext): void {
  const { world } = ctx;
  const interrupt = ctx.state.interrupt as Interrupt;
  const { kind, source } = interrupt;
  interrupt.phase = "running";
  interrupt.deadline = ctx.tick + world.clock.ticksIn((world.kinds.get(kind) as Kind).maxDuration);
  ctx.wakeIn(interrupt.deadline - ctx.tick);
  recordStart(ctx.stage, ctx.agent);
  ctx.emit({ type: "interrupt.started", kind, source });
  setRun(ctx, newRun(world.routines.get(interrupt.routine) as Routine, true));
}
