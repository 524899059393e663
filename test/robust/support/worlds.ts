export const times = (count: number, make = (i: number): unknown => i) =>
  Array.from({ length: count }, (_, i) => make(i));

/** An object of `count` keys: `k0`, `k1` and so on. */
export const keyed = (count: number, value: unknown = 0) => Object.fromEntries(times(count, (i) => [`k${i}`, value]));

export const nested = (depth: number, wrap, core) => times(depth).reduce(wrap, core);

/** `rogue1` and any others run `steps`, while a bystander, who is updated after them, emits a beat each second. */
export const rogueWorld = (steps, { count = 1, rogue = {}, behaviour = {}, ...more } = {}) => ({
  clock: { mode: "manual" },
  ...more,
  behaviours: {
    misbehave: { priority: 1, steps, ...behaviour },
    beat: { priority: 1, steps: [{ wait: 1 }, { set: { beats: "beats + 1" } }] },
    ...more.behaviours,
  },
  blackboard: { beats: 0, ...more.blackboard },
  archetypes: { rogue: { behaviours: ["misbehave"], ...rogue }, bystander: { behaviours: ["beat"] } },
  agents: [
    { id: "rogue", archetype: "rogue", count, at: [0.5, 0.5] },
    { id: "bystander", archetype: "bystander", at: [0.5, 0.5] },
  ],
});

/** One corridor that winds through every other row. */
export const maze = (side: number) =>
  times(side, (y) => {
    const wall = "#".repeat(side - 1);
    return y % 2 === 0 ? ".".repeat(side) : y % 4 === 1 ? `${wall}.` : `.${wall}`;
  });
