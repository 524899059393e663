import type { Position } from "../core/position.ts";
export interface Percept {
  id: string | null;
  sense: "sight" | "hearing";
  at: Position;
  hostile: boolean;
  tags: readonly string[];
  /** The tick on which it stopped being sensed; null while it still is. */
  lostAt: number | null;
}

export interface SensesState {
  percepts: readonly Percept[];
}

export interface NoisesState {
  /** The noises made since the last pass of the senses. */
  noises: { at: Position; loudness: number; source: string | null }[];
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<SensesState> {}
  interface SceneState extends Readonly<NoisesState> {}
}

/** The topic that is notified when an agent or a player comes or goes. */
export const FIGURES = "#figures";
