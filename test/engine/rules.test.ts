import { expect, test } from "vitest";
import { at, clock } from "./days.ts";
import { act, refusalOf, sceneOf, withAnn } from "./scene-of.ts";

const ruled = (rules, world = {}) =>
  sceneOf(withAnn({ clock, shared: { n: 0 }, blackboard: { coins: 0 }, rules, ...world }));
const ring = (name) => ({ do: [{ emit: name }] });
const rung = (scene) => scene.events("emitted", "").map(({ name, t }) => `${name} ${t}`);
const setTime = (scene, clock) => scene.send("patchScene", { body: { clock } });

test("a rule runs at its time on its days, if its `when` holds", () => {
  const scene = ruled([
    { at: "6am", days: ["Tuesday", "thu"], ...ring("market") },
    { at: "midnight", when: "day % 3 == 0", ...ring("moon") },
  ]);
  expect(rung(scene.until(at(4, 0)))).toEqual([
    "moon 0",
    `market ${at(1, 6)}`,
    `moon ${at(3, 0)}`,
    `market ${at(3, 6)}`,
  ]);
  expect(scene.events("emitted")[0].agent).toBe("");
});

test("a rule runs every so often, first after one period, and asks for an alarm", () => {
  const scene = ruled([{ every: "hours(7)", ...ring("tide") }], { clock: { ...clock, start: "08:00" } }).until(150);
  expect([rung(scene), scene.scene.nextShiftTick()]).toEqual([["tide 70", "tide 140"], 210 * 4]);
});

test("a jump runs each rule that it skips once, in the order in which they were last due", () => {
  const scene = ruled([
    { at: "22:00", ...ring("shut") },
    { at: "06:00", ...ring("open") },
    { every: "hours(5)", ...ring("tide") },
  ]);
  expect(rung(setTime(scene.until(1), { day: 2, time: "08:00" }).until(45))).toEqual([
    "shut 1",
    "open 1",
    "tide 1",
    "tide 41",
  ]);
});

test("a jump back runs no rule, and those ahead run again", () => {
  const scene = ruled([{ at: "01:00", ...ring("bell") }]).until(20);
  expect(rung(setTime(scene, { time: "00:30" }).until(30))).toEqual(["bell 10", "bell 25"]);
});

test("an edit runs no rule whose time has passed", () => {
  const scene = ruled([]).until(20);
  scene.send("updateWorld", {
    body: { ...scene.scene.world.document, rules: ["01:00", "03:00"].map((at) => ({ at, ...ring(at) })) },
  });
  expect(rung(scene.until(40))).toEqual(["03:00 30"]);
});

test("a rule spawns, writes, signals and offers", () => {
  const nodes = [
    { spawn: { archetype: "person", id: "bo", tags: ["guest"], set: { coins: "count('guest') + 5" } } },
    { set: { "shared.n": "bo.coins", "ann.coins": 1 } },
    { signal: "bell", to: "all('guest')" },
    { offer: "Feast", to: "ann" },
  ];
  const scene = ruled([{ at: "01:00", do: nodes }], {
    archetype: { on: { bell: [{ emit: "heard" }] } },
    interrupts: { kinds: { Feast: {} } },
    reactions: [{ on: "Feast", steps: [act("feast")] }],
  }).until(12);
  expect([scene.scene.summary().shared.n, scene.keys().coins, scene.emitted("bo"), scene.actions()]).toEqual([
    5,
    1,
    ["heard 10.25"],
    ["feast 10-11"],
  ]);
});

test("the rules' draws go on from a save", () => {
  const rules = [{ every: 1, do: [{ set: { "shared.n": "random()" } }] }];
  const first = ruled(rules).until(3);
  const second = ruled(rules).send("loadSave", { body: first.scene.save() });
  expect(second.until(5).scene.summary().shared).toEqual(first.until(5).scene.summary().shared);
});

test("a broken rule logs one error, and the others run", () => {
  const scene = ruled([
    { every: 1, do: [{ set: { "shared.n": "1 / shared.n" } }] },
    { every: 2, ...ring("fine") },
  ]).until(4);
  expect([scene.events("error").map(({ at }) => at), rung(scene)]).toEqual([["rules[0].do[0]"], ["fine 2", "fine 4"]]);
});

test.each([
  [{ do: [] }, /one of `at` and `every`/],
  [{ every: 1, do: [{ wait: 1 }] }, /takes time/],
  [{ every: 1, do: [{ set: { coins: 1 } }] }, /a rule has no agent, so it cannot use the key "coins"/],
  [{ every: 1, do: [{ signal: "bell" }] }, /rules\[0\].do\[0\].to: a rule has no agent/],
  [{ every: 1, do: [{ elect: true }] }, /no agent for `elect`/],
])("%j is refused", (rule, message) => expect(refusalOf(() => ruled([rule])).message).toMatch(message));
