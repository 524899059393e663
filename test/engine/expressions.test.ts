import { describe, expect, test } from "vitest";
import { act, jobOf, running, sceneOf, withAnn } from "./scene-of.ts";

const world = {
  blackboard: { coins: 3, mood: "calm", bag: ["rope"], met: { bo: { visits: 2 } }, nothing: null },
  shared: { raining: true },
  clock: { dayLength: 2880, start: "06:30" },
  needs: { hunger: { level: 0.1 } },
  interrupts: { kinds: { Wave: {} } },
  entities: [
    { id: "well", at: [3, 4], tags: ["water"], blackboard: { depth: 9 } },
    { id: "pond", at: [0, 8], tags: ["water"], blackboard: { depth: 1 } },
    { id: "puddle", at: [1, 0], tags: ["water"], enabled: false },
  ],
};

const resultOf = (value) => running({ emit: "is", data: { value } }, world).events("emitted")[0].data.value;

test.each([
  [7, 7],
  [null, null],
  [
    ["coins", [1, "coins + 1"]],
    [3, [1, 4]],
  ],
  ["'angry'", "angry"],
  ["1 + 2 * 3 - 8 / 4 % 3", 5],
  ["-coins", -3],
  ["!coins", false],
  ["coins >= 3 && coins <= 3 && !(coins < 3 || coins > 3)", true],
  ["coins == '3'", false],
  ["coins != '3'", true],
  ["bag == ['rope']", true],
  ["nothing ?? 0 ?? 1", 0],
  ["nothing || 'else'", "else"],
  ["coins > 5 ? 'rich' : 'poor'", "poor"],
  ["mood + ' ' + coins", "calm 3"],
  ["nothing < 1 || nothing >= 1", false],
  ["met.bo.visits", 2],
  ["met['b' + 'o'].visits", 2],
  ["met.cy", null],
  ["met.cy?.visits", null],
  ["met.constructor", null],
  ["bag[0]", "rope"],
  ["well", "well"],
  ["well.depth", 9],
  ["shared.raining", true],
  ["needs.hunger", 0.1],
  ["[self, index, time, hour, day, onShift]", ["ann", 0, 0, 6.5, 0, true]],
  ["[interrupt.active, interrupt.kind, interrupt.last, interrupt.count.Wave]", [false, null, null, 0]],
  ["[min(3, 1), max(3, 1), abs(-2), floor(1.9), clamp(7, 0, 5)]", [1, 3, 2, 1, 5]],
  ["[ceil(1.1), round(1.5), sqrt(9)]", [2, 2, 3]],
  ["[len(bag), len(mood), len(met)]", [1, 4, 1]],
  ["[has(bag, 'rope'), has(bag, 'axe'), has(met, 'bo')]", [true, false, true]],
  ["[exists(well), exists('ghost')]", [true, false]],
  ["get(well, 'depth')", 9],
  ["position(well)", [3, 4]],
  ["[distance(well), distance([0, 2]), distance(well, pond)]", [5, 2, 5]],
  ["nearest('water')", "well"],
  ["nearest('water', it.depth < 5)", "pond"],
  ["nearest('water', it.depth > 99)", null],
  ["anyOf('water', get(it, 'depth') > 5)", "well"],
  ["[minutes(3), hours(1)]", [6, 120]],
  ["[plugged('hand'), carrying('water'), received('ping')]", [false, false, false]],
])("%j is %j", (expression, value) => {
  expect(resultOf(expression)).toEqual(value);
});

test("anyOf picks each enabled candidate at some time", () => {
  const play = running({ repeat: 40, do: { emit: "is", data: { id: "anyOf('water')" } } }, world);
  expect(new Set(play.events("emitted").flatMap(({ data }) => data.id ?? []))).toEqual(new Set(["well", "pond"]));
});

test("a string that is exactly an id is that id, even if it reads as arithmetic", () => {
  const play = running({ goTo: "back-door" }, { entities: [{ id: "back-door", at: [2, 0] }] });
  expect(play.advance(3).result).toBe("success 2");
});

test("names of things are literal", () => {
  expect(running(act("coins"), world).actionNames()).toEqual(["coins"]);
});

test("starting values are plain data: the world's, then the archetype's, then the agent's", () => {
  const blackboard = { a: "1 + 1", b: 0, c: 0 };
  const play = running([], { blackboard, archetype: { blackboard: { b: 1, c: 1 } }, ann: { blackboard: { c: [2] } } });
  expect(play.keys()).toEqual({ a: "1 + 1", b: 1, c: [2] });
});

test("`count` makes id1 to idN, each with its index", () => {
  const play = running({ goTo: ["index", 0] }, { agents: [{ id: "twin", archetype: "person", count: 2 }] }).advance(3);
  expect([play.agent("twin1").at, play.agent("twin2").at]).toEqual([
    [1, 0],
    [2, 0],
  ]);
});

test("`received` is true only in the tick that delivers the signal", () => {
  const play = running({ select: [act("jump", 5, { when: "received('boo')" }), act("read", 9)] });
  expect(play.advance(1).signal("boo").advance(1).actions()).toEqual([
    "read 0-1.1 cancelled",
    "jump 1.1-1.2 cancelled",
    "read 1.2-",
  ]);
});

describe("an expression that cannot be worked out", () => {
  const blackboard = { n: 0 };

  test("is false as a guard, and logs one error with its place", () => {
    const play = sceneOf(withAnn({ blackboard, jobs: { work: jobOf(act("sum", 1, { when: "1 / n > 0" })) } })).advance(
      5,
    );
    expect(play.actions()).toEqual([]);
    expect(play.events("error")).toMatchObject([{ t: 0, agent: "ann", at: "jobs.work.duties[0].steps[0].when" }]);
  });

  test("is 0 as a weight", () => {
    const behaviours = {
      broken: { priority: "1 / n", steps: [act("a")] },
      sound: { priority: 0.1, steps: [act("b")] },
    };
    expect(sceneOf(withAnn({ blackboard, behaviours })).control()).toEqual(["sound 0"]);
  });

  test.each([
    { wait: "1 / n" },
    { set: { n: "n.x" } },
    { goTo: "n" },
    { repeat: "n - 1", do: [] },
    { emit: "x", data: { a: "0 / n" } },
  ])("fails %j", (node) => {
    const play = running(node, { blackboard });
    expect(play.result).toBe("failure 0");
    expect(play.events("error")).toHaveLength(1);
  });

  test("is logged again after it has worked", () => {
    const play = sceneOf(withAnn({ blackboard, jobs: { work: jobOf({ wait: "1 / n" }) } })).advance(2);
    play.set({ n: 1 }).advance(0.5).set({ n: 0 }).advance(5);
    expect(play.events("error").map(({ t }) => t)).toEqual([0, 3.1]);
  });
});
