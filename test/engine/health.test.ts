import { expect, test } from "vitest";
import { play, withDuration } from "../../src/cli/headless/play.ts";
import { createScene } from "../../src/index.ts";
import { loadWorld } from "../../src/world/load.ts";
import { act, failing, jobOf, withAnn } from "./scene-of.ts";

const run = async (world, commands = [], seconds = 300, extensions = {}) =>
  (await play(loadWorld(withAnn(world), extensions), withDuration({ commands }, seconds), {})).problems;
const codesOf = async (...args) => (await run(...args)).map(({ code, path }) => `${code} ${path}`);

const working = (...steps) => ({ jobs: { work: jobOf(...steps) } });
const step = "jobs.work.duties[0].steps[0]";
const house = (row) => ({
  map: { rows: [row] },
  entities: [
    { id: "well", at: [0.5, 0.5] },
    { id: "bed", at: [2.5, 0.5] },
  ],
  ann: { at: "well" },
});
const sleepy = { needs: { sleep: { level: 0.9, perHour: 0.1, methods: [{ steps: [{ goTo: "bed", for: 5 }] }] } } };
const desk = (agents) => ({
  interrupts: { kinds: { Serve: {} } },
  jobs: { work: jobOf({ waitForService: "desk" }), clerk: { duties: [{ on: "Serve", steps: [act("serve", 20)] }] } },
  archetypes: { clerk: { job: "clerk" } },
  entities: [{ id: "desk", at: [0, 0], servicePoint: { kind: "Serve", radius: 1 } }],
  agents,
});
const party = (min) => ({
  ...working({ join: "fire", for: 200 }),
  entities: [{ id: "fire", at: [0, 0], gathering: { min } }],
});
const pair = (at) => ({ ...working(act("chat", 5)), agents: [{ id: "bo", archetype: "person", at }] });
const bench = (gap) => ({
  ...working({ sit: "seat", for: 999 }),
  archetypes: { person: { job: "work", radius: 0.3 } },
  ann: { count: 2 },
  entities: [2, 2 + gap].map((x, i) => ({ id: `seat${i}`, at: [x, 0], tags: ["seat"], seat: {} })),
});
const seconded = (duty) => ({
  interrupts: { kinds: { Wave: {} } },
  jobs: { work: { duties: [{ steps: [act("a")] }, duty] } },
});
const stools = (name) => ({
  ...working({ useSlot: name }),
  ann: { count: 2 },
  entities: [1, 2].map((x) => ({ id: `stool${x}`, at: [x, 0], tags: ["stool"], slots: [{ do: act("sit", 999) }] })),
});

test("a villager with no way to her bed is reported, with who, where and how long", async () => {
  const [stuck, need, unused] = await run({ ...house(".#."), ...sleepy });
  expect(stuck).toMatchObject({ code: "Stuck", agents: ["ann"], at: [0.5, 0.5], from: 0, seconds: 300 });
  expect(stuck.message).toMatch(/^"ann" .* at well, for 300 s \(5 game hours\).*no way to bed/);
  expect(need).toMatchObject({ code: "NeedAtMaximum", path: "needs.sleep", from: 60, seconds: 240 });
  expect(unused).toMatchObject({ code: "NeverRan", path: "needs.sleep.methods[0]", agents: ["ann"] });
  expect(await run({ ...house("..."), ...sleepy })).toEqual([]);
});

test.each([
  [
    [`FailureLoop ${step}.fallback[0]`],
    ...[".#.", "..."].map((row) => ({ ...house(row), ...working({ fallback: [{ goTo: "bed", for: 1 }, act("a")] }) })),
  ],
  [["FailureLoop jobs.work.duties[0].steps[1]"], working(...failing("try")), working(act("try"), { check: true })],
  [[`Stuck ${step}`], desk([]), desk([{ id: "cy", archetype: "clerk", at: [1, 0] }])],
  [[`Stuck ${step}`], party(2), party(1)],
  [[`OrderUnanswered ${step}`], working({ order: "speak" }), working(act("a"))],
  [
    [`OrderUnanswered ${step}.succeed`],
    working({ succeed: { order: "speak", timeout: 5 } }, act("a")),
    working(act("a")),
  ],
  [["Overlap agents[1]"], pair([0.1, 0]), pair([0.6, 0])],
  [[`Overlap entities[0]`], bench(0.5), bench(0.6)],
  [
    ["NeedAtMaximum needs.fun"],
    { needs: { fun: { level: 1 } } },
    {
      needs: {
        fun: {
          level: 1,
          curve: [
            [0, 1],
            [1, 0],
          ],
        },
      },
    },
  ],
  [
    ["NeverRan jobs.work.duties[1]"],
    seconded({ when: "index > 5", steps: [act("b")] }),
    seconded({ steps: [{ emit: "b" }] }),
  ],
  [
    ["NeverRan jobs.work.duties[1]"],
    seconded({ steps: [{ check: "index > 5" }, act("b")] }),
    seconded({ on: "Wave", steps: [act("b")] }),
  ],
  [[`Stuck ${step}`, "NeverRan entities[1].slots[0]"], stools("stool1"), stools("stool")],
])("%j is found, and goes once that is mended", async (found, faulty, mended) => {
  expect(await codesOf(faulty)).toEqual(found);
  expect(await codesOf(mended)).toEqual([]);
});

