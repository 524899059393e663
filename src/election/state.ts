import type { Run } from "../model/frame.ts";
export interface ElectionState {
  /** The path of the behaviour in control. */
  behaviour: string | null;
  /** The behaviours whose `electWhen` was true when last read. */
  triggered: readonly string[];
  /** Where the job was when it lost control. */
  bookmark: Run | null;
  /** Where another behaviour was when an interrupt displaced it. */
  displaced: Run | null;
  lastElection: { tick: number; winner: string | null; weights: number[] } | null;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<ElectionState> {}
}

/** The same state, as this feature may write it. */
export const electionState = ({ state }: { state: ElectionState }): ElectionState => state;

/** Drops a run that the agent meant to go back to. */
export function forgetRun(state: ElectionState, which: "bookmark" | "displaced"): void {
  state[which] = null;
}
