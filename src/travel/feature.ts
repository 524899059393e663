import type { Feature } from "../model/feature.ts";
import { TRAVEL_COMMANDS } from "./commands.ts";
import { travel } from "./node.ts";
import type { DeparturesState, TravellerState } from "./state.ts";
/** Journeys between scenes. */
export const TRAVEL = {
  agent: {
    blank: { departure: null, turnedAway: null, baggage: null },
    create: null,
    checkpoint: null,
    save: {
      write(saved, { state }) {
        if (state.baggage) saved.baggage = state.baggage;
      },
      read(state, { baggage = null }) {
        state.baggage = baggage;
      },
    },
    migrate: ({ departure, turnedAway, baggage }, { tick }) => ({
      departure,
      turnedAway: turnedAway && { ...turnedAway, until: tick(turnedAway.until) },
      baggage,
    }),
    travel: null,
    frozen: null,
    view: null,
  },
  scene: {
    create: () => ({ departures: [], departuresMade: 0 }),
    save: null,
    migrate: ({ departures, departuresMade }) => ({ departures, departuresMade }),
  },
  entity: null,
  systems: [],
  nodes: { travel },
  commands: TRAVEL_COMMANDS,
} satisfies Feature<TravellerState, DeparturesState>;
