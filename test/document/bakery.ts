/** A small clean world that touches every union in the schemas. */
export const bakery = {
  version: 1,
  seed: 7,
  clock: { mode: "manual", tick: 0.5 },
  blackboard: { coins: 3, met: {}, motto: "à la vôtre 🥖", friend: null },
  interrupts: { log: true, kinds: { Serve: { tier: "firm", weight: 0.95 }, Wave: {} } },
  trees: {
    greet: { params: { whom: null }, root: [{ look: "whom" }, { play: "wave", for: 1 }] },
    rest: { fallback: [{ sit: "stool" }, { idle: 2 }], abort: "lowerPriority" },
  },
  jobs: {
    baker: {
      shift: [{ from: "05:00", to: "13:00" }],
      duties: [{ steps: [{ goTo: "oven", for: 5 }] }, { on: "Serve", steps: [{ use: "greet" }, { reset: "all" }] }],
    },
  },
  needs: { hunger: { perHour: 0.1, curve: [[0, 0]], methods: [{ steps: [{ play: "eat" }] }] } },
  mappings: { buy: { requires: ["coins > 1"], target: { tag: "shop" }, changes: [{ key: "coins", add: -1 }] } },
  archetypes: { baker: { job: "baker", needs: ["hunger"] } },
  map: { rows: ["..#", "..."] },
  entities: [{ id: "oven", at: [2, 1], marks: [{ at: [1, 1] }, "stool"] }],
  agents: [{ id: "zoë", archetype: "baker", at: "oven" }],
  webhooks: [{ url: "https://example.com/hook", orders: true }],
};
