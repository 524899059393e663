import { endInterrupt } from "../interrupt/end.ts";
import { callElection, raise } from "../model/signals.ts";
import type { Turn } from "../model/turn.ts";
import { abandonRun } from "../tree/run.ts";

export function changeShift(turn: Turn, onShift: boolean): void {
  const { stage, agent, state } = turn;
  state.onShift = onShift;
  // A paused agent stays as it is.
  if (state.pause) state.shiftPending = true;
  else stopJob(turn);
  turn.emit({ type: onShift ? "shift.started" : "shift.ended" });
  raise(stage, agent, onShift ? "shiftStarted" : "shiftEnded");
}

/** Cancels the job's step and any interrupt that it hosts, and goes back to its first duty. */
export function stopJob(turn: Turn): void {
  const { stage, agent, state } = turn;
  const { job } = agent.archetype;
  if (state.behaviour === job?.path) abandonRun(turn);
  if (state.interrupt && stage.world.routines.get(state.interrupt.routine)?.behaviour === job)
    endInterrupt(turn, "cancelled");
  state.bookmark = null;
  state.duty = 0;
  state.shiftPending = false;
  callElection(stage, agent);
}
