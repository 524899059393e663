import type { Turn } from "../model/turn.ts";
import type { Behaviour } from "../model/world.ts";

export interface Ballot {
  readonly winner: Behaviour | null;
  /** The winner has the handler of the agent's interrupt. */
  readonly hosting: boolean;
  readonly weight: number;
}

/** Asks each behaviour for its weight. The highest above 0 wins, and ties go to the first. */
export function count(turn: Turn): Ballot {
  const { state, stage } = turn;
  const { behaviours } = turn.agent.archetype;
  const { interrupt } = state;
  const stands = interrupt !== null && interrupt.phase !== "accepted";
  const host = stands ? stage.world.routines.get(interrupt.routine)?.behaviour : undefined;
  const weights = behaviours.map((behaviour) => {
    const own = behaviour.weight(turn, behaviour === host);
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
    if (winner && winner !== host && winner.isReady?.(turn) === false) weights[best] = 0;
    else {
      state.lastElection = { tick: turn.tick, winner: winner?.name ?? null, weights };
      return { winner, hosting: winner === host, weight };
    }
  }
}
