import type { Archetype as ArchetypeDefinition } from "../../schemas/agent.ts";
import type { AnyCommandType, CheckedCommand } from "../../schemas/commands.ts";
import type { RunnableKind } from "../../schemas/node-kinds.ts";
import type { Save, SavedAgent, SavedEntity } from "../../schemas/save.ts";
import type { Traveller } from "../../schemas/travel.ts";
import type { AgentView } from "../../schemas/views.ts";
import type { Problems } from "../core/problems.ts";
// biome-ignore lint/style/noRestrictedImports: types only; a feature hands these to the compiler
import type { NodeKind, Table, WorldFunction, WorldName } from "../tree/compile/language.ts";
// biome-ignore lint/style/noRestrictedImports: as above
import type { Site } from "../tree/compile/site.ts";
import type { Agent } from "./body.ts";
import type { AgentMigration, Migration } from "./migration.ts";
import type { Stage } from "./stage.ts";
import type { SystemClass } from "./system.ts";
import type { TickContext } from "./tick-context.ts";
import type { AgentSeed, Archetype, Behaviour, Checker, World } from "./world.ts";

/**
 * One module of the engine. `A`, `S` and `E` are the fields that it adds to each agent, to the scene and to each entity.
 * No part of their life may be left out: where there is nothing to do, the feature says so with null.
 */
export interface Feature<A = never, S = never, E = never> {
  readonly agent: [A] extends [never] ? null : AgentPart<A>;
  readonly scene: [S] extends [never] ? null : ScenePart<S>;
  readonly entity: [E] extends [never] ? null : EntityPart<E>;
  /** Its indexes, and its parts of the tick. */
  readonly systems: readonly SystemClass[];
  /** Its part of each update of an agent that is not paused. */
  beforeElection?(ctx: TickContext): void;
  /** Its part of each update of an agent that is paused, which gets signals and does nothing else. */
  whilePaused?(ctx: TickContext): void;

  /** Compiles its sections of a world. */
  compile?(root: Site): CompiledSections;
  /** Looks for mistakes in a world that has loaded. */
  warn?(world: World, problems: Problems): void;
  /** The data that a live update would drop, so that the update needs `force`. */
  losses?(stage: Stage, after: World): Iterable<[path: string, message: string]>;
  /** Names for expressions. Each gives way to a world's own key, id or parameter. */
  readonly names?: Record<string, WorldName>;
  /** The signals that it raises, so that a misspelt handler can be warned of. */
  readonly signals?: readonly string[];
  readonly nodes?: Partial<Record<RunnableKind, NodeKind>>;
  readonly functions?: Record<string, WorldFunction>;
  readonly tables?: Record<string, Table>;
  readonly commands?: CommandHandlers;
}

export interface AgentPart<A> {
  /** The fields at rest. A checkpoint stores only those that differ, so one from before a field existed gives it this. */
  readonly blank: A;
  /** Fills in the blank fields of a new agent. One from a save or a journey is created too, before it is read. */
  readonly create: ((state: A, seed: AgentSeed, archetype: Archetype, stage: Stage) => void) | null;
  /** For the fields that are stored in another form than they have in memory. */
  readonly checkpoint: {
    write(stored: Record<string, unknown>, agent: Agent): void;
    read(state: A, stored: Record<string, unknown>, archetype: Archetype): void;
  } | null;
  /** What outlasts a save or a journey. The other fields start afresh. */
  readonly save: {
    write(saved: SavedAgent, agent: Agent, stage: Stage): void;
    /** Reports what the world cannot take, before anything has changed. */
    check?(saved: SavedAgent, checker: Checker, path: string, within: SavedContext): void;
    read(state: A, saved: SavedAgent, loading: Loading): void;
  } | null;
  /** Every field, in the terms of an edited world. Name each one, so that a new field cannot slip through unconverted. */
  migrate(old: Readonly<A>, migration: AgentMigration): A;
  /** What a journey takes along besides the save. */
  readonly travel: {
    write(traveller: Traveller, agent: Agent, stage: Stage): void;
    read(state: A, traveller: Traveller, stage: Stage): void;
  } | null;
  /**
   * A traveller is frozen until its destination answers. It gets no updates and is not among `roster.active`, so `thaw`
   * catches up on what it missed if it is refused.
   */
  readonly frozen: { freeze?(ctx: TickContext): void; thaw(ctx: TickContext, traveller: Traveller): void } | null;
  readonly view: ((view: AgentView, agent: Agent, stage: Stage) => void) | null;
}

export interface ScenePart<S> {
  /** For a new scene, and for the fields that an older checkpoint lacks. */
  create(world: World): S;
  /** Fields that `read` leaves alone keep the values that they had before the save was loaded. */
  readonly save: {
    write?(save: Save, stage: Stage): void;
    check?(save: Save, checker: Checker): void;
    read(state: S, save: Save, world: World, old: Stage): void;
  } | null;
  migrate(old: Readonly<S>, migration: Migration): S;
  /** The fields that keep their present values in a rollback, because something outside the scene depends on them. */
  readonly keptInRollback: readonly (keyof S)[] | null;
}

export interface EntityPart<E> {
  /** For a new entity, and for the fields that an older checkpoint lacks. */
  create(): E;
  readonly save: {
    write(saved: SavedEntity, state: Readonly<E>): void;
    read(state: E, saved: SavedEntity): void;
  } | null;
  migrate(old: Readonly<E>, migration: Migration): E;
}

/** The parts of a save or a traveller that its agents refer to. */
export type SavedContext = Pick<Save, "facts">;

/** What is known of an agent that is being read from a save or a journey. */
export interface Loading {
  readonly stage: Stage;
  readonly seed: AgentSeed;
  /** The ids of the entities that it carries. */
  readonly carrying: readonly string[];
}

export interface CompiledSections {
  readonly behaviours?: readonly Behaviour[];
  /** The fields that the feature adds to the `World`. */
  readonly world?: Partial<World>;
  /** The fields that it adds to an archetype. The `behaviours` of all features are joined. */
  forArchetype?(definition: ArchetypeDefinition, site: Site): Partial<Archetype>;
}

/**
 * Each handler throws a `Refusal` before it has changed anything, or not at all. One that returns an agent or an entity
 * is answered with its view, which is only made if the sender wants it.
 */
export type CommandHandlers = { [T in AnyCommandType]?: (stage: Stage, command: CheckedCommand<T>) => unknown };

/** Any feature, to the code that runs them all. */
export interface AnyFeature extends Omit<Feature, "agent" | "scene" | "entity"> {
  // biome-ignore-start lint/suspicious/noExplicitAny: each is given the whole state, which has its fields
  readonly agent: AgentPart<any> | null;
  readonly scene: ScenePart<any> | null;
  readonly entity: EntityPart<any> | null;
  // biome-ignore-end lint/suspicious/noExplicitAny: as above
}
