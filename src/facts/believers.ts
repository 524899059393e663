import type { Belief } from "../../schemas/facts.ts";
import { NONE } from "../core/value.ts";
import { Agent, type Body } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
import type { BeliefsState, Fact, FactKind } from "./state.ts";
import { kindOf } from "./strength.ts";

/** A belief with its references looked up, since every telling and opinion reads all of an agent's beliefs. */
export interface Held {
  readonly belief: Belief;
  readonly fact: Fact;
  readonly kind: FactKind;
  readonly about: string | null;
  /** The tick on which its strength reaches 0. */
  readonly fadedAt: number;
  /** The trust that a listener would have in it. */
  readonly retold: number;
  /** Everyone who believes the same fact. */
  readonly believers: Map<Agent, Held>;
}

/** Who believes each fact. Every change of belief comes through here, so that a fact goes with its last believer. */
export class Believers implements System {
  private readonly byFact = new Map<string, Map<Agent, Held>>();
  /** In the order of the agent's `beliefs`. */
  private readonly byAgent = new Map<Agent, Held[]>();

  constructor(private readonly stage: Stage) {}

  /** How many facts the scene holds. */
  get factCount(): number {
    return this.byFact.size;
  }

  of(fact: string): Iterable<[Agent, Held]> {
    return this.byFact.get(fact) ?? NONE;
  }

  heldBy(agent: Agent): readonly Held[] {
    return this.byAgent.get(agent) ?? NONE;
  }

  added(body: Body): void {
    if (!(body instanceof Agent) || body.state.beliefs.length === 0) return;
    const state: BeliefsState = body.state;
    // The world's `renamed` may have dropped a fact.
    state.beliefs = state.beliefs.filter(({ fact }) => Object.hasOwn(this.stage.state.facts, fact));
    this.byAgent.set(
      body,
      state.beliefs.map((belief) => this.index(body, belief)),
    );
  }

  /** Loading a save may leave facts that nobody believes. */
  start(): void {
    const { facts } = this.stage.state;
    for (const id of Object.keys(facts)) if (!this.byFact.has(id)) delete facts[id];
  }

  removed(body: Body): void {
    if (!(body instanceof Agent)) return;
    for (const held of [...this.heldBy(body)]) this.drop(body, held);
    this.byAgent.delete(body);
  }

  /** Adds a belief, or replaces the agent's belief in the same fact. */
  put(agent: Agent, belief: Belief): void {
    const state: BeliefsState = agent.state;
    const all = this.byAgent.get(agent) ?? [];
    const old = this.byFact.get(belief.fact)?.get(agent);
    const i = old ? all.indexOf(old) : all.length;
    all[i] = this.index(agent, belief);
    this.byAgent.set(agent, all);
    state.beliefs = state.beliefs.toSpliced(i, 1, belief);
    this.stage.wake(agent);
  }

  drop(agent: Agent, held: Held): void {
    const state: BeliefsState = agent.state;
    const all = this.byAgent.get(agent) as Held[];
    const i = all.indexOf(held);
    all.splice(i, 1);
    state.beliefs = state.beliefs.toSpliced(i, 1);
    held.believers.delete(agent);
    this.stage.wake(agent);
    if (held.believers.size > 0) return;
    this.byFact.delete(held.belief.fact);
    delete this.stage.state.facts[held.belief.fact];
  }

  /** Takes a fact from all who believe it. */
  withdraw(fact: string): void {
    for (const [agent, held] of this.of(fact)) this.drop(agent, held);
  }

  private index(agent: Agent, belief: Belief): Held {
    const fact = this.stage.state.facts[belief.fact] as Fact;
    const believers = this.byFact.get(belief.fact) ?? new Map<Agent, Held>();
    const kind = kindOf(this.stage, fact);
    const [fadedAt, retold] = [fact.tick + kind.lasts, belief.trust * kind.retold];
    const held = { belief, fact, kind, about: fact.about, fadedAt, retold, believers };
    this.byFact.set(belief.fact, believers.set(agent, held));
    return held;
  }
}
