import type { Json } from "../../../schemas/common.ts";
import { asNumber } from "../../expression/convert.ts";
import type { Expr, Logic, Node } from "../../model/node.ts";
import type { Frame } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import type { NodeKind } from "../compile/language.ts";

export const NO_CHILDREN: readonly Node[] = [];

/** For a node that keeps nothing. */
export const stateless = () => 0;

/** A leaf that is over at once. It fails if it gives false, or if it throws a `Mistake`, which is logged. */
export function instant(perform: (turn: Turn, frame: Frame, node: Node) => unknown): Logic {
  return {
    children: NO_CHILDREN,
    start: stateless,
    run: (turn, frame, node) =>
      turn.attempt(node.path, () => perform(turn, frame, node) !== false) ? "success" : "failure",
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
    const run = (turn: Turn) => (turn.passes(condition) ? "success" : "failure");
    return { children: NO_CHILDREN, start: stateless, run, condition };
  },
};

const chance: NodeKind = {
  build(source, site) {
    const odds = site.at("chance").expr(source.chance as Json, asNumber);
    if (Number(odds.constant) > 1) site.at("chance").error("a chance is from 0 to 1; write 0.25 for 25%");
    return instant((turn) => turn.draw() < odds.evaluate(turn));
  },
};

const elect: NodeKind = {
  build: () =>
    instant((turn) => {
      turn.state.electionCalled = true;
    }),
};

const invoke: NodeKind = { build: () => instant((turn) => turn.context.fire?.("invoke")) };

export const INSTANT_NODES = { check, chance, elect, invoke };
