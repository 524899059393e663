import type { PlanTree, PlanView } from "../../schemas/why.ts";

/** A search that gave up, which is not repeated until `until` unless what it read has changed. */
interface AbandonedSearch {
  /** A fingerprint of what the search began from. */
  print: string;
  until: number;
  /** The seconds of the present back-off. */
  rest: number;
  why: { unmet: string; tree: PlanTree };
}

export interface PlansState {
  /** The latest plan of each drive, and of `achieve`, for `why`. */
  lastPlans: readonly PlanView[];
  /** By root, or by the path of an `achieve`. */
  fruitless: Readonly<Record<string, AbandonedSearch>>;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<PlansState> {}
}

/** The same state, as this feature may write it. */
export const plansState = ({ state }: { state: PlansState }): PlansState => state;
