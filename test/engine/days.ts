import { sceneOf, withAnn } from "./scene-of.ts";

/** A game hour is 10 scene seconds, in ticks of a game minute and a half. Scenes start at midnight on Monday. */
export const [HOUR, DAY] = [10, 240];
export const clock = { start: "00:00", dayLength: DAY, tick: 0.25 };

/** The scene time of a day and hour. */
export const at = (day, hour) => day * DAY + hour * HOUR;

/** A world in which `ann` follows these entries. */
export const worldFollowing = (entries, { archetype = {}, ...world } = {}) =>
  withAnn({
    clock,
    shared: { weather: "sun" },
    entities: [{ id: "forge", at: [5, 0] }],
    schedules: { day: entries },
    archetype: { schedule: "day", ...archetype },
    ...world,
  });

export const following = (entries, world = {}) => sceneOf(worldFollowing(entries, world));
