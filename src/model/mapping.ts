import type { Curve, Json } from "../../schemas/common.ts";
import type { Timing } from "../../schemas/plans.ts";
import type { Expr, Node } from "./node.ts";
import type { TickContext } from "./tick-context.ts";

/** One thing that a plan can do, compiled. */
export interface Mapping {
  readonly name: string;
  readonly path: string;
  /** Unchanged by a live update that leaves the mapping's definition alone. */
  readonly fingerprint: string;
  readonly requires: readonly Expr<boolean>[];
  readonly cost: Expr<number>;
  readonly target: (Picker & { readonly reach: number; readonly claim: boolean }) | null;
  readonly item: Picker | null;
  readonly selectors: readonly { readonly name: string; pick(ctx: TickContext): Json | undefined }[];
  readonly utility: readonly Factor[];
  readonly changes: readonly Change[];
  /** The walk that is put in when the target is out of reach. */
  readonly walk: Node;
  readonly speed: Expr<number> | null;
  readonly do: Node;
  /** Whether its `do` picks up its target, and whether it puts down its item. */
  readonly takes: boolean;
  readonly drops: boolean;
  /** In ticks. */
  readonly replan: number | null;
  /** Everything that deciding on it and simulating it may read. */
  readonly reads: ReadonlySet<string>;
  /** Everything that the planner assumes it changes. */
  readonly writes: ReadonlySet<string>;
}

export interface Picker {
  readonly tags: readonly string[];
  readonly where: Expr<boolean> | null;
  readonly factors: readonly Factor[];
}

export interface Factor {
  readonly score: Expr<number>;
  readonly weight: number;
  readonly curve: Curve | null;
}

export interface Change {
  /** What it writes, in the terms of `Expr.reads`. */
  readonly writes: string;
  readonly timing: Timing;
  /** For `repeating` and `afterMinutes`. */
  readonly ticks: number;
  readonly when: Expr<boolean> | null;
  /** Its `when` depends on a random draw or a signal, so the planner assumes that it holds. */
  readonly isUnpredictable: boolean;
  readonly stop: boolean;
  /** Evaluating this makes the change. */
  readonly make: Expr<true>;
  /** Evaluating this makes the change as the planner assumes that it will turn out. */
  readonly assume: Expr<true>;
  /** The need that it may lower. */
  readonly lowers: string | null;
  /** The local (`target` or `item`) that names the body that is changed; null for the agent itself. */
  readonly owner: string | null;
}
