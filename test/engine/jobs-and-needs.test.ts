import { describe, expect, test } from "vitest";
import { act, failing, jobOf, running, sceneOf, withAnn } from "./scene-of.ts";

/** A game hour takes a second, from midnight. */
const clock = { dayLength: 24, start: "00:00" };
const duty = (name, more = {}) => ({ steps: [act(name)], ...more });

describe("a job", () => {
  const working = (job, world = {}) => sceneOf(withAnn({ clock, jobs: { work: job }, ...world }));

  test("runs its duties round and round, skipping those with `on` or a false `when`", () => {
    const duties = [duty("a"), duty("serve", { on: "Serve" }), duty("b", { when: "time > 1" }), duty("c")];
    const play = working({ duties }, { interrupts: { kinds: { Serve: {} } } }).advance(4);
    expect(play.actionNames()).toEqual(["a", "c", "a", "b", "c"]);
  });

  test("reads a duty's `when` only as it starts", () => {
    expect(
      working({ duties: [{ when: "time < 1", steps: [act("a", 2), act("b")] }] })
        .advance(5)
        .actions(),
    ).toEqual(["a 0-2", "b 2-3"]);
  });

  test("ends a duty at a failed step, and goes on to the next", () => {
    const play = working({ duties: [{ steps: [failing("a"), act("never")] }, duty("b")] });
    expect(play.advance(1).actionNames()).toEqual(["a", "b"]);
  });

  test.each([
    [{ from: "02:00", to: "05:00" }, false, ["started 2", "ended 5", "started 26"]],
    [{ from: "22:00", to: "03:00" }, true, ["ended 3", "started 22"]],
    [
      [
        { from: "1am", to: "2am" },
        { from: "4:30am", to: "6am" },
      ],
      false,
      ["started 1", "ended 2", "started 4.5", "ended 6", "started 25", "ended 26"],
    ],
    [{ from: "09:00", to: "09:00" }, true, []],
    [undefined, true, []],
  ])("with the shift %j", (shift, isOnAtFirst, changes) => {
    const play = working({ shift });
    expect(play.agent().onShift).toBe(isOnAtFirst);
    expect(
      play
        .advance(26)
        .events("shift.")
        .map(({ type, t }) => `${type.slice(6)} ${t}`),
    ).toEqual(changes);
  });

  const shift = { from: "00:00", to: "02:00" };

  test("is cancelled by a shift change, holds and all, and then goes back to its first duty", () => {
    const job = {
      shift,
      duties: [duty("a"), { steps: [act("b", 9, { commit: true })] }, duty("c")],
      offShift: [act("rest", 99)],
    };
    expect(working(job).advance(24).actions()).toEqual(["a 0-1", "b 1-2 cancelled", "rest 2-24 cancelled", "a 24-"]);
  });

  test("has no action off shift unless it has `offShift`", () => {
    expect(
      working({ shift, duties: [duty("a")] })
        .advance(3)
        .agent(),
    ).toMatchObject({ behaviour: "work", action: null });
  });

  test("weighs 0.7 on shift and 0.3 off it", () => {
    const play = working({ shift, duties: [duty("a")] });
    expect(play.why().election.weights[0]).toEqual({ behaviour: "work", weight: 0.7 });
    expect(play.advance(3).why().election.weights[0].weight).toBe(0.3);
  });

  test("signals shiftEnded and shiftStarted, but not at spawn", () => {
    const on = { shiftStarted: [{ emit: "in" }], shiftEnded: [{ emit: "out" }] };
    expect(working({ shift, on }).advance(25).emitted()).toEqual(["out 2", "in 24"]);
  });
});

