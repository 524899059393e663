import { expect, test } from "vitest";
import { act, jobOf, running, sceneOf, withAnn } from "./scene-of.ts";

const blackboard = { danger: false };
const tree = { select: [act("hide", 9, { when: "danger", commit: true }), act("read", 9, { cooldown: 5 })] };
const scared = () =>
  sceneOf(
    withAnn({
      blackboard,
      jobs: { work: jobOf(tree) },
      needs: { hunger: { level: 0.4, methods: [{ steps: [act("eat")] }] } },
    }),
  )
    .advance(1)
    .set({ danger: true })
    .advance(1);

test("gives the last election's weights", () => {
  const { election } = scared().why();
  expect(election).toMatchObject({ t: 0, winner: "work" });
  expect(election.weights.slice(0, 2)).toEqual([
    { behaviour: "work", weight: 0.7 },
    { behaviour: "hunger", weight: 0.4 },
  ]);
});

test("gives the running nodes, with their guards, holds and cooldowns", () => {
  expect(scared().why().tree).toMatchObject({
    kind: "select",
    path: "jobs.work.duties[0].steps[0]",
    running: true,
    children: [
      { name: "hide", running: true, guard: { when: "danger", passes: true }, hold: "commit" },
      { name: "read", running: false, cooldown: 4.1 },
    ],
  });
});

test("gives the last abort", () => {
  expect(scared().why().lastAbort).toEqual({
    t: 1.1,
    by: "jobs.work.duties[0].steps[0].select[0].when",
    cause: "danger took priority",
  });
});

test("sums up in a sentence", () => {
  expect(scared().why().summary).toBe(
    'ann is doing "hide" while danger, because work won the last election at 0.7, over hunger at 0.4.',
  );
  expect(scared().pause().why().summary).toBe("ann is paused.");
});

test("shows a subtree as part of one tree, at its place in `trees`", () => {
  const play = sceneOf(withAnn({ blackboard, trees: { day: tree }, jobs: { work: jobOf({ use: "day" }) } }));
  expect(play.why().tree.children.map(({ path }) => path)).toEqual(["trees.day.select[0]", "trees.day.select[1]"]);
});

test("changes nothing, and logs no error of a guard that only it has read", () => {
  const play = running({ select: [act("read", 9), act("sum", 1, { when: "1 / index" })] });
  const before = play.scene.checkpoint();
  play.why();
  expect(play.scene.checkpoint()).toBe(before);
});

test("says what keeps an agent from starting anything", () => {
  const play = sceneOf(withAnn({ map: { rows: [".#."] }, jobs: { work: jobOf({ goTo: [2.5, 0.5] }) } }));
  expect(play.why().summary).toContain("jobs.work.duties[0].steps[0] could not start, as there was no way");
});

const entities = [{ id: "bed", at: [2.5, 0.5], tags: ["beds"], slots: [{ do: act("sleep") }] }];
const walledOff = { map: { rows: [".#."] }, entities, ann: { at: [0.5, 0.5] } };
const duty = (definition) => ({ jobs: { work: { duties: [definition] } } });
const hungry = (...methods) => ({ needs: { hunger: { level: 1, methods } } });

test.each([
  ["an action's error", duty({ steps: [{ goTo: "home" }] }), 'has an error: there is no agent or entity "bedd"'],
  ["a guard's error", duty({ when: "1 / index", steps: [act("a")] }), "duties[0].when has an error: "],
  ["an instant node's error", duty({ steps: [{ set: { home: "1 / index" } }, act("a")] }), "steps[0] has an error: "],
  ["a priority's error", { behaviours: { b: { priority: "1 / index", steps: [act("a")] } } }, "priority has an error"],
  ["a duty's `when`", duty({ when: "danger", steps: [act("a")] }), '`when` "danger" is false, at jobs.work.duties[0]'],
  ["a method's `when`", hungry({ when: "danger", steps: [act("eat")] }), "false, at needs.hunger.methods[0].when"],
  ["a branch's `when`", duty({ steps: [{ select: [act("a", 1, { when: "danger" })] }] }), "select[0].when"],
  ["a check", duty({ steps: [{ check: true }, { check: "danger" }, act("a")] }), 'the `check` "danger" is false'],
  ["a cooldown", duty({ steps: [act("a", 1, { cooldown: 60 })] }), "has 49 s of its `cooldown` left"],
  ["a missing way", { ...walledOff, ...duty({ steps: [{ goTo: "nearest('beds')" }] }) }, "there was no way to bed"],
  ["a missing way to a slot", { ...walledOff, ...hungry({ steps: [{ useSlot: "beds" }] }) }, "no way to bed"],
  ["a gap in a route", { ...walledOff, ...duty({ steps: [{ route: ["bed", [0.5, 0.5]] }] }) }, "no way to bed"],
  [
    "an ended shift",
    { jobs: { work: { shift: { from: "05:00", to: "08:05" }, ...jobOf(act("a")) } } },
    'its shift has ended, and the job "work" is off shift until 05:00',
  ],
])("names %s that keeps an agent idle", (_, world, cause) => {
  const play = sceneOf(withAnn({ blackboard: { danger: false, home: "bedd" }, ...world })).advance(12);
  expect(play.why().summary).toContain(cause);
});

test.each([{ goTo: "nearest('beds')" }, { goTo: "home" }, { useSlot: "beds" }])(
  "names by id the goal of %j",
  (step) => {
    expect(running(step, { entities, blackboard: { home: "bed" } }).why().summary).toContain("walking to bed");
  },
);

test("says that no slot is free", () => {
  const world = { entities: [{ ...entities[0], enabled: false }], ...duty({ steps: [{ useSlot: "beds" }] }) };
  expect(sceneOf(withAnn(world)).why().summary).toContain("there was nothing free for `useSlot`");
});

const scheduled = (entry) => ({ schedules: { day: [entry] }, ann: { schedule: "day" } });
const fallingBack = (node) => ({ jobs: { work: jobOf({ fallback: [{ goTo: "bed", for: 9 }, node] }) } });

test.each([
  ["no way to bed", scheduled({ at: "bed", play: "sleep" })],
  ['no agent or entity "bedd"', scheduled({ at: "home", play: "sleep" })],
  ['"tired" is false', scheduled({ steps: [act("nap", 9, { when: "tired" })] })],
  ["no way to bed", fallingBack({ idle: 5 })],
  ["no way to bed", fallingBack({ wait: 5 })],
])("says %s of an agent that passes the time before it tries again", (cause, world) => {
  const house = { map: { rows: [".#."] }, entities: [{ id: "bed", at: [2.5, 0.5] }] };
  const play = sceneOf(withAnn({ ...house, blackboard: { home: "bedd", tired: false }, ...world }));
  expect(play.advance(7).why().summary).toContain(cause);
});
