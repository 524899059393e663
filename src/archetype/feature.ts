import { isEmpty, NOTHING } from "../core/value.ts";
import type { Feature } from "../model/feature.ts";
import { LABEL_NODES, type OwnState } from "./nodes.ts";

/** The job, schedule, speed, tags and faction that an agent has in place of its archetype's. */
export const OWN_SETTINGS = {
  agent: {
    blank: { own: NOTHING },
    create(state, seed) {
      if (!isEmpty(seed.own)) state.own = seed.own;
    },
    checkpoint: null,
    // A saved agent is created with its settings.
    save: {
      write(saved, { state }) {
        if (!isEmpty(state.own)) saved.own = state.own;
      },
      read() {},
    },
    migrate: (_, { own }) => ({ own }),
    travel: null,
    frozen: null,
    view(view, { state: { own } }) {
      if (own !== NOTHING) Object.assign(view, own);
    },
  },
  scene: null,
  entity: null,
  systems: [],
  nodes: LABEL_NODES,
} satisfies Feature<OwnState>;
