// Worlds of people on open ground, one to every 25 square tiles, for measuring what a larger crowd costs.
import { range } from "./measure.ts";

const sideFor = (count: number) => Math.round(Math.sqrt(count * 25));

/** Spreads points evenly over a square, by steps of the golden ratio. */
const spread = (count: number, side: number, offset = 0) =>
  range(count).map((i) => [((i * 0.618034 + offset) % 1) * side, (i / count) * side]);

const nearby = (side: number) =>
  [0, 1].map((axis) => `clamp(position(self)[${axis}] + random() * 20 - 10, 0, ${side})`);

function crowd(count: number, steps: unknown[], archetype = {}) {
  return {
    jobs: { only: { duties: [{ steps }] } },
    archetypes: { person: { job: "only", ...archetype } },
    agents: spread(count, sideFor(count)).map((at, i) => ({ id: `a${i}`, archetype: "person", at })),
  };
}

const stroll = (count: number) => ({ goTo: nearby(sideFor(count)), play: "idle", for: "1 + random() * 4" });

export const strollers = (count: number) => crowd(count, [stroll(count)]);

export const strollersWithSight = (count: number) =>
  crowd(count, [stroll(count)], { senses: { sight: { range: 8, angle: 120 } } });

/** Each strolls, and then walks up to whoever is nearest. */
export const visitors = (count: number) =>
  crowd(count, [stroll(count), { goTo: "position(nearest('person'))", for: 1 }], { tags: ["person"] });

/** Each fetches the nearest crate, and leaves it somewhere near. There are two crates for each person. */
export const porters = (count: number) => ({
  ...crowd(count, [
    { set: { crate: "nearest('crate')" } },
    { pickUp: "crate", for: 1 },
    { dropOff: "crate", at: nearby(sideFor(count)), for: 1 },
    stroll(count),
  ]),
  blackboard: { crate: null },
  entities: spread(2 * count, sideFor(count), 0.3).map((at, i) => ({ id: `c${i}`, tags: ["crate"], at })),
});

/** Two factions stroll about, and stop to stare at each other. */
export function factions(count: number) {
  const archetype = (faction: string, enemy: string) => ({
    behaviours: ["roam"],
    faction,
    hostile: [enemy],
    senses: { sight: { range: 8, angle: 120, memory: 3 } },
  });
  const stare = { when: "sees('hostile')", cooldown: 5, play: "stare", for: 1 };
  return {
    behaviours: { roam: { priority: 1, steps: [{ select: [stare, { goTo: nearby(sideFor(count)), for: 1 }] }] } },
    archetypes: { red: archetype("red", "blue"), blue: archetype("blue", "red") },
    agents: spread(count, sideFor(count)).map((at, i) => ({ id: `a${i}`, archetype: i % 2 ? "red" : "blue", at })),
  };
}
