import type { Belief } from "../../schemas/facts.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { Believers, type Held } from "./believers.ts";
import type { Fact, FactKind } from "./state.ts";
import { strengthAt } from "./strength.ts";

/** A belief that has not faded, as it stands on the present tick. */
export interface Recollection {
  readonly belief: Belief;
  readonly fact: Fact;
  readonly kind: FactKind;
  readonly strength: number;
  /** The strength that it loses on each tick. */
  readonly fading: number;
}

export const strengthOf = (stage: Stage, { fact, kind, belief }: Held): number =>
  strengthAt(stage, fact, kind, belief.trust);

/** Whether a fact is of a kind and about someone. What is undefined matches anything. */
export const isMatch = (fact: Fact, kind: string | undefined, about: string | null | undefined): boolean =>
  (kind === undefined || fact.kind === kind) && (about === undefined || fact.about === about);

/** What an agent still believes, of the facts that match. */
export function recall(stage: Stage, agent: Agent, ofKind?: string, about?: string): Recollection[] {
  const found: Recollection[] = [];
  for (const held of stage.system(Believers).heldBy(agent)) {
    if (about !== undefined && held.about !== about) continue;
    const { belief, fact, kind } = held;
    const strength = (ofKind ?? fact.kind) === fact.kind ? strengthOf(stage, held) : 0;
    if (strength > 0) found.push({ belief, fact, kind, strength, fading: belief.trust / kind.lasts });
  }
  return found;
}
