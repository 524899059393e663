import type { Json } from "../../../schemas/common.ts";
import type { OrderView } from "../../../schemas/views.ts";
import { LIMITS } from "../../core/limits.ts";
import { Problems } from "../../core/problems.ts";
import { Refusal } from "../../core/refusal.ts";
import { quote } from "../../core/suggest.ts";
import { mapValues, merge, own } from "../../core/value.ts";
import { bulkOfValues } from "../../model/bulk.ts";
import { inboxProblem, raise } from "../../model/signals.ts";
import type { Stage } from "../../model/stage.ts";
import { writeShared } from "../../model/write.ts";
import { checkValues } from "../../population/seed.ts";
import type { Ordering } from "../../tree/actions/order.ts";
import { runningActions } from "../../tree/frames.ts";
import { summaryOf } from "../views.ts";
import { checkBlackboard } from "./agents.ts";
import { checkRoom, checkSize, findAgent, findPlace, refuse } from "./find.ts";
import type { Handlers } from "./handlers.ts";

function findOrder({ state }: Stage, id: string): OrderView {
  const order = own(state.orders, id);
  if (order) return order;
  const number = id.startsWith(state.orderPrefix) ? id.slice(state.orderPrefix.length) : "";
  if (/^[1-9]\d*$/.test(number) && Number(number) <= state.ordersMade) {
    throw new Refusal("conflict", `the order ${quote(id)} has already ended`);
  }
  throw new Refusal("notFound", `no order ${quote(id)} was ever issued; take the id from its order.issued event`);
}

/** What the game tells the scene has happened. */
export const NEWS_COMMANDS = {
  patchScene(stage, { body: { shared = {}, interrupts } }) {
    const { world, state } = stage;
    const problems = new Problems();
    const values = mapValues(shared, (value, key) => merge(state.shared[world.shared.get(key) ?? -1], value));
    checkValues(values, "shared", problems, world.definition.shared, "shared key");
    problems.refuseIfAny();
    checkRoom(
      stage,
      bulkOfValues(values) -
        bulkOfValues(Object.keys(values).map((key) => state.shared[world.shared.get(key) as number] as Json)),
    );
    for (const [key, value] of Object.entries(values)) writeShared(stage, key, world.shared.get(key) as number, value);
    state.settings = { ...state.settings, ...interrupts };
    return summaryOf(stage);
  },

  signal(stage, { agent, body: { name, data } }): undefined {
    const receivers =
      agent === undefined ? stage.roster.agents.filter((each) => !stage.isFrozen(each)) : [findAgent(stage, agent)];
    checkSize(data, "data");
    for (const receiver of receivers) {
      const problem = inboxProblem(receiver);
      if (problem) throw new Refusal("busy", problem);
    }
    for (const receiver of receivers) raise(stage, receiver, name, data);
  },

  noise(stage, { body: { at, loudness, source = null } }): undefined {
    const { noises } = stage.state;
    const point = findPlace(stage, at, "at");
    if (noises.length >= LIMITS.inbox)
      throw new Refusal("busy", `${LIMITS.inbox} noises are waiting to be heard; send fewer`);
    noises.push({ at: point, loudness, source });
  },

  report(stage, { order: id, body: { outcome, blackboard = {}, invoke } }) {
    const order = findOrder(stage, id);
    if (!outcome && !invoke)
      refuse("outcome", 'a report needs an `outcome` of "success" or "failure", or `invoke: true`');
    const agent = findAgent(stage, order.agent);
    checkBlackboard(stage, agent, blackboard)();
    for (const { detail } of runningActions<Ordering>(stage.world, agent.state, "order")) {
      if (detail.id !== id) continue;
      if (invoke) detail.invokes++;
      detail.outcome = outcome ?? null;
    }
    if (outcome) delete stage.state.orders[id];
    stage.wake(agent);
    return order;
  },

  /** Numbers up to `made` were given out once, and so are not given out again. */
  skipOrders({ state }, { made }): undefined {
    state.ordersMade = Math.max(state.ordersMade, made);
  },
} satisfies Handlers;
