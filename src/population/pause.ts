import { NEVER } from "../core/clock.ts";
import { endInterrupt } from "../interrupt/end.ts";
import { callElection, raise } from "../model/signals.ts";
import type { Turn } from "../model/turn.ts";
import { face, facingOf, moved } from "../model/walk.ts";

/** Stops an agent's own clock, and so its walk and timers. If it is paused already, only the terms change. */
export function pause(turn: Turn, by: string | null = null, until = NEVER): void {
  const { stage, agent, state } = turn;
  stage.wake(agent);
  if (state.pause) {
    state.pause = { ...state.pause, by, until };
    return;
  }
  endInterrupt(turn, "cancelled");
  state.facing = facingOf(stage, agent);
  state.pause = { since: turn.tick, by, until, facing: state.facing };
  turn.emit({ type: "agent.paused" });
  raise(stage, agent, "paused");
}

export function unpause(turn: Turn): void {
  const { stage, agent, state } = turn;
  if (!state.pause) return;
  state.pausedTicks += turn.tick - state.pause.since;
  if (state.actions > 0) face(stage, agent, state.pause.facing);
  state.pause = null;
  if (state.walk) moved(stage, agent, Math.max(0, state.walk.arrives - turn.now));
  turn.emit({ type: "agent.resumed" });
  raise(stage, agent, "resumed");
  callElection(stage, agent);
}
