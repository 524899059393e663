import type { Json, JsonObject, Place } from "../../schemas/common.ts";
import type { HistoryEntry } from "../../schemas/views.ts";
import type { Position } from "../core/position.ts";
export interface Interrupt {
  kind: string;
  weight: number;
  urgent: boolean;
  source: string | null;
  target: Place | null;
  data: Json;
  /** The path of its handler. */
  routine: string;
  /** `accepted` until the agent has dropped its action, then `waiting` until the handler wins an election. */
  phase: "accepted" | "waiting" | "running";
  deadline: number;
  mark: { group: string; index: number; claim: string; reached: boolean } | null;
  /** The way that its mark points, or pointed when the mark was withdrawn. */
  facing: number | null;
  /** The interest spot that made the offer. */
  spot: string | null;
  service: { point: string; customer: string } | null;
  /** The offer's number, counted over the scene's life. */
  offer: number;
  /** A player's token made the offer. */
  byToken?: true;
}

/** An interrupt that has ended, kept while a cooldown may depend on it. */
export interface Ending {
  kind: string;
  source: string | null;
  spot: string | null;
  tick: number;
}

export interface ReceiverState {
  interrupt: Interrupt | null;
  lastInterrupt: string | null;
  interruptCounts: Readonly<Record<string, number>>;
  endings: readonly Ending[];
  /** The interest spots that the agent is at, each with the tick of its next offer. */
  visits: readonly { spot: string; due: number }[];
}

export interface OffersState {
  settings: { enabled: boolean; maxConcurrent: number; log: boolean };
  history: HistoryEntry[];
  offersMade: number;
  /** Other objects hold `count` places under this scene's cap. With `required`, another scene's cap applies here. */
  leases: { count: number; required: boolean };
}

export interface Customer {
  id: string;
  data: JsonObject;
  /** The agent who is serving this customer. */
  staff: string | null;
  /** A player who has been within the radius, and so leaves the queue by walking out of it. */
  near: boolean;
}

export interface QueueState {
  queue: Customer[];
  /** Players who are not to queue again until they leave or ask. */
  served: string[];
  /** The tick of the service point's next round of offers. */
  roundAt: number;
  /** The places in the line of customers who take up room, from its head, as far as they have been needed. */
  line: readonly Position[];
  /** The staff who have failed since a customer was last served, oldest first, each resting until that tick. */
  failures: readonly { staff: string; until: number }[];
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<ReceiverState> {}
  interface SceneState extends Readonly<OffersState> {}
  interface EntityState extends Readonly<QueueState> {}
}

// The same state, as this feature may write it.
export const receiverState = ({ state }: { state: ReceiverState }): ReceiverState => state;
export const offersState = ({ state }: { state: OffersState }): OffersState => state;
export const queueState = ({ state }: { state: QueueState }): QueueState => state;

export function changeInterruptSettings(state: OffersState, changes: Partial<OffersState["settings"]> = {}): void {
  state.settings = { ...state.settings, ...changes };
}
