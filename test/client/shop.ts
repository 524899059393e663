/** A small world with one of each thing that the client can address. */
export const shop = (mode = "manual") => ({
  clock: { mode },
  map: { rows: ["........", "...#....", "........"] },
  blackboard: { line: "", coins: 0 },
  shared: { raining: false },
  interrupts: { kinds: { Commotion: { tier: "urgent" }, Serve: {} } },
  jobs: {
    keeper: {
      duties: [{ steps: [{ goTo: [7.5, 0.5] }, { goTo: [0.5, 2.5] }] }, { on: "Serve", steps: [{ wait: 1 }] }],
    },
  },
  needs: { hunger: { perHour: 0.1 } },
  reactions: [{ on: "Commotion", steps: [{ order: "speak", with: { mood: "'cross'" } }] }],
  archetypes: { keeper: { job: "keeper", needs: ["hunger"], on: { paid: [{ set: { coins: "coins + 1" } }] } } },
  entities: [{ id: "counter", at: [1, 1], servicePoint: { kind: "Serve", radius: 2, auto: false } }],
  agents: [{ id: "mara", archetype: "keeper", at: [0.5, 0.5] }],
});
