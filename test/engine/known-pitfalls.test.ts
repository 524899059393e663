import { expect, test } from "vitest";
import { act, failing, running } from "./scene-of.ts";

// Faults that users have reported in other tree libraries. Each is easy to bring in, and hard to notice in a game.

const blackboard = { calm: true };

/** Cancels a tree at 1.6 s and starts it again at 2.1 s. */
const disturbed = (tree, world = {}) =>
  running({ select: [act("duck", 9, { when: "!calm" }), tree] }, { blackboard, ...world })
    .advance(1.5)
    .set({ calm: false })
    .advance(0.5)
    .set({ calm: true });

const tidy = [{ emit: "tidy" }];
const work = act("work", 9, { finally: tidy });

test.each([
  ...["sequence", "fallback", "select", "all", "any", "race", "scored", "random"].map((kind) => [
    kind,
    { [kind]: [work] },
  ]),
  ...["forever", "invert", "succeed"].map((kind) => [kind, { [kind]: work }]),
  ...["repeat", "retry"].map((kind) => [kind, { [kind]: 2, do: work }]),
  ["nested parallels", { all: [{ race: [{ any: [work] }] }] }],
  ["use", { use: "work", timeout: 99 }],
  ["socket", { socket: "hand" }],
  ["useSlot", { useSlot: "bench" }],
  ["achieve", { achieve: "shared.done" }],
])("%s passes a stop down exactly once, before the new action starts", (_, tree) => {
  const play = disturbed(tree, {
    trees: { work },
    shared: { done: false },
    ann: { sockets: { hand: work } },
    entities: [{ id: "bench", at: [0, 0], slots: [{ do: work }] }],
    mappings: { work: { do: work, changes: [{ key: "shared.done", set: true }] } },
  });
  expect(play.traceAt(1.6).filter((line) => !line.startsWith("plan."))).toEqual([
    "action.ended work cancelled",
    "emitted tidy",
    "action.started duck",
  ]);
});

test.each([
  ["a `repeat` count", { repeat: 2, do: act("a") }, "success 4.1"],
  ["a wait", { wait: 2 }, "success 4.1"],
  ["a timeout", act("a", 2, { timeout: 3 }), "success 4.1"],
  ["a sequence's place", [act("a"), act("b")], "success 4.1"],
  ["a parallel's finished children", { all: [act("a", 1.2), [act("b"), act("c", "time < 2 ? 1 : 0")]] }, "success 3.3"],
])("%s does not survive a cancel", (_, tree, result) => {
  expect(disturbed(tree).advance(5).result).toBe(result);
});

test("a `retry` count does not survive a cancel", () => {
  expect(
    disturbed({ retry: 2, do: failing("a") })
      .advance(5)
      .actions()
      .slice(-2),
  ).toEqual(["a 2.1-3.1", "a 3.1-4.1"]);
});

test("a parallel does not run a finished child again", () => {
  expect(
    running({ all: [{ emit: "once" }, act("a"), act("b", 3)] })
      .advance(3)
      .emitted(),
  ).toEqual(["once 0"]);
});

test("a higher branch that fails at once does not keep restarting the lower", () => {
  expect(
    running({ select: [[{ check: false }], act("read", 3)] })
      .advance(4)
      .actions(),
  ).toEqual(["read 0-3"]);
});

test("a `resume` sequence that ended starts from the top", () => {
  expect(
    running({ repeat: 2, do: { sequence: [act("a"), act("b")], resume: true } })
      .advance(4)
      .actionNames(),
  ).toEqual(["a", "b", "a", "b"]);
});

test("two uses of one tree do not share a cooldown", () => {
  const play = running([{ use: "shout" }, { use: "shout" }], { trees: { shout: act("shout", 1, { cooldown: 9 }) } });
  expect(play.advance(3).result).toBe("success 2");
});

test("a loop that takes no time pauses its agent, and the scene goes on", () => {
  const play = running(
    { retry: "index == 0 ? 1e9 : 1", do: { check: false } },
    { agents: [{ id: "bo", archetype: "person", count: 1 }] },
  ).advance(1);
  expect(play.events("error")).toMatchObject([{ agent: "ann", message: expect.stringContaining("loop") }]);
  expect([play.agent().paused, play.agent("bo1").paused]).toEqual([true, false]);
});

test("a socket that runs itself fails", () => {
  const play = running({ socket: "hand" }, { ann: { sockets: { hand: { socket: "hand" } } } });
  expect([play.result, play.events("error").length]).toEqual(["failure 0", 1]);
});

test("a restored wait ends on time", () => {
  // Every scene here is also restored from a checkpoint as it goes.
  expect(running({ wait: 3 }).advance(1).advance(9).result).toBe("success 3");
});
