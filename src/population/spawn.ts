import { addressProblem } from "../core/ids.ts";
import { LIMITS } from "../core/limits.ts";
import { Refusal } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";
import { Agent, Entity } from "../model/body.ts";
import { refuse } from "../model/find.ts";
import { raiseSignal } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityShape, EntityState, Params } from "../model/state.ts";
import type { AgentSeed, Archetype } from "../model/world.ts";
import { stepAside } from "../movement/personal-space.ts";
import { logicOf } from "./entity.ts";

export function addAgent(stage: Stage, state: AgentState): Agent {
  const agent = new Agent(state, stage.world.archetypeFor(state.archetype, state.own) as Archetype);
  stage.add(agent);
  return agent;
}

export function spawnAgent(stage: Stage, seed: AgentSeed): Agent {
  const agent = addAgent(stage, stage.world.features.createAgent(stage, seed));
  stepAside(stage, agent);
  stage.emit(agent, { type: "agent.spawned" });
  raiseSignal(stage, agent, "spawned");
  return agent;
}

export function addEntity(stage: Stage, state: EntityState): Entity {
  const entity = new Entity(state, logicOf(stage.world, state));
  stage.add(entity);
  return entity;
}

export const spawnEntity = (stage: Stage, shape: EntityShape, params: Params): Entity =>
  addEntity(stage, stage.world.features.createEntity(++stage.state.bodiesMade, shape, params));

/** Each agent has a slot for every key, so a scene whose world has very many keys holds fewer agents. */
export const capacity = (kind: "agents" | "entities", keys: number): number =>
  kind === "agents" ? Math.min(LIMITS.agents, Math.floor(LIMITS.keySlots / keys)) : LIMITS.entities;

/** Why the scene has no room for one more, if it has none. */
export function roomProblem(stage: Stage, kind: "agents" | "entities"): string | undefined {
  const count = kind === "agents" ? stage.roster.size : stage.entities.size;
  const most = capacity(kind, stage.world.keys.size);
  return count < most ? undefined : `this scene holds at most ${most} ${kind}; remove some, or split it`;
}

/** Why a new body cannot have an id, if it cannot. */
export function idProblem(stage: Stage, id: string): string | undefined {
  if (stage.bodies.has(id) || stage.leaving.has(id))
    return `there is already an agent or entity ${quote(id)}; ids must differ`;
  return stage.world.keys.has(id) ? `${quote(id)} is a blackboard key, so it cannot be an id` : undefined;
}

/** Refuses a new body that has no room, or whose id cannot be used. */
export function checkNewcomer(stage: Stage, id: string, kind: "agents" | "entities"): void {
  const unfit = addressProblem(id);
  if (unfit) refuse("id", unfit);
  const problem = idProblem(stage, id) ?? roomProblem(stage, kind);
  if (problem) throw new Refusal("conflict", problem);
}
