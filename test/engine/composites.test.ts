import { describe, expect, test } from "vitest";
import { act, failing, jobOf, running, sceneOf, withAnn } from "./scene-of.ts";

const [yes, no] = [{ check: true }, { check: false }];

test.each([
  ["a list is a sequence", [act("a"), act("b")], "success 2", ["a 0-1", "b 1-2"]],
  ["a sequence stops at a failure", { sequence: [failing("a"), act("b")] }, "failure 1", ["a 0-1"]],
  ["a fallback stops at a success", { fallback: [failing("a"), act("b"), act("c")] }, "success 2", ["a 0-1", "b 1-2"]],
  ["a fallback fails when all do", { fallback: [no, failing("a")] }, "failure 1", ["a 0-1"]],
  [
    "a fallback does not look back",
    { fallback: [act("a", 1, { when: "time > 1" }), act("b", 3)] },
    "success 3",
    ["b 0-3"],
  ],
  ["`all` waits for every child", { all: [act("a", 1), act("b", 3)] }, "success 3", ["a 0-1", "b 0-3"]],
  ["`all` ends at the first failure", { all: [act("a", 3), failing("b")] }, "failure 1", ["a 0-1 cancelled", "b 0-1"]],
  [
    "`any` ends at the first success",
    { any: [failing("a"), act("b", 2), act("c", 3)] },
    "success 2",
    ["a 0-1", "b 0-2", "c 0-2 cancelled"],
  ],
  ["`any` fails when all do", { any: [failing("a"), failing("b", 2)] }, "failure 2", ["a 0-1", "b 0-2"]],
  [
    "`race` ends with its first child to end",
    { race: [act("a", 3), failing("b")] },
    "failure 1",
    ["a 0-1 cancelled", "b 0-1"],
  ],
  ["a tied race goes to the left", { race: [act("a"), failing("b")] }, "success 1", ["a 0-1", "b 0-1 cancelled"]],
  ["a parallel that settles at once starts no later child", { any: [yes, act("a")] }, "success 0", []],
  ["an empty `all` succeeds", { all: [] }, "success 0", []],
  ["an empty `any` fails", { any: [] }, "failure 0", []],
  ["an empty `race` succeeds", { race: [] }, "success 0", []],
  [
    "`scored` tries the best first",
    { scored: [act("low", 1, { score: 1 }), { sequence: failing("high"), score: "1 + 1" }] },
    "success 2",
    ["high 0-1", "low 1-2"],
  ],
  [
    "`scored` is ordered at its start only",
    { scored: [act("a", 3, { score: 1 }), act("b", 1, { score: "time" })] },
    "success 3",
    ["a 0-3"],
  ],
  ["`random` falls back on its other children", { random: [{ ...no, weight: 99 }, act("a")] }, "success 1", ["a 0-1"]],
  ["`random` never draws a weight of 0", { random: [no, act("a", 1, { weight: 0 })] }, "failure 0", []],
  ["`repeat` runs n times", { repeat: 2, do: act("a") }, "success 2", ["a 0-1", "a 1-2"]],
  ["`repeat` stops at a failure", { repeat: 2, do: failing("a") }, "failure 1", ["a 0-1"]],
  ["`repeat: 0` succeeds", { repeat: 0, do: act("a") }, "success 0", []],
  ["`retry` tries n times", { retry: 2, do: failing("a") }, "failure 2", ["a 0-1", "a 1-2"]],
  ["`retry` stops at a success", { retry: 5, do: [act("a"), { check: "time > 1" }] }, "success 2", ["a 0-1", "a 1-2"]],
  ["`invert` flips a success", { invert: act("a") }, "failure 1", ["a 0-1"]],
  ["`invert` flips a failure", { invert: failing("a") }, "success 1", ["a 0-1"]],
  ["`succeed` forces success", { succeed: failing("a") }, "success 1", ["a 0-1"]],
  ["`forever` restarts after any ending", { forever: failing("a", 3) }, "running", ["a 0-3", "a 3-"]],
])("%s", (_, tree, result, actions) => {
  const play = running(tree).advance(5);
  expect([play.result, play.actions()]).toEqual([result, actions]);
});

test("`forever` runs its child at most twice a tick", () => {
  expect(
    running({ forever: { emit: "go" } })
      .advance(0.1)
      .emitted(),
  ).toEqual(["go 0", "go 0", "go 0.1", "go 0.1"]);
});

test("`random` draws in proportion to the weights", () => {
  const play = running({ repeat: 1000, do: { random: [{ emit: "often", weight: 3 }, { emit: "seldom" }] } });
  const often = play.emitted().filter((each) => each === "often 0").length;
  expect(often).toBeGreaterThan(700);
  expect(often).toBeLessThan(800);
});

