import type { Belief } from "../../schemas/facts.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Fact, FactKind } from "./state.ts";

/** Stands in for the kind of a fact from another world. Such a fact has no effect here, and is kept for the way back. */
const UNDECLARED: FactKind = { opinion: 0, lasts: Number.POSITIVE_INFINITY, retold: 0 };

export const kindOf = ({ world }: Stage, { kind }: Fact): FactKind => world.factKinds.get(kind) ?? UNDECLARED;

/** The ticks until a fact has faded. */
export const ticksLeft = (stage: Stage, fact: Fact): number => fact.tick + kindOf(stage, fact).lasts - stage.state.tick;

/** A belief that has not faded, as it stands on the present tick. */
export interface Recollection {
  readonly belief: Belief;
  readonly fact: Fact;
  readonly kind: FactKind;
  readonly strength: number;
  /** The strength that it loses on each tick. */
  readonly fading: number;
}

export function strengthOf(stage: Stage, { fact: id, trust }: Belief): number {
  const fact = stage.state.facts[id] as Fact;
  return trust * Math.max(0, 1 - (stage.state.tick - fact.tick) / kindOf(stage, fact).lasts);
}

/** What an agent still believes, of the facts that pass a test. */
export function recall(stage: Stage, { state }: Agent, test: (fact: Fact) => boolean = () => true): Recollection[] {
  const found: Recollection[] = [];
  for (const belief of state.beliefs) {
    const fact = stage.state.facts[belief.fact] as Fact;
    const strength = test(fact) ? strengthOf(stage, belief) : 0;
    if (strength === 0) continue;
    const kind = kindOf(stage, fact);
    found.push({ belief, fact, kind, strength, fading: belief.trust / kind.lasts });
  }
  return found;
}
