import fc from "fast-check";
import { bakeWorld } from "../../src/bake/bake-world.ts";
import { levelOfRows } from "../space/levels.ts";
import {
  all,
  condition,
  instants,
  joined,
  place,
  point,
  rarely,
  seconds,
  signal,
  smallTree,
  some,
  tree,
} from "./trees.ts";

const { constantFrom: oneOf, constant, array } = fc;

/** The TypeScript that random worlds call. */
export const extensions = {
  tasks: {
    count: {
      start: () => ({ laps: 0 }),
      update(task) {
        if (task.stopRequested || ++task.state.laps > 3) return "success";
        task.agent.emit("lap", task.state.laps);
        task.sleep(0.4);
        return "running";
      },
    },
  },
  behaviours: {
    scripted: {
      priority: (agent) => (agent.get("n") === 3 ? 0.85 : 0),
      activate: (agent) => agent.perform([{ play: "bow", for: 0.5 }, { set: { n: 0 } }]),
      on: { poke: (agent) => agent.elect() },
    },
  },
};

const steps = array(tree, { minLength: 1, maxLength: 2 });
const fewSteps = array(smallTree, { minLength: 1, maxLength: 2 });
const routine = (list) => joined(all({ steps: list }), rarely(all({ when: condition })));
const decline = rarely(condition.map((when) => ({ decline: [{ when, reason: "not now" }] })));
const ROWS = ["...#....", "........", "...#....", "...#....", "........"];
const LEVEL = bakeWorld({ map: { mesh: levelOfRows(ROWS, 2) } }).map;

const handler = (on) => joined(routine(fewSteps), constant({ on }), decline);
const hooks = joined(
  rarely(some({ activate: instants, deactivate: instants }), 2),
  rarely(
    fc.tuple(signal, instants).map(([name, nodes]) => ({ on: { [name]: nodes } })),
    2,
  ),
  rarely(all({ electWhen: condition }), 2),
);

const kind = some({
  tier: oneOf("polite", "firm", "urgent"),
  weight: oneOf(0.2, 0.75, 1),
  agentCooldown: seconds,
  sourceCooldown: seconds,
  replaces: oneOf(["Soft"], ["Hard", "Chat"]),
  patience: oneOf(0.5, 3),
  maxDuration: oneOf(1, 5),
});

const timing = oneOf(
  ...[
    "finish",
    "beforeStart",
    "invoke",
    "animationEvent",
    "triggerEnter",
    "collisionEnter",
    "interrupt",
    "quitAgentEvent",
  ].map((name) => ({ timing: name })),
  { timing: "repeating", every: 0.3 },
  { timing: "afterMinutes", minutes: 0.5 },
);
const change = (base) => joined(constant(base), timing, rarely(all({ when: condition, stop: fc.boolean() })));
const mapping = (base, changes) =>
  joined(
    constant(base),
    all({ do: smallTree, changes: fc.tuple(...changes.map(change)) }),
    rarely(all({ replan: oneOf(0.5, 1) }), 2),
  );

const mappings = all({
  pick: mapping({ target: { tag: "bush", where: "target.berries > 0", claim: true }, requires: ["n < 3"] }, [
    { key: "n", add: 1 },
    { key: "target.berries", add: -1 },
  ]),
  light: mapping({ target: { tag: "hearth" }, requires: ["n >= 1"] }, [{ key: "target.lit", set: true }]),
  bask: mapping({ target: { tag: "hearth" }, requires: ["target.lit"], cost: 2 }, [{ key: "needs.cold", add: -0.5 }]),
  shiver: mapping({ requires: ["flag"], cost: 5 }, [{ key: "needs.cold", add: -0.2 }]),
});

const time = oneOf("08:00", "08:02", "08:05", "08:09", "08:14");

