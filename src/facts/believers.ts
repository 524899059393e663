import type { Belief } from "../../schemas/facts.ts";
import { NONE } from "../core/value.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import type { BeliefsState } from "./state.ts";

/** Who believes each fact. Every change of belief comes through here, so that a fact goes with its last believer. */
export class Believers implements System {
  private readonly byFact = new Map<string, Set<Agent>>();

  constructor(private readonly stage: Stage) {}

  /** How many facts the scene holds. */
  get factCount(): number {
    return this.byFact.size;
  }

  of(fact: string): Iterable<Agent> {
    return this.byFact.get(fact) ?? NONE;
  }

  added(body: Body): void {
    if (body instanceof Agent) for (const { fact } of body.state.beliefs) this.index(body, fact);
  }

  /** Loading a save may leave facts that nobody believes. */
  start(): void {
    const { facts } = this.stage.state;
    for (const id of Object.keys(facts)) if (!this.byFact.has(id)) delete facts[id];
  }

  removed(body: Body): void {
    if (body instanceof Agent) for (const { fact } of body.state.beliefs) this.drop(body, fact);
  }

  /** Adds a belief, or replaces the agent's belief in the same fact. */
  put(agent: Agent, belief: Belief): void {
    const state: BeliefsState = agent.state;
    const isHeld = this.byFact.get(belief.fact)?.has(agent);
    state.beliefs = isHeld
      ? state.beliefs.map((held) => (held.fact === belief.fact ? belief : held))
      : [...state.beliefs, belief];
    this.index(agent, belief.fact);
    this.stage.wake(agent);
  }

  drop(agent: Agent, fact: string): void {
    const state: BeliefsState = agent.state;
    const believers = this.byFact.get(fact);
    state.beliefs = state.beliefs.filter((held) => held.fact !== fact);
    believers?.delete(agent);
    this.stage.wake(agent);
    if (believers?.size) return;
    this.byFact.delete(fact);
    delete this.stage.state.facts[fact];
  }

  /** Takes a fact from all who believe it. */
  withdraw(fact: string): void {
    for (const agent of this.of(fact)) this.drop(agent, fact);
  }

  private index(agent: Agent, fact: string): void {
    this.byFact.get(fact)?.add(agent) ?? this.byFact.set(fact, new Set([agent]));
  }
}
