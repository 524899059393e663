import type { Baggage } from "../../schemas/save.ts";
import type { Departure } from "../../schemas/travel.ts";
export interface TravellerState {
  /** The id of the journey that the agent is frozen for. */
  departure: string | null;
  /** The last destination that refused the agent, which `travel` does not ask again until that tick. */
  turnedAway: { by: string; until: number } | null;
  baggage: Baggage | null;
}

export interface DeparturesState {
  /** The journeys that have begun and have had no verdict. */
  departures: Departure[];
  departuresMade: number;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<TravellerState> {}
  interface SceneState extends Readonly<DeparturesState> {}
}
