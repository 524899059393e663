// A town of identical blocks, so that towns of all sizes have the same density. Each block is 32 tiles square, with
// a shop, an inn, a workshop and a square, and 50 people: a shopkeeper, and workers who run errands between them.

const SIDE = 32;
const PEOPLE = 50;
const BUILDINGS = [
  [2, 2],
  [20, 2],
  [2, 22],
] as const;

function isWall(x: number, y: number): boolean {
  return BUILDINGS.some(([left, top]) => {
    const [across, down] = [(x % SIDE) - left, (y % SIDE) - top];
    const isInside = across >= 0 && across <= 9 && down >= 0 && down <= 7;
    return isInside && (across % 9 === 0 || down % 7 === 0) && across !== 4 && across !== 5;
  });
}

function block(n: number, columns: number) {
  const at = (x: number, y: number) => [(n % columns) * SIDE + x + 0.5, Math.floor(n / columns) * SIDE + y + 0.5];
  const several = (tag: string, count: number, place: (i: number) => number[], parts = {}) =>
    Array.from({ length: count }, (_, i) => ({ id: `${tag}${n}_${i}`, tags: [tag], at: place(i), ...parts }));
  const marks = [0, 1, 2, 3].map((i) => ({ at: at(19 + i, 18), facing: 45 + 30 * i }));
  return {
    entities: [
      ...several("shelf", 1, () => at(4, 4)),
      ...several("counter", 1, () => at(7, 7), { servicePoint: { kind: "Serve", radius: 2, staff: [`keeper${n}`] } }),
      ...several("table", 8, (i) => at(22 + 2 * (i % 4), 4 + 3 * (i >> 2)), { seat: { mount: 1, dismount: 1 } }),
      ...several("bench", 1, () => at(6, 26)),
      ...several("well", 1, () => at(26, 26)),
      ...several("stage", 1, () => at(20, 20), { marks, interestSpot: { kind: "Watch", radius: 5, chance: 0.5 } }),
    ],
    agents: [
      { id: `keeper${n}`, archetype: "keeper", at: at(5, 5) },
      { id: `worker${n}_`, archetype: "worker", count: PEOPLE - 1, at: at(15, 15), blackboard: { home: at(14, 14) } },
    ],
  };
}

const lasting = (least: number) => `${least} + random() * ${least}`;

export const RULES = {
  blackboard: { home: null, made: 0 },
  interrupts: { maxConcurrent: 0, kinds: { Watch: { agentCooldown: 120 }, Serve: { tier: "firm", weight: 0.95 } } },
  jobs: {
    keeper: {
      duties: [
        { steps: [{ goTo: "nearest('shelf')", play: "restock", for: lasting(10) }] },
        { on: "Serve", steps: [{ goTo: "interrupt.target", play: "serve", for: 3 }] },
      ],
    },
    worker: {
      shift: { from: "07:00", to: "19:00" },
      duties: [
        { steps: [{ goTo: "nearest('bench')", play: "hammer", for: lasting(20) }, { set: { made: "made + 1" } }] },
        { steps: [{ goTo: "nearest('well')", play: "draw", for: lasting(5) }] },
        {
          steps: [
            { chance: 0.2 },
            { goTo: "nearest('counter')" },
            { waitForService: "nearest('counter')", timeout: 20 },
          ],
        },
        { steps: [{ goTo: ["home[0] + index % 5", "home[1] + index % 4"], play: "chat", for: lasting(10) }] },
      ],
      offShift: [{ goTo: "home", play: "sleep", for: lasting(120) }],
    },
  },
  needs: {
    hunger: { level: 0.3, perHour: 0.08, retry: 30, methods: [{ steps: [{ sit: "table", play: "eat", for: 10 }] }] },
  },
  reactions: [{ on: "Watch", steps: [{ goTo: "interrupt.target", look: "interruptTarget", play: "clap", for: 8 }] }],
  archetypes: { keeper: { job: "keeper" }, worker: { job: "worker", needs: ["hunger"] } },
};

/** `people` is a multiple of 50. */
export function town(people: number) {
  const count = people / PEOPLE;
  const columns = Math.ceil(Math.sqrt(count));
  const blocks = Array.from({ length: count }, (_, n) => block(n, columns));
  const rows = Array.from({ length: Math.ceil(count / columns) * SIDE }, (_, y) =>
    Array.from({ length: columns * SIDE }, (_, x) => (isWall(x, y) ? "#" : ".")).join(""),
  );
  return {
    ...RULES,
    map: { rows },
    entities: blocks.flatMap(({ entities }) => entities),
    agents: blocks.flatMap(({ agents }) => agents),
  };
}

/** The same town, with workers who look about them. */
export function withSight<T extends typeof RULES>(world: T): T {
  const worker = { ...world.archetypes.worker, senses: { sight: { range: 8, angle: 120 } } };
  return { ...world, archetypes: { ...world.archetypes, worker } };
}

/** The same town, where each person has a schedule of their own in place of a job, and a rule changes the weather. */
export function withSchedules(world: ReturnType<typeof town>) {
  const people = world.agents.flatMap(({ id, at, count = 1 }) =>
    Array.from({ length: count }, (_, n) => ({ id: id + n, at })),
  );
  const dayOf = ({ at: home }: (typeof people)[number], n: number) => {
    const time = (hour: number) => `${hour}:${String((n * hour) % 60).padStart(2, "0")}`;
    return [
      { from: time(9), to: time(17), when: "shared.raining", at: "nearest('shelf')", play: "read" },
      { from: time(9), to: time(17), days: ["mon-fri"], at: "nearest('bench')", play: "hammer", punctual: true },
      { from: time(18), to: time(22), at: "nearest('well')", steps: [{ play: "chat", for: lasting(10) }] },
      { from: time(22), to: time(7), at: home, play: "sleep", asleep: true },
    ];
  };
  return {
    ...world,
    shared: { raining: false },
    rules: [{ at: "06:00", do: [{ set: { "shared.raining": "random() < 0.3" } }] }],
    schedules: Object.fromEntries(people.map((person, n) => [person.id, dayOf(person, n)])),
    agents: people.map((person) => ({ ...person, archetype: "worker", job: null, schedule: person.id })),
    entities: world.entities.filter((entity) => !("servicePoint" in entity)),
  };
}