const entry = joined(
  some({ from: time, to: time, days: oneOf(["mon"], ["tue"]), weight: oneOf(0.35, 0.8), asleep: constant(true) }),
  rarely(all({ when: condition }), 2),
  rarely(all({ at: fc.oneof(place, constant("patch")), punctual: fc.boolean() }), 1),
  fc.oneof(all({ play: constant("potter") }), all({ steps: fewSteps })),
);

const rule = joined(
  fc.oneof(all({ at: time }), all({ every: oneOf(1.5, "minutes(4)") })),
  some({ when: oneOf("shared.alarm", "random() < 0.5", "count('bush') > 1") }),
  all({
    do: oneOf(
      [{ set: { "shared.alarm": "!shared.alarm" }, cooldown: 2 }],
      [{ signal: "poke", to: ["a1", "b"] }],
      [{ offer: "Hard", to: "a2" }],
      [{ despawn: "'guest'" }],
      [{ spawn: { id: "guest", archetype: "second", schedule: "day", set: { n: "pick([1, 2])" } } }],
      [
        { setFaction: { expr: "pick(['red', 'blue'])" }, of: "b" },
        { addTag: "hearth", of: "a1" },
      ],
    ),
  }),
);

const archetype = joined(
  all({
    needs: oneOf(["hunger"], ["hunger"], ["hunger", "cold"]),
    behaviours: fc.subarray(["main", "spare", "scripted"]),
    speed: oneOf(1, 1.4, 3),
  }),
  some({
    job: constant("work"),
    radius: oneOf(0.3, 0.6),
    schedule: constant("day"),
    stagger: oneOf(1, 4),
    assign: constant({ patch: "bush" }),
    senses: some({
      sight: all({ range: oneOf(2, 5), angle: oneOf(90, 360), memory: seconds }),
      hearing: all({ range: constant(4), memory: seconds }),
    }),
    sockets: all({ hand: smallTree }),
  }),
  oneOf({ faction: "red", hostile: ["blue"] }, { faction: "blue", hostile: ["red", "blue"] }),
);

const spot = joined(
  all({ kind: constant("Soft"), radius: oneOf(1, 3), again: seconds }),
  some({ chance: constant(0.5), every: oneOf(0.5, 2), when: condition }),
);

const portal = joined(constant({ to: "ladder" }), some({ for: seconds, oneWay: fc.boolean(), when: condition }));

const entities = fc
  .tuple(spot, fc.boolean(), array(all({ do: smallTree }), { minLength: 1, maxLength: 2 }), portal)
  .map(([interestSpot, auto, slots, portal]) => [
    { id: "stall", at: [2.5, 3.5], interestSpot, marks: [{ at: [1.5, 3.5] }, { at: [2.5, 4.5], facing: 270 }] },
    { id: "counter", at: [6.5, 1.5], servicePoint: { kind: "Serve", radius: 1.5, auto } },
    { id: "bench", at: [7.5, 4.5], seat: { mount: 0.2, dismount: 0.3 } },
    {
      id: "fire",
      at: [5.5, 3.5],
      tags: ["hearth"],
      radius: 1.5,
      gathering: { min: 2, max: 2 },
      blackboard: { lit: false },
    },
    { id: "anvil", at: [0.5, 4.5], slots },
    { id: "axe", at: [1.5, 0.5], tags: ["tool"] },
    { id: "door", at: [3.5, 1.5], blocks: true, enabled: false },
    { id: "bush1", at: [0.5, 2.5], tags: ["bush"], blackboard: { berries: 2 } },
    { id: "bush2", at: [7.5, 0.5], tags: ["bush"], capacity: 9, blackboard: { berries: 9 } },
    { id: "twig", at: [4.5, 4.5], tags: ["tool"] },
    { id: "p", at: [0.5, 0.5], player: true, faction: "blue" },
    { id: "hatch", at: [1.5, 1.5], portal },
    { id: "ladder", at: [6.5, 3.5] },
  ]);

