/** A level is never stepped: it is computed from this start value and the ticks since. */
export interface NeedState {
  level: number;
  since: number;
  /** The tick until which the need abstains, after its methods have failed. */
  retryAt: number;
}

export interface NeedsState {
  /** In the order of the archetype's needs. */
  needs: readonly NeedState[];
  /** For the need in control, the index of the first method that is still worth trying. */
  method: number;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<NeedsState> {}
}

/** The same state, as this feature may write it. */
export const needsState = ({ state }: { state: NeedsState }): NeedsState => state;
