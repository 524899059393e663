import { expect, test } from "vitest";
import { act, jobOf, refusalOf, running, sceneOf, withAnn } from "./scene-of.ts";

const pack = {
  blackboard: { hp: 1, bag: { nails: 3, rope: 1 } },
  archetype: { tags: ["wolf"] },
  archetypes: { wolf: { tags: ["wolf"], on: { howl: [{ emit: "heard" }] } } },
  agents: [3, 9, 5].map((hp, i) => ({ id: `w${i}`, archetype: "wolf", at: [i, 0], blackboard: { hp } })),
};

const valueIn = (value, extensions?) =>
  running({ emit: "value", data: { value } }, pack, extensions).events("emitted")[0].data.value;

test.each([
  ["all('wolf')", ["w0", "w1", "w2"]],
  ["count('wolf', it.hp > 3)", 2],
  ["count('bear')", 0],
  ["map(sort(all('wolf'), -it.hp), { id: it, 'hit points': it.hp })[0]", { id: "w1", "hit points": 9 }],
  ["filter([1, 2, 3], some([2, 3], it == 3) && it > 1)", [2, 3]],
  ["[find([1, 2], it > 1), find([], true), every([], false)]", [2, null, true]],
  ["[sum(values(bag)), sum(all('wolf'), it.hp)]", [4, 17]],
  ["sort([3, null, 10, 1])", [1, 3, 10, null]],
  ["[join(keys(bag)), join([1, 'a'], '-'), join([])]", ["nails, rope", "1-a", ""]],
  ["slice(concat([1], [[2]], [3]), -2)", [[2], 3]],
  ["[min([3, 1]), max(map(all('wolf'), it.hp)), max([]), min(2, 1)]", [1, 9, null, 1]],
  ["[pick([]), pick([7])]", [null, 7]],
  ["{ hp, __proto__: 2 }.__proto__", 2],
])("%s", (expression, value) => expect(valueIn(expression)).toEqual(value));

test("a registered function replaces a built-in one", () => {
  expect(valueIn("count(2)", { functions: { count: (n) => n * 10 } })).toBe(20);
});

test("an agent that waits on a count wakes when the group changes", () => {
  const scene = running({ select: [act("hunt", 9, { when: "count('wolf') < 3" }), act("hide", 9)] }, pack).advance(1);
  expect(scene.send("removeAgent", { agent: "w1" }).advance(1).actionNames()).toEqual(["hide", "hunt"]);
});

test("a signal goes to each of a list", () => {
  const scene = running({ signal: "howl", to: "all('wolf', it.hp > 3)" }, pack);
  expect(["w0", "w1", "w2"].map((id) => scene.emitted(id).length)).toEqual([0, 1, 1]);
});

test("an offer goes to each of a list, and succeeds if anyone accepts", () => {
  const scene = running(
    { offer: "Hunt", to: "all('wolf')" },
    { ...pack, interrupts: { kinds: { Hunt: {} } }, reactions: [{ on: "Hunt", when: "hp > 3", steps: [act("run")] }] },
  );
  expect([scene.result, scene.events("interrupt.accepted").map(({ agent }) => agent)]).toEqual([
    "success 0",
    ["w1", "w2"],
  ]);
});

test("lists inside lists run out of steps, and the scene goes on", () => {
  const world = { blackboard: { xs: Array(500).fill(1) } };
  const scene = running({ check: "every(xs, every(xs, every(xs, it)))" }, world).advance(0.2);
  expect(scene.events("error")[0].message).toMatch(/ran out of steps/);
});

test.each([
  ["pick([1]) == 1", /cannot be watched/],
  ["{ [hour]: 1 }", /a name and a value/],
  ["[1].some(x => x > 0)", /no arrow functions/],
  ["filter([1])", /takes 2 arguments/],
])("%s is refused as a condition", (check, message) => {
  expect(refusalOf(() => sceneOf(withAnn({ jobs: { work: jobOf({ check }) } }))).message).toMatch(message);
});
