import { seedFor } from "../core/random.ts";
import { NONE } from "../core/value.ts";
import type { Body } from "../model/body.ts";
import { Agent } from "../model/body.ts";
import type { Feature } from "../model/feature.ts";
import type { Stage } from "../model/stage.ts";
import type { BodyState } from "../model/state.ts";
import type { System } from "../model/system.ts";
import { POPULATION_NODES } from "./nodes.ts";
import { stopAllActivity } from "./stop.ts";

/** Ends whatever an agent was doing when it is removed. */
class Removals implements System {
  constructor(private readonly stage: Stage) {}

  removed(body: Body): void {
    const { stage } = this;
    if (!(body instanceof Agent)) return;
    stage.defer(() => {
      stopAllActivity(stage, body);
      stage.emit(body, { type: "agent.removed" });
    });
  }
}

/** The coming and going of bodies, and the fields that the `Stage` and the `TickContext` keep for each agent. */
export const POPULATION = {
  agent: {
    blank: { index: 0, random: 0, claims: NONE, faults: NONE, lastError: null },
    create(state, { id, index }, _, { world }) {
      state.index = index;
      state.random = seedFor(world.definition.seed, id);
    },
    checkpoint: null,
    save: {
      write(saved, { state }) {
        saved.index = state.index;
        saved.random = state.random;
      },
      read(state, saved) {
        state.random = saved.random ?? state.random;
      },
    },
    migrate: ({ index, random, claims, faults, lastError }) => ({ index, random, claims, faults, lastError }),
    travel: null,
    frozen: null,
    view: null,
  },
  scene: null,
  entity: null,
  systems: [Removals],
  signals: ["spawned"],
  nodes: POPULATION_NODES,
} satisfies Feature<BodyState>;
