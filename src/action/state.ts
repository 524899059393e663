import type { OrderView } from "../../schemas/views.ts";
import type { Position } from "../core/position.ts";

export interface StartFailure {
  at: string;
  cause: string;
  /** The place that there was no way to. */
  to?: Position;
}

export interface ActionsState {
  /** How many actions are running. */
  actions: number;
  /** The last action that could not start, if none but `idle` and `wait` has started since. */
  lastFailure: StartFailure | null;
}

export interface OrdersState {
  ordersMade: number;
  /** The open orders, by id. */
  orders: Record<string, OrderView>;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<ActionsState> {}
  interface SceneState extends Readonly<OrdersState> {}
}

/** The same state, as this feature may write it. */
export const actionsState = ({ state }: { state: ActionsState }): ActionsState => state;
