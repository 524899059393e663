import type { Why } from "../../schemas/why.ts";
import type { Run } from "../model/frame.ts";
import type { Plug } from "../model/state.ts";

export interface TreeState {
  run: Run | null;
  sockets: Readonly<Record<string, Plug>>;
  /** By node id: the own tick at which the node's `cooldown` is over. */
  cooling: Readonly<Record<string, number>>;
  /** By node id: where a `resume` sequence or route goes on. */
  resuming: Readonly<Record<string, number>>;
  lastAbort: Why["lastAbort"];
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<TreeState> {}
}

/** The same state, as this feature may write it. */
export const treeState = ({ state }: { state: TreeState }): TreeState => state;
