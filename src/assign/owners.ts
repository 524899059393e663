import { own } from "../core/value.ts";
import { writeKey } from "../model/blackboard.ts";
import { Agent, type Body, Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import type { System } from "../model/system.ts";

export interface AssignState {
  /** By key: the entity that the agent owns, or null if none was free. A key that is missing has yet to be given one. */
  assigned: Readonly<Record<string, string | null>>;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<AssignState> {}
}

const unassignedOf = ({ archetype, state }: Agent) =>
  Object.entries(archetype.definition.assign ?? {}).filter(([key]) => !Object.hasOwn(state.assigned, key));

/** Counts each entity's owners, and gives new agents theirs. */
export class Owners implements System {
  private readonly counts = new Map<string, number>();
  /** By tag: how many of its first bodies are known to have no room, so that housing a town takes one pass. */
  private readonly full = new Map<string, number>();
  private hasStarted = false;

  constructor(private readonly stage: Stage) {}

  start(): void {
    this.hasStarted = true;
    this.assign(this.stage.roster.agents.filter(({ archetype }) => archetype.definition.assign));
  }

  added(body: Body): void {
    if (!(body instanceof Agent) || !body.archetype.definition.assign) return;
    for (const id of Object.values(body.state.assigned)) this.count(id, 1);
    if (this.hasStarted) this.assign([body]);
  }

  removed(body: Body): void {
    if (body instanceof Agent) for (const id of Object.values(body.state.assigned)) this.count(id, -1);
    this.full.clear();
    if (this.counts.has(body.id)) this.reassignOwnersOf(body.id);
  }

  reshaped({ shape }: Entity, before: EntityShape): void {
    if (shape.tags !== before.tags || shape.enabled !== before.enabled || shape.capacity !== before.capacity)
      this.full.clear();
  }

  private reassignOwnersOf(id: string): void {
    const { stage } = this;
    const owns = (agent: Agent) =>
      !agent.gone && !stage.isFrozen(agent) && Object.values(agent.state.assigned).includes(id);
    const owners = stage.roster.agents.filter(owns);
    for (const agent of owners) {
      const state: AssignState = agent.state;
      const entries = Object.entries(state.assigned);
      const kept = entries.filter(([, owned]) => owned !== id);
      state.assigned = Object.fromEntries(kept);
      this.count(id, kept.length - entries.length);
    }
    this.assign(owners);
  }

  /** Agents whose keys already name an entity keep it, before any other agent can be given it. */
  private assign(agents: readonly Agent[]): void {
    for (const agent of agents) {
      for (const [key, tag] of unassignedOf(agent)) {
        const held = agent.state.keys[this.stage.world.keys.get(key) as number];
        const entity = typeof held === "string" ? this.stage.entities.get(held) : undefined;
        const isListed = own(agent.state.starting, key) === held;
        if (entity && (isListed || (entity.tags.includes(tag) && this.hasRoom(entity))))
          this.give(agent, key, entity.id);
      }
    }
    for (const agent of agents)
      for (const [key, tag] of unassignedOf(agent)) this.give(agent, key, this.firstFree(tag));
  }

  private hasRoom(body: Body): boolean {
    return body instanceof Entity && body.enabled && (this.counts.get(body.id) ?? 0) < (body.shape.capacity ?? 1);
  }

  private firstFree(tag: string): string | null {
    const bodies = this.stage.tags.bodies(tag);
    let index = this.full.get(tag) ?? 0;
    while (index < bodies.length && !this.hasRoom(bodies[index] as Body)) index++;
    this.full.set(tag, index);
    return bodies[index]?.id ?? null;
  }

  private give(agent: Agent, key: string, id: string | null): void {
    const state: AssignState = agent.state;
    state.assigned = { ...state.assigned, [key]: id };
    this.count(id, 1);
    writeKey(this.stage, agent, this.stage.world.keys.get(key) as number, id);
  }

  private count(id: string | null, change: number): void {
    if (id === null) return;
    const count = (this.counts.get(id) ?? 0) + change;
    if (count > 0) this.counts.set(id, count);
    else this.counts.delete(id);
  }
}
