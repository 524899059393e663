import type { Feature } from "../model/feature.ts";
import { order } from "./order.ts";
import { ORDER_COMMANDS } from "./order-commands.ts";
import { PERFORMING_NODES } from "./perform.ts";
import { PURSUIT_NODES } from "./pursuit.ts";
import type { ActionsState, OrdersState } from "./state.ts";
import { task } from "./task.ts";
import { actionOf } from "./view.ts";
import { waitForService } from "./wait-for-service.ts";
/** The nodes that take time, and the orders that they ask the game to perform. */
export const ACTIONS = {
  agent: {
    blank: { actions: 0, lastFailure: null },
    create: null,
    checkpoint: null,
    save: null,
    migrate: ({ actions, lastFailure }) => ({ actions, lastFailure }),
    travel: null,
    frozen: null,
    view(view, agent, stage) {
      view.action = actionOf(stage, agent);
    },
  },
  scene: {
    create: () => ({ ordersMade: 0, orders: {} }),
    save: {
      read(state) {
        state.orders = {};
      },
    },
    migrate: ({ ordersMade, orders }) => ({ ordersMade, orders }),
    keptInRollback: ["ordersMade"],
  },
  entity: null,
  systems: [],
  signals: ["moveFailed"],
  nodes: { ...PERFORMING_NODES, ...PURSUIT_NODES, order, task, waitForService },
  commands: ORDER_COMMANDS,
} satisfies Feature<ActionsState, OrdersState>;
