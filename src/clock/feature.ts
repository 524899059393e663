import { type Clock, DAY } from "../core/clock.ts";
import { type ClockState, offsetAt } from "../core/game-clock.ts";
import type { Feature } from "../model/feature.ts";
import { DATE_NAMES } from "./date.ts";
import { setWallClock } from "./set.ts";

declare module "../model/state.ts" {
  interface SceneState extends Readonly<ClockState> {}
}

/** The state that gives the same game time at scene time `t` under another clock. */
function rebased({ clockStart, realClock }: ClockState, t: number, oldDayLength: number, clock: Clock): ClockState {
  const start = clockStart + ((t * DAY) / oldDayLength - (t * DAY) / clock.dayLength);
  if (clock.timeZone) return { clockStart: start, realClock };
  return { clockStart: start + offsetAt(realClock, clockStart + t), realClock: null };
}

/** The game's date and time belong to the scene: neither an edit of `clock` nor a save from before one moves them. */
export const CLOCK = {
  agent: null,
  entity: null,
  scene: {
    create: ({ clock }) => ({ clockStart: clock.start, realClock: null }),
    save: {
      write(save, { state: { clockStart, realClock }, world }) {
        save.clock = { start: clockStart, dayLength: world.clock.dayLength, ...(realClock && { real: realClock }) };
      },
      read(state, { t, clock: saved }, { clock }) {
        const { start = clock.start, dayLength = clock.dayLength, real = null } = saved ?? {};
        Object.assign(state, rebased({ clockStart: start, realClock: real }, t, dayLength, clock));
      },
    },
    migrate: (old, { stage, before, after }) => rebased(old, stage.t, before.clock.dayLength, after.clock),
    keptInRollback: null,
  },
  systems: [],
  names: DATE_NAMES,
  commands: { setWallClock: (stage, { body }) => setWallClock(stage, body) },
} satisfies Feature<never, ClockState>;