test.each([
  [true, ["a", "b", "duck", "b"]],
  [false, ["a", "b", "duck", "a"]],
])("a cancelled sequence with `resume: %s` plays %j", (resume, names) => {
  const tree = {
    select: [act("duck", 9, { when: "time >= 2 && time < 3" }), { sequence: [act("a"), act("b", 5)], resume }],
  };
  expect(running(tree).advance(3.5).actionNames()).toEqual(names);
});

describe("select", () => {
  const blackboard = { danger: false, n: 0 };
  const choosing = (...branches) => running({ select: branches }, { blackboard }).advance(1);

  test("lets a higher branch take over, and starts the lower afresh when that guard fails", () => {
    const play = choosing(act("hide", 9, { when: "danger" }), act("read", 3)).set({ danger: true });
    play.advance(1).set({ danger: false }).advance(9);
    expect(play.actions()).toEqual(["read 0-1.1 cancelled", "hide 1.1-2.1 cancelled", "read 2.1-5.1"]);
    expect(play.result).toBe("success 5.1");
  });

  test("reads its guards before the running branch runs", () => {
    expect(choosing(act("hide", 9, { when: "time >= 1" }), act("read", 1)).actions()).toEqual([
      "read 0-1 cancelled",
      "hide 1-",
    ]);
  });

  test("does not read the guards below the running branch", () => {
    expect(choosing(act("read", 9), act("sum", 1, { when: "1 / n" })).events("error")).toEqual([]);
  });

  test("leaves out a branch that failed until its guard is seen false", () => {
    const play = choosing({ sequence: failing("try"), when: "!danger" }, act("read", 9)).advance(2);
    expect(play.actions()).toEqual(["try 0-1", "read 1-"]);
    play.set({ danger: true }).advance(1).set({ danger: false }).advance(0.1);
    expect(play.actions()).toEqual(["try 0-1", "read 1-4.1 cancelled", "try 4.1-"]);
  });

  test("takes a cooldown for a guard", () => {
    const play = running({ forever: { select: [act("shout", 1, { cooldown: 2 }), act("read", 9)] } });
    expect(play.advance(3).actions()).toEqual(["shout 0-1", "read 1-3 cancelled", "shout 3-"]);
  });

  test("takes a socket's being plugged for a guard", () => {
    const play = choosing({ socket: "errand" }, act("read", 9)).plug("errand", act("fetch")).advance(2);
    expect([play.result, play.actions()]).toEqual(["success 2.1", ["read 0-1.1 cancelled", "fetch 1.1-2.1"]]);
  });

  test("sees the guard of a tree that is put in", () => {
    const trees = { hide: act("hide", 9, { when: "time >= 1" }) };
    expect(
      running({ select: [{ use: "hide" }, act("read", 9)] }, { trees })
        .advance(1)
        .actionNames(),
    ).toEqual(["read", "hide"]);
  });

  test("fails with no branch to run", () => {
    expect(choosing(act("hide", 9, { when: "danger" })).result).toBe("failure 0");
  });
});

describe("subtrees", () => {
  const trees = {
    visit: { params: { place: [1, 0], doing: "wave" }, root: { goTo: "place", play: "doing", for: 1 } },
    tour: {
      params: { stops: [] },
      root: [{ each: "stops", as: "stop", do: { use: "visit", with: { place: "stop" } } }],
    },
    count: { params: { key: null }, root: { set: { key: "key + 1" } } },
  };
  const world = { trees, blackboard: { far: 2, tally: 0 }, entities: [{ id: "inn", at: [3, 0] }] };

  test("take defaults, and arguments that are expressions or names of things", () => {
    const play = running([{ use: "visit" }, { use: "visit", with: { place: ["far * 2", 0], doing: "bow" } }], world);
    expect(play.advance(9).actions()).toEqual(["wave 0-2", "bow 2-6"]);
  });

  test("take a list, and put in a copy for each item", () => {
    expect(
      running({ use: "tour", with: { stops: ["inn", [3, 1]] } }, world)
        .advance(9)
        .actions(),
    ).toEqual(["wave 0-4", "wave 4-6"]);
  });

  test("take the name of a key to write", () => {
    expect(running({ use: "count", with: { key: "tally" } }, world).keys().tally).toBe(1);
  });

  test("make steps of `each` in a list of steps", () => {
    const play = sceneOf(withAnn({ jobs: { work: jobOf({ each: ["dig", "sow"], as: "chore", do: act("chore") }) } }));
    expect(play.advance(1).actionNames()).toEqual(["dig", "sow"]);
    expect(play.why().run).toMatchObject({ step: 1, steps: 2 });
  });
});
