import { DAY } from "../core/clock.ts";
import type { ClockState } from "../core/game-clock.ts";
import type { Feature } from "../model/feature.ts";

declare module "../model/state.ts" {
  interface SceneState extends Readonly<ClockState> {}
}

/** The start that gives the same game time at scene time `t` once days have another length. */
const rebased = (start: number, t: number, oldDayLength: number, newDayLength: number): number =>
  start + ((t * DAY) / oldDayLength - (t * DAY) / newDayLength);

/** The game's date and time belong to the scene: neither an edit of `clock` nor a save from before one moves them. */
export const CLOCK = {
  agent: null,
  entity: null,
  scene: {
    create: ({ clock }) => ({ clockStart: clock.start }),
    save: {
      write(save, { state, world }) {
        save.clock = { start: state.clockStart, dayLength: world.clock.dayLength };
      },
      read(state, { t, clock: saved }, { clock }) {
        state.clockStart = saved ? rebased(saved.start, t, saved.dayLength, clock.dayLength) : clock.start;
      },
    },
    migrate: (old, { stage, before, after }) => ({
      clockStart: rebased(old.clockStart, stage.t, before.clock.dayLength, after.clock.dayLength),
    }),
  },
  systems: [],
} satisfies Feature<never, ClockState>;
