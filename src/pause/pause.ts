import { NEVER } from "../core/clock.ts";
import { endInterrupt } from "../interrupt/end.ts";
import { type Agent, type Body, Entity } from "../model/body.ts";
import { callElection, raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import { TickContext } from "../model/tick-context.ts";
import { face, holdFacing } from "../movement/walk.ts";
export interface PauseState {
  /** `facing` is the way that the agent faced before the pause. */
  pause: { since: number; by: string | null; until: number; facing: number } | null;
  /** How far the agent's own clock is behind the scene's, leaving out the present pause. */
  pausedTicks: number;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<PauseState> {}
}

/** Stops an agent's own clock, and so its walk and timers. For a paused agent, only `by` and `until` change. */
export function pause(ctx: TickContext, by: string | null = null, until = NEVER): void {
  const { stage, agent } = ctx;
  const state: PauseState = agent.state;
  stage.wake(agent);
  if (state.pause) {
    state.pause = { ...state.pause, by, until };
    return;
  }
  endInterrupt(ctx, "cancelled");
  holdFacing(stage, agent);
  state.pause = { since: ctx.tick, by, until, facing: agent.state.facing };
  stage.changed(agent);
  ctx.emit({ type: "agent.paused" });
  raiseSignal(stage, agent, "paused");
}

export function unpause(ctx: TickContext): void {
  const { stage, agent, state } = ctx;
  if (!state.pause) return;
  if (state.actions > 0) face(stage, agent, state.pause.facing);
  restartClock(state, ctx.tick);
  if (state.walk) stage.moved(agent);
  ctx.emit({ type: "agent.resumed" });
  raiseSignal(stage, agent, "resumed");
  callElection(stage, agent);
}

/** Stops the agent's own clock until further notice, with no event or signal. */
export function stopClock(state: PauseState, tick: number, facing: number): void {
  state.pause ??= { since: tick, by: null, until: NEVER, facing };
}

export function restartClock(state: PauseState, tick: number): void {
  state.pausedTicks += tick - (state.pause?.since ?? tick);
  state.pause = null;
}

/** Ends the pauses that a player holds when the player leaves the scene. */
export class AbandonedPauses implements System {
  constructor(private readonly stage: Stage) {}

  removed(body: Body): void {
    const { stage } = this;
    if (!(body instanceof Entity) || !body.shape.player) return;
    stage.defer(() => {
      for (const agent of pausedBy(stage, body.id)) unpause(new TickContext(stage, agent));
    });
  }
}

export const pausedBy = ({ roster }: Stage, holder: string): Agent[] =>
  roster.agents.filter(({ state }) => state.pause?.by === holder);
