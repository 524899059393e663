import type { FactQuery, FactView, KnownFact } from "../../schemas/facts.ts";
import { type Agent, bySerial } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { Believers } from "./believers.ts";
import { checkKind } from "./commands.ts";
import { isMatch, recall, strengthOf } from "./recall.ts";
import type { Fact } from "./state.ts";
import { ticksLeft } from "./strength.ts";

const PAGE = 100;

const viewOf = ({ world }: Stage, { kind, about, tick, data }: Fact) => ({
  kind,
  about,
  t: world.clock.secondsIn(tick),
  data,
});

/** What an agent believes, the strongest first. */
export const factsKnownBy = (stage: Stage, agent: Agent): KnownFact[] =>
  recall(stage, agent)
    .sort((a, b) => b.strength - a.strength)
    .map(({ fact, kind, strength, belief: { from } }) => ({
      ...viewOf(stage, fact),
      strength,
      from,
      opinion: kind.opinion * strength,
    }));

/** The facts that have not faded, the newest first, each with who believes it and who told them. */
export function factViews(stage: Stage, { kind, about, limit = PAGE }: FactQuery): FactView[] {
  if (kind !== undefined) checkKind(stage, kind);
  const believersOf = (id: string) =>
    [...stage.system(Believers).of(id)]
      .sort(([a], [b]) => bySerial(a, b))
      .map(([agent, held]) => ({ agent: agent.id, strength: strengthOf(stage, held), from: held.belief.from }));
  return Object.entries(stage.state.facts)
    .filter(([, fact]) => isMatch(fact, kind, about) && ticksLeft(stage, fact) > 0)
    .sort(([, a], [, b]) => a.tick - b.tick)
    .slice(-limit)
    .reverse()
    .map(([id, fact]) => ({ id, ...viewOf(stage, fact), knownBy: believersOf(id) }));
}
