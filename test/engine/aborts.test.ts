import { describe, expect, test } from "vitest";
import { act, running } from "./scene-of.ts";

const blackboard = { a: false, b: false };
const branch = (check, name, abort) => ({ sequence: [{ check }, act(name, 9)], abort });
const changed = (tree, change, ann = {}) =>
  running(tree, { blackboard, ann: { blackboard: ann } })
    .advance(1)
    .set(change)
    .advance(1);

describe.each([
  ["none", false, false],
  ["self", true, false],
  ["lowerPriority", false, true],
  ["both", true, true],
])("`abort: %s`", (abort, stopsItself, stopsLower) => {
  const tree = { fallback: [branch("a", "fight", abort), act("patrol", 9)] };

  test(`${stopsItself ? "stops" : "does not stop"} its own branch`, () => {
    expect(changed(tree, { a: false }, { a: true }).actions()).toEqual(
      stopsItself ? ["fight 0-1.1 cancelled", "patrol 1.1-"] : ["fight 0-"],
    );
  });

  test(`${stopsLower ? "stops" : "does not stop"} a later one`, () => {
    expect(changed(tree, { a: true }).actions()).toEqual(
      stopsLower ? ["patrol 0-1.1 cancelled", "fight 1.1-"] : ["patrol 0-"],
    );
  });
});

test("`self` goes on from the check that changed, not from the top", () => {
  const play = changed(
    { fallback: [[{ emit: "top" }, { check: false }], { check: "a" }, act("wait", 9)], abort: "self" },
    { a: true },
  );
  expect([play.result, play.emitted()]).toEqual(["success 1.1", ["top 0"]]);
});

test("a check under `invert` is watched", () => {
  const play = changed({ sequence: [{ invert: { check: "a" } }, act("sleep", 9)], abort: "self" }, { a: true });
  expect(play.result).toBe("failure 1.1");
});

test("a check that has not run is not watched", () => {
  const tree = {
    fallback: [{ sequence: [{ check: "a" }, { check: "b" }, act("fight")], abort: "lowerPriority" }, act("patrol", 9)],
  };
  expect(changed(tree, { b: true }).actions()).toEqual(["patrol 0-"]);
});

test("a check inside a plain child is not watched", () => {
  const play = changed({ sequence: [[{ check: "a" }], act("fight", 9)], abort: "self" }, { a: false }, { a: true });
  expect(play.actions()).toEqual(["fight 0-"]);
});

test("under a fallback, a check that turns to failure stops nothing", () => {
  const tree = { fallback: [{ sequence: [{ check: "a" }, { check: "b" }], abort: "lowerPriority" }, act("patrol", 9)] };
  expect(changed(tree, { a: false }, { a: true }).actions()).toEqual(["patrol 0-"]);
});

test("under a sequence, it is a turn to failure that stops the later child", () => {
  const play = changed(
    [{ sequence: [{ check: "a" }], abort: "lowerPriority" }, act("work", 9)],
    { a: false },
    { a: true },
  );
  expect([play.result, play.actions()]).toEqual(["failure 1.1", ["work 0-1.1 cancelled"]]);
});

test("a result is read afresh when the composite ends, so its own writes are no change", () => {
  const hurt = {
    sequence: [{ check: "a" }, { set: { a: false } }, { emit: "ouch" }, { check: false }],
    abort: "lowerPriority",
  };
  const play = running({ fallback: [hurt, act("patrol", 9)] }, { blackboard });
  expect(play.set({ a: true }).advance(0.1).set({ a: true }).advance(1).emitted()).toEqual(["ouch 0.1", "ouch 0.2"]);
});

test("each delivery that `received` sees is a change", () => {
  const hurt = { sequence: [{ check: "received('hit')" }, { emit: "ouch" }, { check: false }], abort: "lowerPriority" };
  const play = running({ fallback: [hurt, act("patrol", 9)] });
  expect(play.signal("hit").advance(0.1).signal("hit").advance(1).emitted()).toEqual(["ouch 0.1", "ouch 0.2"]);
});

test.each([
  ["lowerPriority", ["patrol", "fight"]],
  ["both", ["patrol", "fight"]],
  ["self", ["patrol"]],
  ["none", ["patrol"]],
])("a watch under an ancestor that is `%s` plays %j", (abort, names) => {
  const tree = { fallback: [{ fallback: [branch("a", "fight", "lowerPriority")], abort }, act("patrol", 9)] };
  expect(changed(tree, { a: true }).actionNames()).toEqual(names);
});

test("the leftmost change wins", () => {
  const tree = {
    fallback: [branch("a", "dodge", "lowerPriority"), branch("b", "fight", "lowerPriority"), act("patrol", 9)],
  };
  expect(changed(tree, { a: true, b: true }).actionNames()).toEqual(["patrol", "dodge"]);
});

test("watches are read before the running action runs", () => {
  const play = running({ fallback: [branch("time >= 2", "fight", "lowerPriority"), act("patrol", 2)] }).advance(2);
  expect(play.actions()).toEqual(["patrol 0-2 cancelled", "fight 2-"]);
});

test("`chance` is never watched", () => {
  const lucky = { sequence: [{ chance: "a ? 1 : 0" }, act("gamble")], abort: "both" };
  expect(changed({ fallback: [lucky, act("patrol", 9)] }, { a: true }).actions()).toEqual(["patrol 0-"]);
});

test("a watch reaches out of a tree that is put in", () => {
  const play = running(
    { fallback: [{ use: "fight", name: "brave" }, act("patrol", 9)] },
    { blackboard, trees: { fight: branch("a", "fight", "both") } },
  );
  expect(play.set({ a: true }).advance(1).actionNames()).toEqual(["patrol", "fight"]);
});
