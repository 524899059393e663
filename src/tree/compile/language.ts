import type { NodeObject } from "../../../schemas/node.ts";
import type { RunnableKind } from "../../../schemas/node-kinds.ts";
import type { World as WorldDefinition } from "../../../schemas/world.ts";
import type { Clock } from "../../core/clock.ts";
import type { Term } from "../../expression/term.ts";
import type { Extensions } from "../../model/extensions.ts";
import type { Maps } from "../../model/ground.ts";
import type { Assignable, Logic } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import type { Names } from "./names.ts";
import type { Site } from "./site.ts";

/** The kinds of node and the functions that worlds may use. Each feature brings its own. */
export interface Language {
  readonly names: Readonly<Record<string, WorldName>>;
  readonly nodes: Readonly<Record<RunnableKind, NodeKind>>;
  readonly functions: Readonly<Record<string, WorldFunction>>;
  readonly tables: Readonly<Record<string, Table>>;
}

export type WorldName = (names: Names) => Term<TickContext>;

export interface NodeKind {
  build(source: NodeObject, site: Site): Logic;
}

export interface WorldFunction {
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  /** The function may give another answer each time, so it cannot be used in a watched condition. */
  readonly random?: boolean;
  /** Calling the function chooses a place, which a step keeps when it resumes. */
  readonly chooses?: boolean;
  /** The argument in which `it` is the candidate. */
  readonly filter?: number;
  /** That argument gives a value for each candidate, and is not merely a test. */
  readonly projects?: boolean;
  build(args: Term<TickContext>[], names: Names): Term<TickContext>["evaluate"] | Term<TickContext>;
}

/** A name that is read and written as `name[id].KEY`. It gives way to a world's own use of the name. */
export interface Table {
  /** The keys that a world declares. With none, the name means nothing. */
  keys(declared: Declarations): string[];
  cell(id: Term<TickContext>, key: Term<TickContext>, names: Names): Assignable;
}

/** Everything that a world gives a name. */
export interface Declarations {
  readonly definition: WorldDefinition;
  readonly extensions: Extensions;
  readonly clock: Clock;
  readonly maps: Maps;
  readonly keys: ReadonlyMap<string, number>;
  readonly shared: ReadonlyMap<string, number>;
  readonly ids: ReadonlySet<string>;
  readonly tags: ReadonlySet<string>;
  /** The keys that some agent or entity has, or is given. */
  readonly bodyKeys: ReadonlySet<string>;
  /** The kinds of node that have been compiled so far. */
  readonly nodeKinds: Set<string>;
}
