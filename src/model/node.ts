import type { Json, Outcome, Place } from "../../schemas/common.ts";
import type { NodeObject } from "../../schemas/node.ts";
import type { Frame } from "./frame.ts";
import type { Params } from "./state.ts";
import type { TickContext } from "./tick-context.ts";
import type { World } from "./world.ts";

export type Status = "success" | "failure" | "running";

/** A compiled expression that gives a `T` or throws a `Mistake`. `TickContext.evaluate` logs that mistake. */
export interface Expr<T = Json> {
  /** Its path in the world. */
  readonly at: string;
  readonly text: string;
  readonly evaluate: (ctx: TickContext) => T;
  /** Its value, if that is known at load. */
  readonly constant: Json | undefined;
  /** What it may read, for the planner to tell which mappings could change it. */
  readonly reads: ReadonlySet<string>;
}

/** Somewhere that a value can be written: a key, or a path into one. Both methods may throw a `Mistake`. */
export interface Assignable {
  /** In the terms of `Expr.reads`. */
  readonly writes: string;
  read(ctx: TickContext): Json;
  write(ctx: TickContext, value: Json): void;
}

/** A compiled node, shared by every agent that runs it. */
export interface Node {
  /** Unchanged by a live update that leaves the definition of the node's step alone. */
  id: string;
  readonly path: string;
  readonly kind: string;
  readonly name: string | null;
  readonly source: NodeObject;
  /** The tree arguments in force where it is written. */
  readonly params: Params;
  readonly logic: Logic;
  readonly instant: boolean;
  readonly when: Expr<boolean> | null;
  /** In ticks. */
  readonly cooldown: Expr<number> | null;
  readonly timeout: Expr<number> | null;
  readonly finally: Node | null;
  readonly commit: boolean;
  /** Its `score` or `weight`. */
  readonly rank: Expr<number> | null;
  /** The places that it names outright. */
  readonly places: readonly Place[];
}

/**
 * What one kind of node does. It never cancels or resets itself: the interpreter owns modifiers, holds and frames,
 * and a frame's state goes when the frame does.
 */
export interface Logic<S = unknown> {
  readonly children: readonly Node[];
  /** The node may outlast a tick even if its children do not. */
  readonly lasts?: boolean;
  /** The node is an action, and its state is an `Action`. */
  readonly action?: boolean;
  /** The node only adds modifiers to its child, whose guard and checks count as its own. */
  readonly transparent?: boolean;
  /** Its state, which must be plain JSON; or null to fail. */
  start(ctx: TickContext, node: Node, frame: Frame): S | null;
  run(ctx: TickContext, frame: Frame<S>, node: Node): Status;
  /** Called once for each start, however it ends, after its children have ended. */
  end?(ctx: TickContext, state: S, outcome: Outcome, node: Node): void;
  /** A child that is known only at run time. */
  childAt?(world: World, state: S, index: number): Node | undefined;
  /** Whether the node's state is still valid after a live update that left its own definition alone. */
  survives?(state: S, before: World, after: World): boolean;
  /** Sets up `ctx.scope` for the node's children. */
  enter?(ctx: TickContext, state: S): void;
  /** Whether the node could start. A `select` passes over a branch for which this is false. */
  guard?(ctx: TickContext): boolean;
  /** Asks the node to stop; true if it needs more time. `ran` says that it has already run on this tick. */
  holds?(ctx: TickContext, state: S, ran: boolean): boolean;
}
