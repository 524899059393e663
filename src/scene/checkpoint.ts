import { fingerprint } from "../core/hash.ts";
import { LIMITS } from "../core/limits.ts";
import { memoize } from "../core/memoize.ts";
import { Refusal } from "../core/refusal.ts";
import { isEmpty } from "../core/value.ts";
import type { Agent, Entity } from "../model/body.ts";
import type { Features } from "../model/features.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityState, SceneState } from "../model/state.ts";
import type { Archetype, World } from "../model/world.ts";
import { addAgent, addEntity } from "../population/spawn.ts";

const VERSION = 1;
const BATCH = 16;

/** The whole state of a scene between two ticks. */
interface Checkpoint {
  readonly version: number;
  /** The fingerprint of its world, since running nodes are stored by their place in that world. */
  readonly world: string;
  /** The `seq` of the last event. */
  readonly seq: number;
  readonly scene: SceneState;
  readonly entities: EntityState[];
  /** Each agent has only the fields in which it differs from a blank one. */
  readonly agents: PackedAgent[];
}

type PackedAgent = Record<string, unknown>;

/** Hashes the document as it was given, which stays the same when a later release fills in more defaults. */
const worldFingerprint = memoize((world: World): string => {
  const {
    map: _map,
    maps: _maps,
    entities: _entities,
    agents: _agents,
    ...logic
  } = world.document as Record<string, unknown>;
  return fingerprint(logic);
});

function agentPacker({ blankAgent, codecs }: Features): (agent: Agent) => PackedAgent {
  const fields = (Object.keys(blankAgent) as (keyof AgentState)[]).map((field) => ({
    field,
    blank: blankAgent[field],
  }));
  return (agent) => {
    const packed: PackedAgent = {};
    for (const { field, blank } of fields) {
      const value = agent.state[field];
      const isBlank = value === blank || (blank !== null && typeof value === "object" && isEmpty(value as object));
      if (!isBlank) packed[field] = value;
    }
    for (const codec of codecs) codec.write(packed, agent);
    return packed;
  };
}

function unpackAgent({ features, archetypes }: World, packed: PackedAgent): AgentState {
  const state = features.agentWith(packed);
  const archetype = archetypes.get(state.archetype) as Archetype;
  for (const codec of features.codecs) codec.read(state, packed, archetype);
  return state;
}

/** The JSON of `head` with the stage's `entities` and `agents` added, in pieces. It is refused before it can outgrow memory. */
export function jsonOfBodies(
  stage: Stage,
  head: object,
  entityOf: (entity: Entity) => unknown,
  agentOf: (agent: Agent) => unknown,
): string[] {
  const pieces: string[] = [];
  let length = 0;
  function add(text: string): void {
    pieces.push(text);
    length += text.length;
    if (length <= LIMITS.stateSize) return;
    throw new Refusal(
      "tooLarge",
      `the scene's state is over ${LIMITS.stateSize} characters; keep less in it, or split it`,
    );
  }
  function addList<T>(key: string, bodies: readonly T[], form: (body: T) => unknown): void {
    add(`,"${key}":[`);
    for (let i = 0; i < bodies.length; i += BATCH) {
      add((i > 0 ? "," : "") + JSON.stringify(bodies.slice(i, i + BATCH).map(form)).slice(1, -1));
    }
    add("]");
  }
  add(JSON.stringify(head).slice(0, -1));
  addList("entities", [...stage.entities.values()], entityOf);
  addList("agents", stage.roster.agents, agentOf);
  add("}");
  return pieces;
}

/** As JSON, in pieces. */
export function writeCheckpoint(stage: Stage): string[] {
  const head = { version: VERSION, world: worldFingerprint(stage.world), seq: stage.events.seq, scene: stage.state };
  return jsonOfBodies(stage, head, ({ state }) => state, agentPacker(stage.world.features));
}

/** Fields that were added since the checkpoint was written take the values that they have in a new scene. */
export function readCheckpoint(world: World, text: string): Omit<Checkpoint, "agents"> & { agents: AgentState[] } {
  const checkpoint = JSON.parse(text) as Checkpoint;
  if (checkpoint.version !== VERSION) {
    const found = JSON.stringify(checkpoint.version);
    throw new Refusal(
      "conflict",
      `the checkpoint has version ${found}, and this release reads ${VERSION}; use a newer Townsfolk`,
    );
  }
  if (checkpoint.world !== worldFingerprint(world)) {
    throw new Refusal("conflict", "the checkpoint was made in another world; restore it with that one, then update it");
  }
  const { features } = world;
  const { scene, entities, agents } = checkpoint;
  return {
    ...checkpoint,
    scene: Object.assign(features.createScene(world, scene.orderPrefix), scene),
    entities: entities.map((each) => Object.assign(features.createEntity(each.serial, each.shape, each.params), each)),
    agents: agents.map((packed) => unpackAgent(world, packed)),
  };
}

/** Puts bodies on an empty stage. Everyone wakes on the next tick, and so finds out again what to sleep until. */
export function populate(stage: Stage, entities: readonly EntityState[], agents: readonly AgentState[]): void {
  for (const state of entities) addEntity(stage, state);
  for (const state of agents) addAgent(stage, state);
}