test("an order that the replay answers is no finding, however late", async () => {
  const world = working({ order: "speak" }, act("rest", 999));
  const [{ id: order }] = createScene(withAnn(world)).orders();
  expect(await run(world, [{ t: 100, command: { type: "report", order, body: { outcome: "success" } } }])).toEqual([]);
});

test("a crowd with one fault makes one finding that lists them all", async () => {
  const found = await run({ ...working(act("a")), ann: { count: 200 } }, [], 40);
  expect(found.map(({ code, agents }) => [code, agents.length])).toEqual([["Overlap", 199]]);
});

test("no symptom lasts through the jump in time of a loaded save", async () => {
  const world = { ...house(".#."), ...pair([0.5, 0.5]), ...working({ goTo: "bed", for: 1 }) };
  const body = createScene(withAnn(world)).advance(500).save();
  expect(await codesOf(world, [{ t: 10, command: { type: "loadSave", body } }], 20)).toEqual([
    "NeverRan jobs.work.duties[0]",
  ]);
});

test("an action that gives up after trying is a loop only if nothing handles that", async () => {
  const tasks = { search: { update: ({ elapsed }) => (elapsed < 2 ? "running" : "failure") } };
  const found = (tree) => run(working(tree), [], 60, { tasks });
  expect(await found({ task: "search" })).toMatchObject([{ code: "FailureLoop" }]);
  expect(await found({ fallback: [{ task: "search" }, act("a")] })).toEqual([]);
});

test("a line that only the game or a player could bring about is no finding until they come", async () => {
  const ask = { ask: "toll", to: "'ana'", choices: [{ id: "pay", text: "Here.", do: { say: "thanks" } }] };
  const world = {
    ...working({ succeed: { when: "exists('ana') && hour > 20", ...ask } }, act("stand", 5)),
    lines: { toll: "A penny.", thanks: "Thank you.", wave: "Hello!" },
    interrupts: { kinds: { Wave: {} } },
    reactions: [{ on: "Wave", steps: [act("wave"), { when: false, say: "wave" }] }],
  };
  expect(await codesOf(world)).toEqual([]);

  const visit = [
    { t: 1, command: { type: "putEntity", entity: "ana", body: { player: true, at: [5, 5] } } },
    { t: 2, command: { type: "offer", agent: "ann", body: { kind: "Wave", tier: "firm" } } },
  ];
  expect(await codesOf(world, visit)).toEqual(["toll", "thanks", "wave"].map((line) => `NeverRan lines.${line}`));
});

test("a kind of fact is not counted as a kind of offer", async () => {
  const world = withAnn({ ...working({ fact: "yawn", about: "self" }, act("rest", 5)), facts: { yawn: {} } });
  expect((await play(loadWorld(world), withDuration({ commands: [] }, 1), {})).tally.offers).toEqual([]);
});

test("a line that is never said, and a schedule entry that never comes, are found", async () => {
  const world = {
    lines: { hi: "Hello.", bye: "Goodbye." },
    schedules: {
      day: [
        { from: "08:00", to: "20:00", when: "index > 5", play: "read" },
        { from: "08:00", to: "20:00", steps: [{ say: "hi" }, act("wave")] },
      ],
    },
    ann: { schedule: "day" },
  };
  expect(await codesOf(world)).toEqual(["NeverRan schedules.day[0]", "NeverRan lines.bye"]);
});

test("a duty that sends its agent to another scene has run", async () => {
  expect(await run(working({ travel: "harbour" }))).toEqual([]);
});
