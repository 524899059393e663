import type { Baggage } from "../../schemas/save.ts";
import type { Departure, Origin } from "../../schemas/travel.ts";

export interface OriginState {
  /** Null for a body that did not come from another scene. */
  origin: Origin | null;
}

export interface TravellerState extends OriginState {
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
  /** The ids of the bodies that have left for other scenes and not come back, oldest first. */
  departed: readonly string[];
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<TravellerState> {}
  interface EntityState extends Readonly<OriginState> {}
  interface SceneState extends Readonly<DeparturesState> {}
}

export function setOrigin({ state }: { state: OriginState }, origin: Origin | null): void {
  state.origin = origin;
}
