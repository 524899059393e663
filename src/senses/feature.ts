import { LIMITS } from "../core/limits.ts";
import { mapOf } from "../core/position.ts";
import { Refusal } from "../core/refusal.ts";
import { NONE } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import { findPlaceOn } from "../model/find.ts";
import { SENSE_FUNCTIONS } from "./functions.ts";
import { SENSE_NODES } from "./nodes.ts";
import { Perception } from "./perceive.ts";
import type { NoisesState, SensesState } from "./state.ts";
/** Sight, hearing, and the memory of both. */
export const SENSES = {
  agent: {
    blank: { percepts: NONE },
    create: null,
    checkpoint: null,
    save: null,
    migrate: ({ percepts }, { tick }) => ({
      percepts: percepts.map((percept) => ({ ...percept, lostAt: percept.lostAt && tick(percept.lostAt) })),
    }),
    travel: null,
    frozen: { thaw: ({ stage, agent }) => stage.turned(agent) },
    view: null,
  },
  scene: {
    create: () => ({ noises: [] }),
    save: {
      read(state) {
        state.noises = [];
      },
    },
    migrate: ({ noises }) => ({ noises }),
    keptInRollback: null,
  },
  entity: null,
  systems: [Perception],
  signals: ["noticed", "lost", "forgot"],
  nodes: SENSE_NODES,
  functions: SENSE_FUNCTIONS,
  commands: {
    noise(stage, { body: { at, map, loudness, source = null } }): undefined {
      const { noises } = stage.state;
      const maker = stage.bodies.get(source ?? "");
      const point = findPlaceOn(stage, { at, map }, maker && mapOf(stage.positionOf(maker)));
      if (noises.length >= LIMITS.inbox)
        throw new Refusal("busy", `${LIMITS.inbox} noises are waiting to be heard; send fewer`);
      noises.push({ at: point, loudness, source });
    },
  },
} satisfies Feature<SensesState, NoisesState>;
