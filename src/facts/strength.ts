import type { Stage } from "../model/stage.ts";
import type { Fact, FactKind } from "./state.ts";

/** Stands in for the kind of a fact from another world. Such a fact has no effect here, and is kept for the way back. */
const UNDECLARED: FactKind = { opinion: 0, lasts: Number.POSITIVE_INFINITY, retold: 0 };

export const kindOf = ({ world }: Stage, { kind }: Fact): FactKind => world.factKinds.get(kind) ?? UNDECLARED;

/** The ticks until a fact has faded. */
export const ticksLeft = (stage: Stage, fact: Fact): number => fact.tick + kindOf(stage, fact).lasts - stage.state.tick;

/** A fact's strength on the present tick, for an agent with this trust in it. */
export const strengthAt = ({ state }: Stage, fact: Fact, { lasts }: FactKind, trust: number): number =>
  trust * Math.max(0, 1 - (state.tick - fact.tick) / lasts);
