import type { OrderView } from "../../schemas/views.ts";
import { checkBlackboard } from "../blackboard/patch.ts";
import { Refusal } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";
import { own } from "../core/value.ts";
import type { CommandHandlers } from "../model/feature.ts";
import { findAgent, refuse } from "../model/find.ts";
import type { Stage } from "../model/stage.ts";
import { runningActions } from "../tree/frames.ts";
import type { OrderState } from "./order.ts";
import type { OrdersState } from "./state.ts";

function findOrder({ state }: Stage, id: string): OrderView {
  const order = own(state.orders, id);
  if (order) return order;
  const number = id.startsWith(state.orderPrefix) ? id.slice(state.orderPrefix.length) : "";
  if (/^[1-9]\d*$/.test(number) && Number(number) <= state.ordersMade) {
    throw new Refusal("conflict", `the order ${quote(id)} has already ended`);
  }
  throw new Refusal("notFound", `no order ${quote(id)} was ever issued; take the id from its order.issued event`);
}

export const ORDER_COMMANDS = {
  report(stage, { order: id, body: { outcome, blackboard = {}, invoke } }) {
    const order = findOrder(stage, id);
    if (!outcome && !invoke)
      refuse("outcome", 'a report needs an `outcome` of "success" or "failure", or `invoke: true`');
    const agent = findAgent(stage, order.agent);
    checkBlackboard(stage, agent, blackboard)();
    for (const { detail } of runningActions<OrderState>(stage.world, agent.state, "order")) {
      if (detail.id !== id) continue;
      if (invoke) detail.invokes++;
      detail.outcome = outcome ?? null;
    }
    if (outcome) delete stage.state.orders[id];
    stage.wake(agent);
    return order;
  },

  /** Order numbers up to `made` have been used, and must not be used again. */
  skipOrders(stage, { made }): undefined {
    const state: OrdersState = stage.state;
    state.ordersMade = Math.max(state.ordersMade, made);
  },
} satisfies CommandHandlers;