const onOneMap = joined(
  constant({ blackboard: { flag: false, n: 0, patch: null }, shared: { alarm: false } }),
  constant({
    relations: { bond: 0 },
    facts: { theft: { opinion: -20, lasts: 6 } },
    lines: {
      hello: [{ when: "opinion(listener) < -5", text: "Thief!" }, { text: ["Hi, {listener}.", "Hey.", "Ho."] }],
    },
  }),
  some({ map: oneOf({ rows: ROWS }, { rows: ROWS }, LEVEL) }),
  all({
    seed: fc.nat(9),
    clock: constant({ mode: "manual" }),
    interrupts: all({
      maxConcurrent: oneOf(1, 2, 16),
      kinds: all({ Soft: kind, Hard: kind, Serve: kind, Chat: constant({ tier: "firm", weight: 0.8 }) }),
    }),
    jobs: all({
      work: joined(
        all({ duties: fc.tuple(routine(steps), routine(fewSteps), handler("Serve")) }),
        some({
          shift: oneOf({ from: "08:00", to: "08:06" }, { from: "08:03", to: "08:11" }),
          offShift: fewSteps,
          overtime: seconds,
        }),
        hooks,
      ),
    }),
    schedules: all({ day: array(entry, { maxLength: 3 }) }),
    rules: array(rule, { maxLength: 2 }),
    needs: all({
      hunger: joined(
        all({
          level: oneOf(0, 0.4, 0.8),
          perHour: oneOf(0, 3, 7, -2),
          retry: seconds,
          methods: fc.tuple(routine(fewSteps), routine(fewSteps), handler("Hard")),
        }),
        some({
          curve: oneOf(
            [
              [0.3, 0],
              [0.9, 1],
            ],
            [
              [0, 0.6],
              [0.5, 0.1],
              [1, 0.9],
            ],
          ),
        }),
        hooks,
      ),
      cold: all({ plans: constant(true), level: oneOf(0.1, 0.9), perHour: oneOf(0, 5), retry: seconds }),
    }),
    behaviours: all({
      main: joined(all({ priority: oneOf(0.5, 0.8, "flag ? 0.9 : 0.1"), steps }), hooks),
      spare: joined(all({ priority: condition.map((holds) => `${holds} ? 0.75 : 0`), steps: fewSteps }), hooks),
    }),
    reactions: fc.tuple(
      handler("Soft"),
      handler(["Soft", "Hard"]),
      constant({ on: "Chat", steps: [{ talk: "interrupt.source", lines: ["hello"], for: 0.3 }] }),
    ),
    mappings,
    archetypes: all({ first: archetype, second: archetype }),
    entities,
    agents: fc.tuple(
      all({ id: constant("a"), count: constant(2), archetype: constant("first"), at: point }),
      all({ id: constant("b"), archetype: constant("second"), at: point }),
    ),
  }),
).map((document) => JSON.parse(JSON.stringify(document)));

const cellar = all({
  rows: constant(["..,,,...", ".~~.....", "..,,,#..", "..,,,...", "........"]),
  terrain: constant({ ",": { cost: 3 }, "~": { blocks: "walking" } }),
  smooth: fc.boolean(),
});

/** Moves the ladder and some other things to a second map. */
function withCellar([{ map = { rows: Array(5).fill("........") }, ...document }, cellar, below]) {
  const entities = document.entities.map((each) =>
    each.id === "ladder" || below.includes(each.id) ? { ...each, map: "cellar" } : each,
  );
  return { ...document, maps: { town: map, cellar: JSON.parse(JSON.stringify(cellar)) }, entities };
}

/** A valid world that may use every feature. Its names are always the same, so that any commands suit it. */
export const world = fc.oneof(
  onOneMap,
  fc
    .tuple(onOneMap, cellar, fc.subarray(["stall", "counter", "bench", "fire", "anvil", "axe", "bush2"]))
    .map(withCellar),
);
