import type { Archetype as ArchetypeDefinition } from "../../schemas/agent.ts";
import type { Json, JsonObject, Point } from "../../schemas/common.ts";
import type { Kind } from "../../schemas/interrupts.ts";
import type { Node as NodeSource } from "../../schemas/node.ts";
import type { Warning } from "../../schemas/views.ts";
import type { World as WorldDefinition } from "../../schemas/world.ts";
import type { Clock } from "../core/clock.ts";
import type { Problems } from "../core/problems.ts";
import type { Grid } from "../space/grid.ts";
import type { Extensions } from "./extensions.ts";
import type { Mapping } from "./mapping.ts";
import type { Assignable, Expr, Node } from "./node.ts";
import type { EntityShape, Params, Plug } from "./state.ts";
import type { Turn } from "./turn.ts";

/** A world, checked and compiled. It is never changed, so any number of scenes may share it. */
export interface World {
  /** As it was given. */
  readonly document: unknown;
  /** With its defaults filled in. */
  readonly definition: WorldDefinition;
  readonly extensions: Extensions;
  readonly warnings: Warning[];
  readonly clock: Clock;
  /** The slot of each blackboard key. */
  readonly keys: ReadonlyMap<string, number>;
  readonly shared: ReadonlyMap<string, number>;
  readonly kinds: ReadonlyMap<string, Kind>;
  /** By path. */
  readonly behaviours: ReadonlyMap<string, Behaviour>;
  readonly routines: ReadonlyMap<string, Routine>;
  readonly archetypes: ReadonlyMap<string, Archetype>;
  readonly mappings: ReadonlyMap<string, Mapping>;
  readonly entities: readonly EntityShape[];
  /** Where the document lists each agent and entity. */
  readonly paths: ReadonlyMap<string, string>;
  readonly agents: readonly AgentSeed[];
  readonly grid: Grid | null;
  /** The polylines of the map, which a `route` may name. */
  readonly routes: ReadonlyMap<string, Point[]>;
  readonly late: LateCompiler;
}

/** Compiles what arrives while a scene runs: plugs, and the trees and conditions of entities. */
export interface LateCompiler {
  /** Arguments that let `source` name ids that the world does not declare. */
  paramsFor(source: unknown, exists: (id: string) => boolean): Params;
  /** Compiles one input, reporting its mistakes in `problems`. */
  checker(problems: Problems): Checker;
  /** The tree of a plug that has been checked. */
  nodeOf(socket: string, plug: Plug): Node;
  /** For users' TypeScript. These throw a `Mistake`. */
  expression(source: string): Expr;
  assignable(key: string): Assignable;
}

/** Checks the parts of agents and entities, whether they come in a world, a node, a command or a save. */
export interface Checker {
  readonly definition: WorldDefinition;
  readonly problems: Problems;
  plug(node: NodeSource, params: Params, at: string): Plug;
  condition(source: Json, params: Params, at: string): Expr<boolean>;
}

/** An agent about to be spawned. */
export interface AgentSeed {
  readonly id: string;
  readonly archetype: string;
  readonly index: number;
  readonly at: Point;
  readonly facing: number;
  readonly blackboard: JsonObject;
  readonly needs: Readonly<Record<string, number>>;
  readonly sockets: Readonly<Record<string, Plug>>;
}

export interface Archetype {
  readonly name: string;
  readonly definition: ArchetypeDefinition;
  /** In the order that breaks ties. */
  readonly behaviours: readonly Behaviour[];
  readonly job: Job | null;
  readonly needs: readonly Need[];
  /** The behaviours that have an `electWhen`. */
  readonly triggers: readonly Behaviour[];
  /** For each signal, what runs on it, in order. */
  readonly listeners: ReadonlyMap<string, readonly Node[]>;
  /** For each interrupt kind, its handlers, in order. */
  readonly handlers: ReadonlyMap<string, readonly Routine[]>;
  readonly mappings: readonly Mapping[];
  /** Starting values, by slot. */
  readonly keys: readonly Json[];
  readonly sockets: Readonly<Record<string, Plug>>;
}

/** What a run follows: a duty, a method, a reaction, or a behaviour's steps. */
export interface Routine {
  readonly path: string;
  readonly name: string | null;
  readonly behaviour: Behaviour;
  /** The interrupt kinds that it handles. */
  readonly on: readonly string[];
  readonly when: Expr<boolean> | null;
  readonly steps: readonly Node[];
}

export interface Hooks {
  readonly activate: Node | null;
  readonly deactivate: Node | null;
  readonly on: ReadonlyMap<string, Node>;
  readonly electWhen: Expr<boolean> | null;
}

/** Anything that stands in elections: a job, a need, a custom behaviour, or the reactions. */
export interface Behaviour {
  readonly name: string;
  readonly path: string;
  readonly hooks: Hooks;
  readonly routines: readonly Routine[];
  /** `hosting` says that it has the handler of the agent's interrupt. */
  weight(turn: Turn, hosting: boolean): number;
  /** Asked only of the would-be winner, so that costly work (planning) is done only when it matters. */
  isReady?(turn: Turn): boolean;
  /** It has won again, but wants its run replaced. */
  isOutdated?(turn: Turn): boolean;
  /** Has an idle agent woken before this behaviour's weight could drift up to `weight`. */
  wakeBefore?(turn: Turn, weight: number): void;
  /** What it would run now, given the routines that have already started in this tick. */
  next(turn: Turn, started: readonly Routine[]): Routine | null;
  finished?(turn: Turn, routine: Routine, succeeded: boolean): void;
}

export interface Job extends Behaviour {
  isOnShift(tick: number): boolean;
  /** The first tick after this one on which that may change. */
  nextChange(tick: number): number;
}

export interface Need extends Behaviour {
  readonly level: number;
  readonly threshold: number;
  /** It is served by plans. */
  readonly isDrive: boolean;
  readonly perTick: number;
}
