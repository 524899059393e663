import type { Archetype as ArchetypeDefinition, OwnSettings } from "../../schemas/agent.ts";
import type { Json, JsonObject } from "../../schemas/common.ts";
import type { Kind } from "../../schemas/interrupts.ts";
import type { Node as NodeSource } from "../../schemas/node.ts";
import type { Warning } from "../../schemas/views.ts";
import type { World as WorldDefinition } from "../../schemas/world.ts";
import type { Clock } from "../core/clock.ts";
import type { GameClock } from "../core/game-clock.ts";
import type { MapName, Position } from "../core/position.ts";
import type { Problems } from "../core/problems.ts";
import type { Agent } from "./body.ts";
import type { Extensions } from "./extensions.ts";
import type { Features } from "./features.ts";
import type { Maps } from "./ground.ts";
import type { Mapping } from "./mapping.ts";
import type { Assignable, Expr, Node } from "./node.ts";
import type { EntityShape, Params, Plug } from "./state.ts";
import type { TickContext } from "./tick-context.ts";

/** A world, checked and compiled. It is never changed, so any number of scenes may share it. */
export interface World {
  /** The world as its author gave it. */
  readonly document: unknown;
  /** The document with its defaults filled in. */
  readonly definition: WorldDefinition;
  readonly extensions: Extensions;
  readonly features: Features;
  readonly warnings: Warning[];
  readonly clock: Clock;
  /** The slot of each blackboard key. */
  readonly keys: ReadonlyMap<string, number>;
  readonly shared: ReadonlyMap<string, number>;
  /** The kinds of node in its trees, and in those that have been compiled since for any of its scenes. */
  readonly nodeKinds: ReadonlySet<string>;
  readonly kinds: ReadonlyMap<string, Kind>;
  /** By path. */
  readonly behaviours: ReadonlyMap<string, Behaviour>;
  readonly routines: ReadonlyMap<string, Routine>;
  readonly archetypes: ReadonlyMap<string, Archetype>;
  /** The archetype of that name, with an agent's own settings in place of its usual ones. */
  archetypeFor(name: string, own: OwnSettings): Archetype | undefined;
  readonly mappings: ReadonlyMap<string, Mapping>;
  readonly entities: readonly EntityShape[];
  /** Where the document lists each agent and entity. */
  readonly paths: ReadonlyMap<string, string>;
  readonly agents: readonly AgentSeed[];
  /** By name. A world with one `map` has it under undefined, and a world with none is open ground. */
  readonly maps: Maps;
  /** The first of its `maps`, where a body is unless it says otherwise. */
  readonly firstMap: MapName;
  /** The polylines of the map, which a `route` may name. */
  readonly routes: ReadonlyMap<string, Position[]>;
  readonly compiler: RuntimeCompiler;
}

/** Compiles what arrives while a scene runs: plugs, and the trees and conditions of entities. */
export interface RuntimeCompiler {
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
  readonly maps: Maps;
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
  readonly at: Position;
  readonly facing: number;
  readonly own: OwnSettings;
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
  /** The archetype's own handler for each signal. */
  readonly on: ReadonlyMap<string, Node>;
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
  /** As it is written, for routines that their names and steps may not tell apart in a live update. */
  readonly definition?: object;
  /** The interrupt kinds that it handles. */
  readonly on: readonly string[];
  readonly when: Expr<boolean> | null;
  /** Its own reasons to decline an offer. */
  readonly declines: readonly { readonly when: Expr<boolean>; readonly reason: string }[];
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
  /** Its priority in an election. `hosting` says that it has the handler of the agent's interrupt. */
  weight(ctx: TickContext, hosting: boolean): number;
  /** Asked only of the would-be winner, so that costly work (planning) is done only when it matters. */
  isReady?(ctx: TickContext): boolean;
  /** Asked of a behaviour that has won again: whether its run should be replaced. */
  isOutdated?(ctx: TickContext): boolean;
  /** Has an idle agent woken before this behaviour's weight could drift up to `weight`. */
  wakeBefore?(ctx: TickContext, weight: number): void;
  /** The routine that it would run now, given those that have already started in this tick. */
  next(ctx: TickContext, started: readonly Routine[]): Routine | null;
  finished?(ctx: TickContext, routine: Routine, succeeded: boolean): void;
  /** It has lost control. */
  deactivated?(ctx: TickContext): void;
}

export interface Job extends Behaviour {
  /** In ticks. */
  readonly overtime: number;
  isOnShift(clock: GameClock, tick: number): boolean;
  /** The first tick after this one on which that may change. */
  nextChange(clock: GameClock, tick: number): number;
}

export interface Need extends Behaviour {
  readonly level: number;
  readonly threshold: number;
  /** The need is met by plans, and not by methods. */
  readonly isDrive: boolean;
  readonly perTick: number;
  levelOf(agent: Agent, tick: number): number;
  /** The level, for an expression. With a `bound`, the agent is woken only when the level could cross that. */
  read(ctx: TickContext, bound?: number): number;
  write(ctx: TickContext, level: number): void;
  /** Whether the level has reached the threshold, and the need is not waiting out its `retry`. */
  isPressing(ctx: TickContext): boolean;
}

/** How a need is met, interrupts aside: by its methods, or by plans. */
export interface NeedStrategy extends Pick<Behaviour, "isReady" | "isOutdated" | "next"> {
  /** The routines that the strategy adds to the need's methods. */
  readonly routines: readonly Routine[];
  /** Called when a run has failed; true if there is something else to try. */
  fallBack(ctx: TickContext, failed: Routine): boolean;
}
