import type { Json } from "../../../schemas/common.ts";
import { asNumber } from "../../expression/convert.ts";
import type { Frame } from "../../model/frame.ts";
import type { Expr, Logic, Node } from "../../model/node.ts";
import { setElectionCalled } from "../../model/signals.ts";
import type { TickContext } from "../../model/tick-context.ts";
import type { NodeKind } from "../compile/language.ts";

export const NO_CHILDREN: readonly Node[] = [];

/** The `start` of a node that has no state. */
export const stateless = () => 0;

/** A leaf that is over at once. It fails if it gives false, or if it throws a `Mistake`, which is logged. */
export function instant(perform: (ctx: TickContext, frame: Frame, node: Node) => unknown): Logic {
  return {
    children: NO_CHILDREN,
    start: stateless,
    run: (ctx, frame, node) =>
      ctx.attempt(node.path, () => perform(ctx, frame, node) !== false) ? "success" : "failure",
  };
}

/** Stands in for a node that could not be compiled. */
export const FAILS = instant(() => false);

export interface Check extends Logic {
  readonly condition: Expr<boolean>;
}

const check: NodeKind = {
  build(source, site): Check {
    const condition = site.at("check").condition(source.check as Json);
    const run = (ctx: TickContext) => (ctx.passes(condition) ? "success" : "failure");
    return { children: NO_CHILDREN, start: stateless, run, condition };
  },
};

const chance: NodeKind = {
  build(source, site) {
    const odds = site.at("chance").expr(source.chance as Json, asNumber);
    if (Number(odds.constant) > 1) site.at("chance").error("a chance is from 0 to 1; write 0.25 for 25%");
    return instant((ctx) => ctx.draw() < odds.evaluate(ctx));
  },
};

const elect: NodeKind = {
  build: () => instant((ctx) => setElectionCalled(ctx.state, true)),
};

const invoke: NodeKind = { build: () => instant((ctx) => ctx.scope.fire?.("invoke")) };

export const INSTANT_NODES = { check, chance, elect, invoke };
