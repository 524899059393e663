export interface JobState {
  onShift: boolean;
  /** A shift changed during a pause, so the job has yet to be stopped. */
  shiftPending: boolean;
  /** The tick at which a handler that has outlasted the shift is cancelled. */
  overtimeEnds: number | null;
  /** The index of the job's next duty. */
  duty: number;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<JobState> {}
}

/** The same state, as this feature may write it. */
export const jobState = ({ state }: { state: JobState }): JobState => state;
