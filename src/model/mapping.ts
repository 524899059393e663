import type { Curve, Json } from "../../schemas/common.ts";
import type { Timing } from "../../schemas/plans.ts";
import type { Expr, Node } from "./node.ts";
import type { Turn } from "./turn.ts";

/** One thing that a plan can do, compiled. */
export interface Mapping {
  readonly name: string;
  readonly path: string;
  /** Stays the same through a live update for as long as its definition does. */
  readonly print: string;
  readonly requires: readonly Expr<boolean>[];
  readonly cost: Expr<number>;
  readonly target: (Picker & { readonly reach: number; readonly claim: boolean }) | null;
  readonly item: Picker | null;
  readonly selectors: readonly { readonly name: string; pick(turn: Turn): Json | undefined }[];
  readonly utility: readonly Factor[];
  readonly changes: readonly Change[];
  /** The walk that is put in when the target is out of reach. */
  readonly walk: Node;
  readonly speed: Expr<number> | null;
  readonly do: Node;
  /** Its `do` picks up its target, or puts down its item. */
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
  /** Its `when` turns on luck or a signal, so the planner hopes for the best. */
  readonly isChancy: boolean;
  readonly stop: boolean;
  /** Working it out makes the change. */
  readonly make: Expr<true>;
  /** The same, as the planner assumes it will turn out. */
  readonly assume: Expr<true>;
  /** The need that it may lower. */
  readonly lowers: string | null;
  /** The local that names the body that it changes, if it is not the agent. */
  readonly owner: string | null;
}
