import type { Json } from "../../schemas/common.ts";
import type { Entity as EntityDefinition, Mark } from "../../schemas/entity.ts";
import type { Node as NodeSource } from "../../schemas/node.ts";

// All state but relations is plain JSON, and together it is the checkpoint. Only what every feature relies on is declared
// here. Each feature adds its own fields to these interfaces as read-only, and writes them through its own state type.
// Ticks are the scene's unless they say "own": an agent's own clock stands still while the agent is paused.

export interface SceneState {
  tick: number;
  /** How many agents and entities have ever been made. */
  bodiesMade: number;
  /** Starts the id of every order and journey, to tell this scene's from another's. */
  readonly orderPrefix: string;
}

export interface AgentState extends BodyState {
  readonly id: string;
  /** Its place in the order in which agents and entities were made. */
  readonly serial: number;
  readonly archetype: string;
}

/** What the `Stage` and the `TickContext` keep for each agent. */
export interface BodyState {
  /** Which of a `count` of agents it is. */
  index: number;
  /** The state of its random stream. */
  random: number;
  /** The marks, seats, slots and targets that it has reserved. */
  claims: readonly string[];
  /** The paths in the world whose errors have been logged, and which have not worked since. */
  faults: readonly string[];
  /** The last error that was logged, for `why`. */
  lastError: { at: string; message: string } | null;
}

export interface EntityState {
  readonly serial: number;
  shape: EntityShape;
  /** The tree arguments that give its expressions the ids that were made at run time. */
  params: Params;
}

/** An entity as written, with the marks that named other entities looked up. */
export interface EntityShape extends Omit<EntityDefinition, "marks"> {
  marks?: Mark[];
}

/** Tree arguments: each is an expression, with the arguments that were in force where it was written. */
export type Params = Readonly<Record<string, { value: Json; params: Params; at?: string }>>;

/** A tree that is plugged into a socket. */
export interface Plug {
  /** Equal for plugs with the same tree and arguments. */
  key: string;
  node: NodeSource;
  params: Params;
}
