import type { TickContext } from "../model/tick-context.ts";
import type { Behaviour } from "../model/world.ts";
import { electionState } from "./state.ts";

export interface ElectionResult {
  readonly winner: Behaviour | null;
  /** The winner has the handler of the agent's interrupt. */
  readonly hosting: boolean;
  readonly weight: number;
}

/** Asks each behaviour for its weight. The highest above 0 wins, and ties go to the first. */
export function holdElection(ctx: TickContext): ElectionResult {
  const { state, stage } = ctx;
  const { behaviours } = ctx.agent.archetype;
  const { interrupt } = state;
  const stands = interrupt !== null && interrupt.phase !== "accepted";
  const host = stands ? stage.world.routines.get(interrupt.routine)?.behaviour : undefined;
  const weights = behaviours.map((behaviour) => {
    const own = behaviour.weight(ctx, behaviour === host);
    return stands && behaviour === host ? Math.max(own, interrupt.weight) : own;
  });

  for (;;) {
    let best = -1;
    let weight = 0;
    for (let i = 0; i < weights.length; i++) {
      if ((weights[i] as number) <= weight) continue;
      weight = weights[i] as number;
      best = i;
    }
    const winner = best < 0 ? null : (behaviours[best] as Behaviour);
    if (winner && winner !== host && winner.isReady?.(ctx) === false) weights[best] = 0;
    else {
      electionState(ctx).lastElection = { tick: ctx.tick, winner: winner?.name ?? null, weights };
      return { winner, hosting: winner === host, weight };
    }
  }
}
