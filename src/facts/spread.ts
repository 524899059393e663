import type { JsonObject } from "../../schemas/common.ts";
import type { Belief } from "../../schemas/facts.ts";
import { fingerprint } from "../core/hash.ts";
import { LIMITS } from "../core/limits.ts";
import type { Position } from "../core/position.ts";
import { sizeOf } from "../core/value.ts";
import { type Agent, bySerial } from "../model/body.ts";
import { inboxProblem, raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import { witnessesOf } from "../senses/witnesses.ts";
import { Believers, type Held } from "./believers.ts";
import { isMatch, strengthOf } from "./recall.ts";
import type { Fact, FactsState } from "./state.ts";
import { kindOf, strengthAt, ticksLeft } from "./strength.ts";

/** A fact is not passed on at less trust than this. */
const LEAST_TRUST = 0.05;

export const factDataProblem = (data: JsonObject): string | undefined =>
  sizeOf(data) > LIMITS.factData
    ? `a fact's data may have at most ${LIMITS.factData} characters; keep the rest in a key`
    : undefined;

/** The first of the items with the lowest rank. */
function lowest<T>(items: readonly T[], rank: (item: T) => number): T {
  let [best, least] = [items[0] as T, Number.POSITIVE_INFINITY];
  for (const item of items) {
    const ranked = rank(item);
    if (ranked >= least) continue;
    best = item;
    least = ranked;
  }
  return best;
}

/** The belief that must go if the agent is to learn another; undefined while it has room. */
function nextToDrop(stage: Stage, agent: Agent): Held | undefined {
  const all = stage.system(Believers).heldBy(agent);
  const capacity = Math.min(LIMITS.beliefs, Math.floor(LIMITS.sceneBeliefs / stage.roster.size));
  return all.length < capacity ? undefined : lowest(all, (held) => strengthOf(stage, held));
}

function dropFaded(stage: Stage, agent: Agent): void {
  const believers = stage.system(Believers);
  const faded = believers.heldBy(agent).filter(({ fadedAt }) => fadedAt <= stage.state.tick);
  for (const held of faded) believers.drop(agent, held);
}

/** Gives an agent a fact that it does not know. False if its memory is full of stronger ones. */
function learn(stage: Stage, agent: Agent, belief: Belief): boolean {
  const believers = stage.system(Believers);
  const fact = stage.state.facts[belief.fact] as Fact;
  const strength = strengthAt(stage, fact, kindOf(stage, fact), belief.trust);
  dropFaded(stage, agent);
  for (let weakest = nextToDrop(stage, agent); weakest; weakest = nextToDrop(stage, agent)) {
    if (strengthOf(stage, weakest) > strength) return false;
    believers.drop(agent, weakest);
  }
  believers.put(agent, belief);
  const { kind, about, at, data } = fact;
  const { from } = belief;
  stage.emit(agent, { type: "fact.learned", kind, about, from });
  if (!inboxProblem(agent)) raiseSignal(stage, agent, "learned", { kind, about, from, at, data });
  return true;
}

/** The id differs from that of any other scene's fact, so a traveller's echo is known for one. */
function newFactId(stage: Stage): string {
  const state: FactsState = stage.state;
  const id = `f${fingerprint([stage.state.orderPrefix, ++state.factsMade])}`;
  return state.facts[id] ? newFactId(stage) : id;
}

/** Makes a fact, which the agents in `to` and its witnesses learn. Gives those who did. */
export function raiseFact(stage: Stage, happened: Omit<Fact, "tick"> & { at: Position | null }, to: Agent[]): Agent[] {
  const { facts, tick } = stage.state;
  const believers = stage.system(Believers);
  const id = newFactId(stage);
  facts[id] = { ...happened, tick };
  const audience = new Set([...to, ...(happened.at ? witnessesOf(stage, happened.at) : [])]);
  const learned = [...audience]
    .sort(bySerial)
    .filter((agent) => !agent.gone && !agent.isFrozen && learn(stage, agent, { fact: id, trust: 1, from: null }));
  if (learned.length === 0) delete facts[id];
  stage.work.steps += learned.length;
  while (believers.factCount > LIMITS.facts) {
    stage.work.steps += LIMITS.facts >> 3;
    believers.withdraw(lowest(Object.keys(facts), (each) => ticksLeft(stage, facts[each] as Fact)));
  }
  return learned;
}

/** Passes on what the teller believes. The listener keeps the higher trust, so an echo adds nothing. */
export function tell(stage: Stage, teller: Agent, listener: Agent): void {
  if (listener.gone || listener.isFrozen) return;
  const believers = stage.system(Believers);
  const weakest = nextToDrop(stage, listener);
  // Saves trying, one by one, facts for which a full memory has no room.
  const leastStrength = weakest ? strengthOf(stage, weakest) : 0;
  const news: Belief[] = [];
  stage.work.steps += teller.state.beliefs.length >> 2;
  for (const { belief, fact, kind, fadedAt, retold: trust, believers: others } of believers.heldBy(teller)) {
    if (trust < LEAST_TRUST || fadedAt <= stage.state.tick) continue;
    if (weakest && strengthAt(stage, fact, kind, trust) < leastStrength) continue;
    const known = others.get(listener)?.belief;
    if (known && known.trust >= trust) continue;
    const told = { fact: belief.fact, trust, from: teller.id };
    if (known) believers.put(listener, told);
    else news.push(told);
  }
  for (const belief of news) learn(stage, listener, belief);
}

/** Withdraws from the whole scene the facts of a kind about someone. What is undefined matches anything. */
export function forgetFacts(stage: Stage, kind: string | undefined, about: string | null | undefined): void {
  const believers = stage.system(Believers);
  stage.work.steps += believers.factCount >> 3;
  for (const [id, fact] of Object.entries(stage.state.facts)) if (isMatch(fact, kind, about)) believers.withdraw(id);
}
