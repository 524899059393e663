import { fingerprint } from "../core/hash.ts";
import { Refusal } from "../core/refusal.ts";
import { isEmpty } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityState, SceneState } from "../model/state.ts";
import type { Archetype, World } from "../model/world.ts";
import { BLANK, seat, seatEntity } from "../population/spawn.ts";

const VERSION = 1;

/** The whole state of a scene between two ticks. */
export interface Checkpoint {
  readonly version: number;
  /** Tells the world that it was made in, since running nodes are stored by their place in it. */
  readonly world: string;
  /** Of the last event. */
  readonly seq: number;
  readonly scene: SceneState;
  readonly entities: EntityState[];
  /** Each has only the fields in which it differs from a blank agent. */
  readonly agents: Partial<AgentState>[];
}

const FIELDS = Object.keys(BLANK) as (keyof AgentState)[];

const prints = new WeakMap<World, string>();

/** Of the document as it was given, which stays the same when a later release fills in more defaults. */
function printOf(world: World): string {
  const { map: _map, entities: _entities, agents: _agents, ...logic } = world.document as Record<string, unknown>;
  return prints.get(world) ?? (prints.set(world, fingerprint(logic)).get(world) as string);
}

function pack({ state, archetype }: Agent): Partial<AgentState> {
  const packed: Record<string, unknown> = {};
  for (const field of FIELDS) {
    const value = state[field];
    if (field === "sockets" ? value === archetype.sockets : value === BLANK[field]) continue;
    const isBlank =
      field !== "sockets" && BLANK[field] !== null && typeof value === "object" && isEmpty(value as object);
    if (!isBlank) packed[field] = value;
  }
  return packed;
}

export function writeCheckpoint(stage: Stage): string {
  const checkpoint: Checkpoint = {
    version: VERSION,
    world: printOf(stage.world),
    seq: stage.events.seq,
    scene: stage.state,
    entities: [...stage.entities.values()].map(({ state }) => state),
    agents: stage.roster.agents.map(pack),
  };
  return JSON.stringify(checkpoint);
}

export function readCheckpoint(world: World, text: string): Checkpoint {
  const checkpoint = JSON.parse(text) as Checkpoint;
  if (checkpoint.version !== VERSION) {
    const found = JSON.stringify(checkpoint.version);
    throw new Refusal(
      "conflict",
      `the checkpoint has version ${found}, and this release reads ${VERSION}; use a newer Townsfolk`,
    );
  }
  if (checkpoint.world !== printOf(world)) {
    throw new Refusal("conflict", "the checkpoint was made in another world; restore it with that one, then update it");
  }
  return checkpoint;
}

/** Puts bodies on an empty stage. Everyone wakes on the next tick, and so finds out again what to sleep until. */
export function populate(stage: Stage, entities: readonly EntityState[], agents: readonly Partial<AgentState>[]): void {
  for (const state of entities) seatEntity(stage, state);
  for (const packed of agents) {
    const { sockets } = stage.world.archetypes.get(packed.archetype as string) as Archetype;
    seat(stage, { ...BLANK, sockets, ...packed });
  }
}
