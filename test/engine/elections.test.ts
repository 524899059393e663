import { describe, expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { act, failing, jobOf, running, sceneOf, withAnn } from "./scene-of.ts";

const custom = (priority, name, more = {}) => ({ priority, steps: [act(name, 5)], ...more });
const blackboard = { alarm: false };
const flee = (more) => custom("alarm ? 9 : 0", "run", more);

describe("an election", () => {
  test("gives control to the highest weight", () => {
    expect(sceneOf(withAnn({ behaviours: { low: custom(1, "a"), high: custom(2, "b") } })).control()).toEqual([
      "high 0",
    ]);
  });

  test("breaks ties for the job, then needs, then behaviours, each as the archetype lists them", () => {
    const need = { level: 0.7, methods: [{ steps: [act("eat")] }] };
    const all = {
      jobs: { work: jobOf(act("sweep")) },
      needs: { n1: need, n2: need },
      behaviours: { b1: custom(0.7, "a"), b2: custom(0.7, "b") },
    };
    const winner = (archetype) => sceneOf(withAnn({ ...all, archetype })).agent().behaviour;
    expect(winner({})).toBe("work");
    expect(winner({ job: undefined, needs: ["n2", "n1"] })).toBe("n2");
    expect(winner({ job: undefined, needs: [], behaviours: ["b2", "b1"] })).toBe("b2");
  });

  test("leaves nobody in control when all abstain", () => {
    const play = sceneOf(withAnn({ behaviours: { none: custom(0, "a"), less: custom(-1, "b") } })).advance(1);
    expect(play.agent()).toMatchObject({ behaviour: null, action: null });
  });

  test("calls nothing when the holder wins", () => {
    const play = sceneOf(withAnn({ behaviours: { only: custom(1, "a", { activate: [{ emit: "hello" }] }) } }));
    expect(play.advance(1).elect().advance(1).traceAt(1.1)).toEqual([]);
  });

  test("cancels the loser's action, deactivates it, and then activates the winner", () => {
    const calm = custom(1, "read", { deactivate: [{ emit: "bye" }] });
    const play = sceneOf(withAnn({ blackboard, behaviours: { calm, flee: flee({ activate: [{ emit: "hi" }] }) } }));
    expect(play.advance(1).set({ alarm: true }).elect().advance(1).traceAt(1.1)).toEqual([
      "action.ended read cancelled",
      "emitted bye",
      "behaviour.deactivated calm",
      "behaviour.activated flee",
      "emitted hi",
      "action.started run",
    ]);
  });

  test("that would activate a behaviour twice in a tick is held on the next", () => {
    const flip = (priority) => ({ priority, steps: [{ set: { alarm: "!alarm" } }] });
    const play = sceneOf(
      withAnn({ blackboard, behaviours: { tick: flip("alarm ? 0 : 1"), tock: flip("alarm ? 1 : 0") } }),
    );
    expect(play.advance(0.1).control()).toEqual(["tick 0", "tock 0", "tick 0.1", "tock 0.1"]);
  });
});

describe("what calls an election", () => {
  const twoSteps = [act("a", 2), act("b", 2)];
  const alarmed = (world) =>
    sceneOf(withAnn({ blackboard, ...world }))
      .advance(1)
      .set({ alarm: true });

  test("not a weight that changes, nor the end of a behaviour's step, but the end of its run", () => {
    const play = alarmed({ behaviours: { calm: { priority: 1, steps: twoSteps }, flee: flee() } });
    expect(play.advance(5).control()).toEqual(["calm 0", "flee 4"]);
  });

  test("the end of each step of a job", () => {
    const play = alarmed({ jobs: { work: jobOf(...twoSteps) }, behaviours: { flee: flee() } });
    expect(play.advance(5).control()).toEqual(["work 0", "flee 2"]);
  });

  test("the `elect` node, once the tree has done this tick's work", () => {
    const steps = [[act("a", 2), { elect: true }, { emit: "after" }, act("b", 2)]];
    const play = alarmed({ behaviours: { calm: { priority: 1, steps }, flee: flee() } }).advance(2);
    expect(play.emitted()).toEqual(["after 2"]);
    expect(play.actions()).toEqual(["a 0-2", "b 2-2 cancelled", "run 2-"]);
  });

  test("`electWhen` turning true, and not its staying so", () => {
    const play = alarmed({ behaviours: { calm: custom(1, "read"), flee: flee({ electWhen: "alarm" }) } }).advance(3);
    expect(play.control()).toEqual(["calm 0", "flee 1.1"]);
    expect(play.why().election.t).toBe(1.1);
  });

  test("`electWhen` is read after the signals", () => {
    const on = { shout: [{ set: { alarm: true } }] };
    const play = sceneOf(
      withAnn({ blackboard, behaviours: { calm: custom(1, "read"), flee: flee({ electWhen: "alarm", on }) } }),
    );
    expect(play.advance(1).signal("shout").advance(1).control()).toEqual(["calm 0", "flee 1.1"]);
  });

  test("unpausing", () => {
    const play = alarmed({ behaviours: { calm: custom(1, "read"), flee: flee() } });
    expect(play.pause().advance(1).pause(false).advance(1).control()).toEqual(["calm 0", "flee 2.1"]);
  });

  test("having no action, on every tick", () => {
    expect(
      sceneOf(withAnn({ behaviours: { late: custom("time >= 7.3", "a") } }))
        .advance(9)
        .control(),
    ).toEqual(["late 7.3"]);
  });
});

describe("a run", () => {
  test("ends at its first step that fails", () => {
    const play = sceneOf(withAnn({ behaviours: { only: { priority: 1, steps: [failing("try"), act("never")] } } }));
    expect(play.advance(1.5).actions()).toEqual(["try 0-1", "try 1-"]);
  });

  test("does not start twice in one tick", () => {
    const play = sceneOf(withAnn({ behaviours: { only: { priority: 1, steps: [{ emit: "go" }] } } }));
    expect(play.advance(0.2).emitted()).toEqual(["go 0", "go 0.1", "go 0.2"]);
  });

  const steps = [act("first", 1), act("second", 3)];
  const displaced = (world) =>
    sceneOf(withAnn({ blackboard, ...world, behaviours: { ...world.behaviours, flee: flee() } }))
      .advance(2)
      .set({ alarm: true })
      .elect()
      .advance(1)
      .set({ alarm: false })
      .until(7.5);

  test("starts afresh after another behaviour displaces it", () => {
    expect(displaced({ behaviours: { calm: { priority: 1, steps } } }).actionNames()).toEqual([
      "first",
      "second",
      "run",
      "first",
    ]);
  });

  test("of a job goes back to its step, whatever displaced it", () => {
    expect(displaced({ jobs: { work: jobOf(...steps) } }).actionNames()).toEqual(["first", "second", "run", "second"]);
  });

  test("has finished a step that ends while an election waits for it", () => {
    const play = displaced({ jobs: { work: jobOf(act("first", 2.5, { commit: true }), act("second", 3)) } });
    expect(play.actions()).toEqual(["first 0-2.5", "run 2.5-7.5", "second 7.5-"]);
  });
});

describe("signals", () => {
  const says = (name, signal = "ping") => ({ on: { [signal]: [{ emit: name, data: { n: "signal.n" } }] } });

  test("reach every behaviour, in control or not, in listed order and then the archetype", () => {
    const world = {
      jobs: { work: { ...jobOf(act("sweep")), ...says("job") } },
      needs: { hunger: says("need") },
      behaviours: { first: says("first"), second: says("second") },
      archetype: says("archetype"),
    };
    const play = sceneOf(withAnn(world)).signal("ping", { n: 4 }).advance(0.1);
    expect(play.emitted()).toEqual(["job 0.1", "need 0.1", "first 0.1", "second 0.1", "archetype 0.1"]);
    expect(play.events("emitted")[0].data).toEqual({ n: 4 });
  });

  test("`spawned` comes before the first election", () => {
    const behaviours = { calm: custom(1, "read"), flee: flee({ on: { spawned: [{ set: { alarm: true } }] } }) };
    expect(sceneOf(withAnn({ blackboard, behaviours })).control()).toEqual(["flee 0"]);
  });

  test("one raised once deliveries have begun arrives on the next tick", () => {
    const archetype = { on: { ping: [{ signal: "pong" }], pong: [{ emit: "heard" }] } };
    expect(sceneOf(withAnn({ archetype })).signal("ping").advance(1).emitted()).toEqual(["heard 0.2"]);
  });

  test("one sent to a later agent arrives in the same tick", () => {
    const world = { archetypes: { ear: says("heard") }, agents: [{ id: "bo", archetype: "ear" }] };
    const play = running([{ wait: 1 }, { signal: "ping", to: "bo", data: { n: "1 + 1" } }], world).advance(2);
    expect(play.events("emitted", "bo")).toMatchObject([{ t: 1, data: { n: 2 } }]);
  });

  test("one sent to the scene reaches everyone", () => {
    const play = sceneOf(withAnn({ archetype: says("heard"), agents: [{ id: "bo", archetype: "person" }] }));
    play.send("signal", { body: { name: "ping" } }).advance(0.1);
    expect(play.events("emitted").map(({ agent }) => agent)).toEqual(["ann", "bo"]);
  });
});

test("what `why` says of an idle agent's election does not depend on when the scene was restored", () => {
  const world = loadWorld(
    withAnn({
      needs: { hunger: { level: 0.1, threshold: 0, perHour: 0.1, methods: [{ steps: [act("eat", 1)] }] } },
      jobs: { work: { weight: 0.9, duties: [{ when: false, steps: [act("dig", 1)] }] } },
      archetype: { job: "work", needs: ["hunger"] },
    }),
  );
  const scene = Scene.create(world).advance(5);
  const restored = Scene.restore(world, scene.checkpoint());
  const { election } = scene.advance(5).why("ann");
  expect(election.winner).toBe("work");
  expect(restored.advance(5).why("ann").election).toEqual(election);
});
