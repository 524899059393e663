import type { JsonObject } from "../../schemas/common.ts";

export interface RelationsState {
  /**
   * By whom they are about: the keys that have been written. A key that the world does not declare is kept and has no
   * effect, so that a traveller loses nothing on its way through.
   */
  relations: Map<string, JsonObject> | null;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<RelationsState> {}
}
