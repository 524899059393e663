import type { Feature } from "../model/feature.ts";
import { TRAVEL_COMMANDS } from "./commands.ts";
import { travel } from "./node.ts";
import type { DeparturesState, OriginState, TravellerState } from "./state.ts";
/** Journeys between scenes. */
export const TRAVEL = {
  agent: {
    blank: { departure: null, turnedAway: null, baggage: null, origin: null },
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
    migrate: ({ departure, turnedAway, baggage, origin }, { tick }) => ({
      departure,
      origin,
      turnedAway: turnedAway && { ...turnedAway, until: tick(turnedAway.until) },
      baggage,
    }),
    travel: null,
    frozen: null,
    view: null,
  },
  scene: {
    create: () => ({ departures: [], departuresMade: 0, departed: [] }),
    save: null,
    migrate: ({ departures, departuresMade, departed }) => ({ departures, departuresMade, departed }),
    // `keepTravellers` keeps these fields itself, once it has settled the departures of the past.
    keptInRollback: null,
  },
  entity: { create: () => ({ origin: null }), save: null, migrate: ({ origin }) => ({ origin }) },
  systems: [],
  signals: ["arrived", "travelRefused"],
  nodes: { travel },
  commands: TRAVEL_COMMANDS,
} satisfies Feature<TravellerState, DeparturesState, OriginState>;
