// What happens when the game moves an agent, or the thing that it is using, after it has got there.
import { describe, expect, test } from "vitest";
import { act, jobOf, running, sceneOf, withAnn } from "./scene-of.ts";

const use = { play: "use", for: 10 };
const thing = { id: "thing", tags: ["thing"], at: [2, 0], seat: {}, gathering: {}, slots: [{ do: use }] };
const move = (play, what, at) =>
  what === "ann" ? play.send("patchAgent", { agent: "ann", body: { at } }) : play.patch(what, { at });

describe.each([
  ["thing", [8, 0], [8, 0]],
  ["ann", [8, 0], [2, 0]],
])("when %s is moved six tiles at 5 s", (what, to, end) => {
  test.each([
    ["sit", { sit: "thing", ...use }, 18],
    ["join", { join: "thing", ...use }, 18],
    ["pickUp", { pickUp: "thing", ...use }, 21.1],
    ["useSlot", { useSlot: "thing" }, 21.1],
  ])("`%s` walks there again, and ends there", (_, node, ends) => {
    const play = move(running(node, { entities: [thing] }).advance(5), what, to).advance(1);
    expect(play.agent().action.posture).toBe("walking");
    expect([play.until(30).result, play.agent().at]).toEqual([`success ${ends}`, end]);
  });

  test("a plan's `do` is not finished from afar", () => {
    const mappings = { work: { target: { tag: "thing", reach: 0 }, do: use, changes: [{ key: "done", set: true }] } };
    const play = running(
      { retry: 2, do: { achieve: "done" } },
      { entities: [thing], blackboard: { done: false }, mappings },
    );
    expect(move(play.advance(5), what, to).until(15).keys().done).toBe(false);
    expect([play.until(30).keys().done, play.agent().at]).toEqual([true, end]);
  });

  test("a plain `goTo` performs on where it is", () => {
    const play = move(running({ goTo: "thing", ...use }, { entities: [thing] }).advance(5), what, to);
    expect([play.until(30).result, play.events("action.rerouted")]).toEqual(["success 12", []]);
  });

  test("an agent at a mark goes back to it", () => {
    const play = sceneOf(
      withAnn({
        interrupts: { kinds: { Watch: {} } },
        reactions: [{ on: "Watch", steps: [{ goTo: "interrupt.target", ...use }] }],
        entities: [{ id: "thing", at: [2, 0], marks: [{ at: [2, 0] }] }],
      }),
    );
    play.offer({ kind: "Watch", marks: "thing" });
    expect(move(play.advance(5), what, to).until(30).agent().at).toEqual(end);
  });
});

test("a seat that is moved behind a wall is given up", () => {
  const play = running({ sit: "thing", ...use }, { map: { rows: ["....#."] }, entities: [thing] }).advance(5);
  expect([move(play, "thing", [5.5, 0.5]).advance(1).result, play.entity("thing").usedBy]).toEqual(["failure 5.1", []]);
});

test("a slot's own `do` may carry its object off", () => {
  const slots = [{ do: [{ pickUp: "target" }, { dropOff: "target", at: [5, 0] }, act("rest")] }];
  expect(running({ useSlot: "thing" }, { entities: [{ ...thing, slots }] }).advance(20).result).toBe("success 6");
});

test.each(["animationEvent", "triggerEnter"])("a signalled %s during a pause makes its change, once", (timing) => {
  const changes = [{ key: "hits", add: 1, timing }];
  const play = running({ achieve: "hits > 0" }, { blackboard: { hits: 0 }, mappings: { chop: { do: use, changes } } });
  play.advance(1).pause().advance(1).signal(timing).advance(1).pause(false);
  expect(play.advance(20).keys().hits).toBe(1);
});

test.each([{ sit: "thing", ...use }, { useSlot: "thing" }])("%j walks back after a handler's `teleport`", (node) => {
  const play = running(node, { entities: [thing], archetype: { on: { hit: [{ teleport: [8, 0] }] } } });
  expect(play.advance(5).signal("hit").advance(1).agent().action.posture).toBe("walking");
  expect(play.until(30).agent().at).toEqual([2, 0]);
});

test("a seat that someone carries off is given up", () => {
  const play = running(
    { sit: "thing", ...use },
    {
      entities: [thing],
      jobs: { steal: jobOf({ wait: 5 }, { pickUp: "thing" }, { goTo: [9, 0], for: 99 }) },
      agents: [{ id: "bo", archetype: "person", job: "steal", at: [2, 0] }],
    },
  );
  expect([play.advance(9).result, play.agent().at]).toEqual(["failure 5.1", [2, 0]]);
});

test.each([
  [[9, 0], "failure 1.1"],
  [[2.5, 0], "running"],
])("a customer who is put at %j ends as %s", (at, result) => {
  const play = running(
    { waitForService: "desk" },
    {
      interrupts: { kinds: { Serve: {} } },
      entities: [{ id: "desk", at: [2, 0], servicePoint: { kind: "Serve", radius: 1 } }],
    },
  );
  expect(move(play.advance(1), "ann", at).advance(1).result).toBe(result);
});

describe("a schedule's entry", () => {
  const sleeping = (entry) =>
    sceneOf(
      withAnn({
        blackboard: { bed: "thing" },
        entities: [thing, { id: "sofa", at: [0, 4] }],
        schedules: { day: [entry] },
        ann: { schedule: "day" },
      }),
    );

  test.each([
    ["thing", 1],
    ["thing", 5],
    ["bed", 5],
  ])("at %s follows a place that is moved at %d s", (at, t) => {
    const play = move(sleeping({ at, play: "sleep", asleep: true }).advance(t), "thing", [8, 0]);
    expect(play.advance(1).agent().asleep).toBe(false);
    expect(play.until(20).agent()).toMatchObject({ at: [8, 0], asleep: true });
  });

  test("goes to the place that its key is given", () => {
    const play = sleeping({ at: "bed", play: "sleep" }).advance(5).set({ bed: "sofa" });
    expect(play.until(20).agent().at).toEqual([0, 4]);
  });

  test("is not restarted by what its own steps change", () => {
    const play = sleeping({ at: "bed", steps: [{ set: { bed: "sofa" } }, { teleport: [5, 5] }, act("rest", 99)] });
    expect(play.advance(20).actions()).toEqual(["goTo 0-2", "rest 2-"]);
  });
});
