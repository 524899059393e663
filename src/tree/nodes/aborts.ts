import type { NodeObject } from "../../../schemas/node.ts";
import type { Expr, Node } from "../../model/node.ts";
import type { TickContext } from "../../model/tick-context.ts";
import { unwrapped } from "../frames.ts";
import type { Check } from "./instant.ts";
import type { Ordered } from "./ordered.ts";

export type Abort = NonNullable<NodeObject["abort"]>;

/** A check that a sequence or fallback reads again while a later child runs. */
export interface Watch {
  /** The child that is the check, or that has it inside. */
  readonly child: number;
  readonly condition: Expr<boolean>;
  readonly inverted: boolean;
  /** The check is the composite's own, and not one that a `lowerPriority` child passes up. */
  readonly own: boolean;
}

/** The last result of each watch; null for one that has not run. */
export type Results = (boolean | null)[];

export const abortsSelf = (abort?: Abort): boolean => abort === "self" || abort === "both";
export const abortsLower = (abort?: Abort): boolean => abort === "lowerPriority" || abort === "both";

export function watchesOf(children: readonly Node[], abort: Abort): Watch[] {
  return children.flatMap((each, child): Watch[] => {
    let node = unwrapped(each);
    if (abortsLower(node.source.abort)) {
      return ((node.logic as Partial<Ordered>).watches ?? []).map((watch) => ({ ...watch, child, own: false }));
    }
    let inverted = false;
    for (; node.kind === "invert"; node = unwrapped(node.logic.children[0] as Node)) inverted = !inverted;
    const { condition } = node.logic as Partial<Check>;
    return condition && abort !== "none" ? [{ child, condition, inverted, own: true }] : [];
  });
}

const read = (ctx: TickContext, { condition, inverted }: Watch): boolean => ctx.passes(condition) !== inverted;

/** Starts watching the checks that ran in a child that has just ended, from their results as they are now. */
export function record(ctx: TickContext, watches: readonly Watch[], results: Results, child: number, node: Node): void {
  const inner = unwrapped(node);
  const handed = ctx.memo<Results>(inner);
  if (handed) ctx.setMemo(inner, undefined);
  let nth = 0;
  for (const [i, watch] of watches.entries()) {
    if (watch.child !== child) continue;
    const ran = watch.own || typeof handed?.[nth++] === "boolean";
    results[i] = ran ? read(ctx, watch) : null;
  }
}

/** The leftmost watch that calls for an abort. A check passed up by a child does so only on changing to `decisive`. */
export function firstChange(
  ctx: TickContext,
  watches: readonly Watch[],
  results: Results,
  watchesOwn: boolean,
  decisive: boolean,
): Watch | undefined {
  for (let i = 0; i < watches.length; i++) {
    const watch = watches[i] as Watch;
    const last = results[i];
    if (last === null || (watch.own && !watchesOwn)) continue;
    ctx.sawDelivery = false;
    const result = read(ctx, watch);
    if (result === last && !ctx.sawDelivery) continue;
    // The last result is kept until the abort is carried out, so that one delayed by a hold is asked for again.
    if (watch.own || result === decisive) return watch;
    results[i] = result;
  }
  return undefined;
}
