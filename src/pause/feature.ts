import { NEVER } from "../core/clock.ts";
import { asFacing } from "../core/geometry.ts";
import type { Feature } from "../model/feature.ts";
import { PAUSE_COMMANDS } from "./commands.ts";
import { AbandonedPauses, type PauseState, restartClock, stopClock } from "./pause.ts";
/** Each agent's own clock, which a pause stops. */
export const PAUSES = {
  agent: {
    blank: { pause: null, pausedTicks: 0 },
    create: null,
    checkpoint: null,
    // A pause with a time limit belongs to a conversation, which does not outlast a save.
    save: {
      write(saved, agent) {
        saved.paused = !agent.isFrozen && agent.state.pause?.until === NEVER;
      },
      read(state, { paused, facing }, { stage }) {
        if (paused) stopClock(state, stage.state.tick, asFacing(facing));
      },
    },
    migrate: ({ pause, pausedTicks }, { tick }) => ({
      pause: pause && { ...pause, since: tick(pause.since), until: tick(pause.until) },
      pausedTicks: tick(pausedTicks),
    }),
    travel: null,
    frozen: {
      freeze: ({ state, tick }) => stopClock(state, tick, state.facing),
      thaw({ state, tick }, traveller) {
        if (!traveller.agent.paused) restartClock(state, tick);
      },
    },
    view(view, { state }) {
      view.paused = state.pause !== null;
      view.pausedBy = state.pause?.by ?? null;
    },
  },
  scene: null,
  entity: null,
  systems: [AbandonedPauses],
  signals: ["paused", "resumed"],
  commands: PAUSE_COMMANDS,
} satisfies Feature<PauseState>;
