import type { NodeObject } from "../../../schemas/node.ts";
import type { RunnableKind } from "../../../schemas/node-kinds.ts";
import type { World as WorldDefinition } from "../../../schemas/world.ts";
import type { Clock } from "../../core/clock.ts";
import type { Term } from "../../expression/term.ts";
import type { Extensions } from "../../model/extensions.ts";
import type { Logic } from "../../model/node.ts";
import type { Turn } from "../../model/turn.ts";
import type { Names } from "./names.ts";
import type { Site } from "./site.ts";

/** The kinds of node and the functions that worlds may use. Each feature brings its own. */
export interface Language {
  readonly nodes: Readonly<Record<RunnableKind, NodeKind>>;
  readonly functions: Readonly<Record<string, WorldFunction>>;
}

export interface NodeKind {
  build(source: NodeObject, site: Site): Logic;
}

export interface WorldFunction {
  /** The fewest and the most arguments. */
  readonly takes: readonly [number, number];
  /** It may give another answer each time, so it cannot be watched. */
  readonly random?: boolean;
  /** Asking it chooses a place, which a step that goes back keeps. */
  readonly chooses?: boolean;
  /** The argument in which `it` is the candidate. */
  readonly filter?: number;
  build(args: Term<Turn>[], names: Names): (turn: Turn) => ReturnType<Term<Turn>["evaluate"]>;
}

/** Everything that a world gives a name. */
export interface Declarations {
  readonly definition: WorldDefinition;
  readonly extensions: Extensions;
  readonly clock: Clock;
  readonly keys: ReadonlyMap<string, number>;
  readonly shared: ReadonlyMap<string, number>;
  readonly ids: ReadonlySet<string>;
  readonly tags: ReadonlySet<string>;
  /** The keys that some agent or entity has, or is given. */
  readonly bodyKeys: ReadonlySet<string>;
}
