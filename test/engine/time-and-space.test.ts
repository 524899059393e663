import { describe, expect, test } from "vitest";
import { act, jobOf, running, sceneOf } from "./scene-of.ts";

describe("time", () => {
  test.each([
    [0.3, 0.1, 0.3],
    [0.1 + 0.2, 0.1, 0.3],
    [0.31, 0.1, 0.4],
    [0.001, 0.1, 0.1],
    [1.1, 0.5, 1.5],
  ])("a wait of %f s, with ticks of %f s, takes %f s", (wait, tick, taken) => {
    expect(running({ wait }, { clock: { tick } }).advance(2).result).toBe(`success ${taken}`);
  });

  test("the day starts at 08:00 and passes at a game minute a second", () => {
    const { scene } = sceneOf({}).advance(65);
    expect(scene.summary()).toMatchObject({ t: 65, clock: { day: 0, time: "09:05", mode: "realtime" } });
  });

  test("`start` and `dayLength` set the game clock", () => {
    const { scene } = sceneOf({ clock: { start: "23:00", dayLength: 24 } }).advance(3);
    expect(scene.summary().clock).toMatchObject({ day: 1, time: "02:00" });
  });

  test("creating a scene runs tick 0", () => {
    expect(running(act("wave")).traceAt(0)).toEqual([
      "agent.spawned",
      "behaviour.activated work",
      "action.started wave",
    ]);
  });

  test("an agent reacts to a command on the next tick", () => {
    const play = running(act("wave", 9, { when: "awake" }), { blackboard: { awake: true } }).advance(2);
    expect(play.set({ awake: false }).result).toBe("running");
    expect(play.advance(1).result).toBe("failure 2.1");
  });

  test("a new agent's first tick is the next", () => {
    const play = running(act("wave"))
      .advance(2)
      .send("putAgent", { agent: "bo", body: { archetype: "person" } });
    expect(play.traceAt(2, "bo")).toEqual(["agent.spawned"]);
    expect(play.advance(2).actions("bo")).toEqual(["wave 2.1-3.1"]);
  });

  test("agents update in spawn order, so a write reaches later ones in its tick and earlier ones in the next", () => {
    const watcher = jobOf(act("doze", 99, { when: "!shared.bell" }));
    const play = sceneOf({
      shared: { bell: false },
      jobs: { watcher, ringer: jobOf({ wait: 1 }, { set: { "shared.bell": true } }, { wait: 99 }) },
      archetypes: { watcher: { job: "watcher" }, ringer: { job: "ringer" } },
      agents: [
        { id: "early", archetype: "watcher" },
        { id: "ringer", archetype: "ringer" },
        { id: "late", archetype: "watcher" },
      ],
    }).advance(2);
    expect(play.actions("early")).toEqual(["doze 0-1.1 cancelled"]);
    expect(play.actions("late")).toEqual(["doze 0-1 cancelled"]);
  });
});

describe("walking", () => {
  test("a walk takes its length over its speed, and the walker faces the way it goes", () => {
    const play = running({ goTo: [0, 6], speed: 2 }).advance(1);
    expect(play.agent()).toMatchObject({ at: [0, 2], facing: 90, action: { posture: "walking", speed: 2 } });
    expect(play.advance(5).result).toBe("success 3");
  });

  test("the default speed is 1.4", () => {
    expect(running({ goTo: [7, 0] }, { archetype: { speed: undefined } }).advance(9).result).toBe("success 5");
  });

  test("a walk of length 0 takes no time", () => {
    expect(running({ goTo: [0, 0] }).result).toBe("success 0");
  });

  test("an agent that is cut short stays where it had got to", () => {
    expect(
      running({ goTo: [9, 0], timeout: 2.5 })
        .advance(5)
        .agent().at,
    ).toEqual([2.5, 0]);
  });

  test("an agent walks one way at a time", () => {
    const play = running({
      any: [
        { goTo: [2, 0], name: "east" },
        { goTo: [0, 1], name: "south" },
      ],
    }).advance(3);
    expect(play.actions()).toEqual(["east 0-2"]);
  });

  test("a walker that is moved goes on from its new place", () => {
    const play = running({ goTo: [9, 0] })
      .advance(1)
      .send("patchAgent", { agent: "ann", body: { at: [9, 2] } });
    expect(play.advance(3).agent().at).toEqual([9, 0]);
    expect(play.events("action.rerouted")).toMatchObject([
      {
        path: [
          [9, 2],
          [9, 0],
        ],
      },
    ]);
  });
});

