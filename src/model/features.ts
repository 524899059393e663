import type { AgentView } from "../../schemas/views.ts";
import { interned, withInlineFields } from "../core/value.ts";
import type { Agent } from "./body.ts";
import type { AnyFeature } from "./feature.ts";
import type { Stage } from "./stage.ts";
import type { AgentState, EntityShape, EntityState, Params, SceneState } from "./state.ts";
import type { AgentSeed, Archetype, World } from "./world.ts";

type RequiredKey<T> = { [K in keyof T]-?: undefined extends T[K] ? never : K }[keyof T];

/** The fields that every view has, for the features to fill in. Adding them one by one is slower. */
const blankView = (id: string, archetype: string) =>
  ({
    id,
    archetype,
    blackboard: null,
    sockets: null,
    at: null,
    facing: null,
    action: null,
    carrying: null,
    paused: null,
    pausedBy: null,
    behaviour: null,
    onShift: null,
    needs: null,
    interrupt: null,
  }) satisfies Record<RequiredKey<AgentView>, unknown> as unknown as AgentView;

/** The fields that nearly every update reads. They come first in an agent's state, to share a few cache lines. */
// biome-ignore format: a table
const READ_MOST: readonly (keyof AgentState)[] = [
  "id", "departure", "inbox", "pause", "pausedTicks", "run", "keys", "actions", "interrupt", "electionCalled", "faults",
  "shiftPending", "overtimeEnds", "lastElection", "walk", "lastFailure", "lastAbort",
];

/** The engine's features, in order, and the state that they make together. */
export class Features {
  readonly agentParts;
  readonly sceneParts;
  readonly entityParts;
  readonly beforeElection;
  /** For the agent's fields that a checkpoint stores in a form of their own. */
  readonly codecs;
  /** An agent's fields are in one flat object, which is smaller and quicker than an object for each feature. */
  readonly blankAgent: AgentState;
  private readonly creators;
  private readonly viewers;

  constructor(readonly all: readonly AnyFeature[]) {
    this.agentParts = all.flatMap(({ agent }) => agent ?? []);
    this.sceneParts = all.flatMap(({ scene }) => scene ?? []);
    this.entityParts = all.flatMap(({ entity }) => entity ?? []);
    this.beforeElection = all.flatMap(({ beforeElection }) => beforeElection ?? []);
    this.codecs = this.agentParts.flatMap(({ checkpoint }) => checkpoint ?? []);
    this.creators = this.agentParts.flatMap(({ create }) => create ?? []);
    this.viewers = this.agentParts.flatMap(({ view }) => view ?? []);
    const blank = Object.assign(
      Object.fromEntries(READ_MOST.map((field) => [field, null])),
      { id: "", serial: 0, archetype: "" },
      ...this.agentParts.map((part) => part.blank),
    );
    this.blankAgent = withInlineFields(blank as AgentState);
  }

  /** A blank agent's state with some fields set. Spawning and restoring both use it, so V8 gives them one layout. */
  agentWith(fields: Readonly<Record<string, unknown>>): AgentState {
    return Object.assign({ ...this.blankAgent }, fields);
  }

  createAgent(stage: Stage, seed: AgentSeed): AgentState {
    const archetype = stage.world.archetypeFor(seed.archetype, seed.own) as Archetype;
    const state = this.agentWith({
      id: interned(seed.id),
      serial: ++stage.state.bodiesMade,
      archetype: archetype.name,
    });
    for (const create of this.creators) create(state, seed, archetype, stage);
    return state;
  }

  createEntity(serial: number, shape: EntityShape, params: Params): EntityState {
    const state = { serial, shape, params };
    for (const part of this.entityParts) Object.assign(state, part.create());
    return state as EntityState;
  }

  createScene(world: World, orderPrefix: string): SceneState {
    const parts = this.sceneParts.map((part) => part.create(world));
    return withInlineFields(Object.assign({ tick: 0, bodiesMade: 0, orderPrefix }, ...parts));
  }

  viewAgent(stage: Stage, agent: Agent): AgentView {
    const view = blankView(agent.id, agent.state.archetype);
    for (const addTo of this.viewers) addTo(view, agent, stage);
    return view;
  }
}

export const agentView = (stage: Stage, agent: Agent): AgentView => stage.world.features.viewAgent(stage, agent);