describe("a need", () => {
  const needing = (hunger, world = {}) =>
    sceneOf(withAnn({ clock, needs: { hunger: { methods: [duty("eat")], ...hunger } }, ...world }));

  test("rises by `perHour` each game hour, up to 1", () => {
    const play = needing({ level: 0.1, perHour: 0.2, methods: [] });
    expect(play.advance(2).agent().needs.hunger).toBeCloseTo(0.5);
    expect(play.advance(9).agent().needs.hunger).toBe(1);
  });

  test("starts at the agent's own level, if it has one", () => {
    expect(needing({ level: 0.1 }, { ann: { needs: { hunger: 0.15 } } }).agent().needs).toEqual({ hunger: 0.15 });
  });

  test("abstains below its threshold", () => {
    expect(needing({ perHour: 0.1 }).advance(3).actions()).toEqual(["eat 2-3"]);
  });

  test.each([
    [0.25, 1],
    [0.5, 2],
    [0.9, 3],
  ])("at level %f weighs %f on its curve", (level, weight) => {
    const play = needing({
      level,
      curve: [
        [0.4, 1],
        [0.6, 3],
      ],
    });
    expect(play.why().election.weights[0].weight).toBeCloseTo(weight);
  });

  test("takes over from a job at the end of a step, once it outweighs it", () => {
    const play = needing({ level: 0.5, perHour: 0.1 }, { jobs: { work: jobOf(act("sweep", 3)) } }).advance(4);
    expect(play.actions()).toEqual(["sweep 0-3", "eat 3-4", "sweep 4-"]);
  });

  test("is lowered by its method's `satisfies`", () => {
    const play = needing({ level: 0.9, methods: [duty("snack", { satisfies: 0.4 })] });
    expect(play.advance(1).agent().needs.hunger).toBeCloseTo(0.5);
    expect(play.advance(5).actions()).toEqual(["snack 0-1", "snack 1-2"]);
  });

  test("runs the first method whose `when` holds, and the next if that fails", () => {
    const methods = [duty("feast", { when: false }), { steps: [failing("cook")] }, duty("beg")];
    expect(needing({ level: 1, methods }).advance(5).actions()).toEqual(["cook 0-1", "beg 1-2"]);
  });

  test("abstains with no method to run", () => {
    expect(
      needing({ level: 1, methods: [duty("feast", { when: "time >= 3" })] })
        .advance(3)
        .control(),
    ).toEqual(["hunger 3"]);
  });

  test("abstains for `retry` when every method has failed", () => {
    expect(
      needing({ level: 1, methods: [{ steps: [failing("cook")] }] })
        .advance(7)
        .actions(),
    ).toEqual(["cook 0-1", "cook 6-7"]);
  });

  test("may call an election with `electWhen`", () => {
    const play = needing(
      { perHour: 0.1, electWhen: "needs.hunger >= 0.75" },
      { jobs: { work: jobOf(act("sweep", 99)) } },
    );
    expect(play.advance(8).control()).toEqual(["work 0", "hunger 7.5"]);
  });
});

describe("a pause", () => {
  test("stops a walk where it is, and lets it go on from there", () => {
    const play = running({ goTo: [4, 0] })
      .advance(1)
      .pause()
      .advance(10);
    expect(play.agent()).toMatchObject({ at: [1, 0], paused: true });
    expect(play.pause(false).advance(5).actions()).toEqual(["goTo 0-14"]);
  });

  test("stops timeouts and cooldowns too", () => {
    const play = running({ forever: act("a", 9, { timeout: 2, cooldown: 2 }) });
    play.advance(1).pause().advance(10).pause(false).advance(2).pause().advance(10).pause(false).advance(1);
    expect(play.actions()).toEqual(["a 0-12 cancelled", "a 24-"]);
  });

  test("leaves a sitter seated", () => {
    const play = running({ sit: "stool", for: 5 }, { entities: [{ id: "stool", at: [0, 0], seat: {} }] });
    expect(play.advance(1).pause().advance(20).agent().action.posture).toBe("seated");
  });

  test("lets needs rise and handlers run", () => {
    const on = { paused: [{ emit: "hush" }], ping: [{ emit: "pong" }], resumed: [{ emit: "back" }] };
    const play = running(act("a", 9), { clock, needs: { hunger: { perHour: 0.1 } }, archetype: { on } });
    play.pause().advance(1).signal("ping").advance(1);
    expect(play.agent().needs.hunger).toBeCloseTo(0.2);
    expect(play.pause(false).advance(1).emitted()).toEqual(["hush 0.1", "pong 1.1", "back 2.1"]);
  });

  test("with a `ttl` faces the speaker and runs out by itself", () => {
    const play = running({ goTo: [4, 0] })
      .advance(1)
      .send("pause", { agent: "ann", body: { by: "pat", face: [1, 5], ttl: 3 } });
    expect(play.agent()).toMatchObject({ facing: 90, pausedBy: "pat" });
    expect(play.advance(9).events("agent.resumed")).toMatchObject([{ t: 4 }]);
    expect([play.result, play.agent().facing]).toEqual(["success 7", 0]);
  });

  test("is refused while another holds it, and renewed by its holder", () => {
    const by = (name) => ({ agent: "ann", body: { by: name, ttl: 2 } });
    const play = running(act("a")).send("pause", by("pat")).advance(1);
    expect(play.refusal("pause", by("sam")).kind).toBe("conflict");
    expect(play.send("pause", by("pat")).advance(9).events("agent.resumed")).toMatchObject([{ t: 3 }]);
  });
});