describe("on a map", () => {
  const on = (rows, tree, entities = []) => running(tree, { map: { rows }, entities, ann: { at: [0.5, 0.5] } });

  test("a path never cuts a blocked corner", () => {
    const play = on([".#.", "..."], { goTo: [2.5, 0.5] }).advance(5);
    expect(play.result).toBe("success 4");
    expect(play.scene.path([0.5, 0.5], [2.5, 0.5]).length).toBe(4);
  });

  test("a walk to a blocked cell ends beside it", () => {
    expect(
      on(["...#."], { goTo: [3.5, 0.5] })
        .advance(5)
        .agent().at,
    ).toEqual([2.5, 0.5]);
  });

  test("a walk with no path fails without starting, and raises moveFailed", () => {
    const archetype = { on: { moveFailed: [{ emit: "stuck" }] } };
    const play = running({ goTo: [2.5, 0.5] }, { map: { rows: [".#."] }, ann: { at: [0.5, 0.5] }, archetype }).advance(
      1,
    );
    expect([play.result, play.actions(), play.emitted()]).toEqual(["failure 0", [], ["stuck 0.1"]]);
    expect(play.scene.path([0.5, 0.5], [2.5, 0.5])).toEqual({ points: null, length: null, cost: null });
  });

  const door = { id: "door", at: [3.5, 0.5], blocks: true, enabled: false };

  test("a walk is plotted again when a door closes across it", () => {
    const play = on([".....", "....."], { goTo: [4.5, 0.5] }, [door])
      .advance(1)
      .patch("door", { enabled: true });
    const [{ t, path }] = play.advance(9).events("action.rerouted");
    expect(t).toBe(1.1);
    expect(path.some(([, y]) => y === 1.5)).toBe(true);
    expect(play.agent().at).toEqual([4.5, 0.5]);
  });

  test("a walk fails when a door closes its only way", () => {
    const play = on(["....."], { goTo: [4.5, 0.5] }, [door])
      .advance(1)
      .patch("door", { enabled: true });
    expect(play.advance(9).result).toBe("failure 1.1");
  });
});

describe("luck", () => {
  const dice = (seed, agents = []) =>
    sceneOf({
      seed,
      jobs: { roll: jobOf({ emit: "roll", data: { n: "random()" } }, { wait: 1 }) },
      archetypes: { player: { job: "roll" } },
      agents: [...agents, "ann"].map((id) => ({ id, archetype: "player" })),
    })
      .advance(5)
      .events("emitted", "ann")
      .map(({ data }) => data.n);

  test("follows from the seed", () => {
    expect(dice(1)).toEqual(dice(1));
    expect(dice(1)).not.toEqual(dice(2));
  });

  test("is not changed by another agent", () => {
    expect(dice(1, ["bo"])).toEqual(dice(1));
  });
});

test("a door that shuts a step ahead of a walker stops it, facing the door", () => {
  const entities = [{ id: "door", at: [2.5, 0.5], blocks: true, enabled: false }];
  const world = { map: { rows: ["....."] }, entities, ann: { at: [4.5, 0.5] } };
  const play = running({ goTo: [0.5, 0.5], speed: 1.45 }, world)
    .advance(1)
    .patch("door", { enabled: true })
    .advance(3);
  expect([play.result, play.agent().at, play.agent().facing]).toEqual(["failure 1.1", [3.05, 0.5], 180]);
});
