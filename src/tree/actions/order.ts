import type { JsonObject } from "../../../schemas/common.ts";
import type { Status } from "../../model/node.ts";
import type { Run } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import type { NodeKind } from "../compile/language.ts";
import { runningActions } from "../frames.ts";
import { workStep } from "../run.ts";
import { action } from "./action.ts";

/** The game's report is written here, and taken up on the agent's next update. */
export type Ordering = {
  id: string;
  name: string;
  args: JsonObject;
  outcome: "success" | "failure" | null;
  invokes: number;
};

/** Asks the game to perform something, and runs until it reports back. */
export const order: NodeKind = {
  build(source, site) {
    const name = site.at("order").name(source.order as string);
    const args = site.at("with").values(source.with);
    return action<Ordering>("order", source, site, {
      posture: "custom",
      prepare(turn, _frame, _node, state) {
        const scene = turn.stage.state;
        state.name = name.evaluate(turn);
        const ordering = { name: state.name, args: args.evaluate(turn), outcome: null, invokes: 0 };
        return { id: `${scene.orderPrefix}${++scene.ordersMade}`, ...ordering };
      },
      begin(turn, { detail: { id, name, args } }) {
        turn.stage.state.orders[id] = { id, agent: turn.state.id, name, with: args };
        turn.emit({ type: "order.issued", order: id, name, with: args });
      },
      perform(turn, { detail }) {
        for (; detail.invokes > 0; detail.invokes--) turn.context.fire?.("invoke");
        return detail.outcome ?? "running";
      },
      release(turn, { detail: { id, name, args } }) {
        const { orders } = turn.stage.state;
        if (!orders[id]) return;
        delete orders[id];
        turn.emit({ type: "order.cancelled", order: id, name, with: args });
      },
    });
  },
};

/** The game has performed an order that it reported on, so that ends as reported before its step is stopped. */
export function takeUpReports(turn: Turn, run: Run): Status {
  const { stage, state, stopping } = turn;
  const orders = stage.state.ordersMade > 0 ? runningActions<Ordering>(stage.world, state, "order") : [];
  if (orders.length === 0 || orders.some(({ detail }) => detail.outcome === null) || orders.length < state.actions)
    return "running";
  turn.stopping = true;
  const status = workStep(turn, run);
  turn.stopping = stopping;
  return status;
}
