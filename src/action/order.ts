import type { JsonObject } from "../../schemas/common.ts";
import type { Run } from "../model/frame.ts";
import type { Status } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { runningActions } from "../tree/frames.ts";
import { runStep } from "../tree/run.ts";
import { action } from "./action.ts";
import type { OrdersState } from "./state.ts";

/**
 * The state of an `order` action. The `report` command writes `outcome` and `invokes`, which the agent's next update
 * reads.
 */
export type OrderState = {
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
    return action<OrderState>("order", source, site, {
      posture: "custom",
      prepare(ctx, _frame, _node, state) {
        const scene: OrdersState = ctx.stage.state;
        state.name = name.evaluate(ctx);
        const ordering = { name: state.name, args: args.evaluate(ctx), outcome: null, invokes: 0 };
        return { id: `${ctx.stage.state.orderPrefix}${++scene.ordersMade}`, ...ordering };
      },
      begin(ctx, { detail: { id, name, args } }) {
        ctx.stage.state.orders[id] = { id, agent: ctx.state.id, name, with: args };
        ctx.emit({ type: "order.issued", order: id, name, with: args });
      },
      perform(ctx, { detail }) {
        for (; detail.invokes > 0; detail.invokes--) ctx.scope.fire?.("invoke");
        return detail.outcome ?? "running";
      },
      release(ctx, { detail: { id, name, args } }) {
        const { orders } = ctx.stage.state;
        if (!orders[id]) return;
        delete orders[id];
        ctx.emit({ type: "order.cancelled", order: id, name, with: args });
      },
    });
  },
};

/** Before a step is stopped, ends its orders that the game has reported on, so that they keep the reported outcome. */
export function finishReportedOrders(ctx: TickContext, run: Run): Status {
  const { stage, state, stopping } = ctx;
  const orders = stage.state.ordersMade > 0 ? runningActions<OrderState>(stage.world, state, "order") : [];
  if (orders.length === 0 || orders.some(({ detail }) => detail.outcome === null) || orders.length < state.actions)
    return "running";
  ctx.stopping = true;
  const status = runStep(ctx, run);
  ctx.stopping = stopping;
  return status;
}
