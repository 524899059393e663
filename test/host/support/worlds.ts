export const manual = (world) => ({ ...world, clock: { ...world.clock, mode: "manual" } });

/** Porters who walk between a dock and a shed, and stop to watch. `tip` and `ask` are signals. */
export const yard = (more = {}) => ({
  seed: 3,
  blackboard: { coins: 0, mood: "calm", secret: "hush", line: "", asked: false },
  shared: { raining: false, vault: "hush" },
  public: ["mood", "raining", "text"],
  interrupts: {
    kinds: { Watch: { tier: "firm", weight: 0.9, agentCooldown: 20 }, Riot: { tier: "urgent", weight: 2 } },
  },
  jobs: {
    porter: {
      duties: [
        {
          steps: [
            { goTo: "dock", play: "lift", for: "1 + random()" },
            { goTo: "shed", play: "stack", for: 1 },
          ],
        },
      ],
    },
  },
  needs: { hunger: { perHour: 0.05, methods: [{ steps: [{ goTo: "counter", play: "eat", for: 2 }] }] } },
  behaviours: {
    talk: {
      priority: "asked ? 5 : 0",
      steps: [{ order: "say", with: { text: "'hello'", about: "secret" }, finally: [{ set: { asked: false } }] }],
    },
  },
  reactions: [
    { on: "Watch", steps: [{ play: "clap", for: 4 }] },
    { on: "Riot", steps: [{ play: "cower", for: 4 }] },
  ],
  archetypes: {
    porter: {
      job: "porter",
      needs: ["hunger"],
      behaviours: ["talk"],
      on: {
        tip: [{ set: { coins: "coins + 1" } }, { emit: "thanks", data: { text: "'ta'", purse: "secret" } }],
        ask: [{ set: { asked: true } }, { elect: true }],
      },
    },
  },
  entities: [
    { id: "dock", at: [6, 0], blackboard: { secret: "hush" } },
    { id: "shed", at: [0, 3] },
    { id: "counter", at: [2, 2], servicePoint: { kind: "Watch", radius: 2, auto: false, staff: [] } },
  ],
  agents: [
    { id: "mara", archetype: "porter", at: [0, 0] },
    { id: "tom", archetype: "porter", at: [1, 0] },
  ],
  ...more,
});

/** A yard with a kind of fact, a portal at [2, 2], and a question that a porter puts to whoever offers it `Talk`. */
export function yardWithEverything(more = {}) {
  const { interrupts, reactions, entities } = yard();
  return yard({
    facts: { theft: {} },
    lines: { greet: [{ text: "Morning." }] },
    interrupts: { kinds: { ...interrupts.kinds, Talk: { tier: "urgent", weight: 9 } } },
    reactions: [
      ...reactions,
      { on: "Talk", steps: [{ ask: "greet", to: "interrupt.source", choices: [{ id: "bye", text: "Bye." }] }] },
    ],
    entities: [...entities, { id: "hatch", at: [2, 2], portal: { to: "shed" } }],
    ...more,
  });
}

export const crowd = (count, more = {}) => yard({ agents: [{ id: "p", archetype: "porter", count }], ...more });

/** A yard whose porters work these hours. */
export function withShift(from, to, more = {}) {
  const world = yard(more);
  return { ...world, jobs: { porter: { ...world.jobs.porter, shift: { from, to } } } };
}
