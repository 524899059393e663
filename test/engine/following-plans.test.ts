import { describe, expect, test } from "vitest";
import { eat, firstPlan, gives, hungry, planEndings, sates } from "./drives.ts";
import { act, jobOf } from "./scene-of.ts";

const bush = (id, x, berries = 1) => ({ id, at: [x, 0], tags: ["bush"], blackboard: { berries } });
const graze = (target = {}, more = {}) => ({ target: { tag: "bush", ...target }, changes: [sates()], ...more });
const targetOf = (play, agent = "ann") => play.why(agent).plans[0].tree.target;

describe("a target", () => {
  const entities = [bush("far", 9, 8), bush("near", 3, 0), bush("middle", 6, 4)];
  const chosen = (target) => targetOf(hungry({ graze: graze(target) }, { entities }));
  const fullness = { score: "target.berries / 10" };

  test.each([
    ["is the nearest, with no factors", {}, "near"],
    ["passes `where`", { where: "target.berries > 0" }, "middle"],
    ["scores best", { factors: [fullness] }, "far"],
    [
      "scores best by the weighted mean",
      { factors: [fullness, { score: "1 - distance(target) / 10", weight: 9 }] },
      "near",
    ],
    [
      "is scored on a curve",
      {
        factors: [
          {
            score: "target.berries",
            curve: [
              [0, 0],
              [4, 1],
              [8, 0],
            ],
          },
        ],
      },
      "middle",
    ],
    ["is not vetoed", { factors: [fullness, { score: "target == far ? -1 : 1", weight: 0.01 }] }, "middle"],
    ["is the nearest of equals", { factors: [{ score: "min(target.berries, 1)" }] }, "middle"],
  ])("%s", (_, target, id) => {
    expect(chosen(target)).toBe(id);
  });

  test("may have any of several tags", () => {
    const play = hungry(
      { graze: graze({ tag: ["bush", "vine"] }) },
      { entities: [...entities, { id: "grapes", at: [1, 0], tags: ["vine"] }] },
    );
    expect(targetOf(play)).toBe("grapes");
  });

  test.each([
    [true, "middle"],
    [false, "near"],
  ])("with `claim: %s` leaves the next agent the %s one", (claim, id) => {
    expect(
      targetOf(hungry({ graze: graze({ claim }) }, { entities, agents: [{ id: "bo", archetype: "person" }] }), "bo"),
    ).toBe(id);
  });

  test("is free again when the claimant goes", () => {
    const play = hungry(
      { graze: graze({ claim: true }) },
      { entities: [bush("only", 5)], agents: [{ id: "bo", archetype: "person" }] },
    );
    expect(firstPlan(play.advance(1).send("removeAgent", { agent: "ann" }).advance(1), "bo").t).toBe(1.1);
  });

  test("may be made ready by another mapping, through `requires`", () => {
    const water = { target: { tag: "bush" }, changes: [gives("target.berries")] };
    const play = hungry(
      { water, graze: graze({}, { requires: ["target.berries > 0"] }) },
      { entities: [bush("dry", 0, 0)] },
    );
    expect(firstPlan(play).steps).toEqual(["water", "graze"]);
  });

  test("is not reached through a wall", () => {
    const world = {
      map: { rows: [".#.", "..."] },
      ann: { at: [0.5, 0.5] },
      entities: [{ ...bush("only", 0), at: [2.5, 0.5] }],
    };
    expect(
      hungry({ graze: graze({ reach: 2 }) }, world)
        .advance(5)
        .actionNames(),
    ).toEqual(["goTo", "graze"]);
  });

  test("is walked to, as far as `reach`, by a walk that is no step of the plan", () => {
    const play = hungry({ graze: graze({ reach: 2 }) }, { entities: [bush("only", 5)] }).advance(5);
    expect([firstPlan(play).steps, play.actions(), play.agent().at]).toEqual([
      ["graze"],
      ["goTo 0-3", "graze 3-4"],
      [3, 0],
    ]);
  });
});

test("`item` picks among carried things", () => {
  const entities = [1, 3, 9].map((size) => ({ id: `pie${size}`, at: [0, 0], tags: ["pie"], blackboard: { size } }));
  const dine = {
    item: { tag: "pie", factors: [{ score: "item.size / 10" }] },
    do: { despawn: "item" },
    changes: [sates()],
  };
  const jobs = { work: jobOf([{ pickUp: "pie1" }, { pickUp: "pie3" }, { wait: 1 }], { wait: 99 }) };
  expect(
    hungry({ dine }, { entities, jobs })
      .advance(2)
      .scene.entities()
      .map(({ id }) => id),
  ).toEqual(["pie1", "pie9"]);
});

test.each([
  [{ min: 2, max: 6, factors: [{ score: 0.25 }] }, 3],
  [{ choices: [1, 2, 4], factors: [{ score: 1 }] }, 4],
  [{ value: "coins + 5" }, 5],
])("the selector %j gives %i to `do` and to changes", (size, value) => {
  const play = hungry({
    dine: { selectors: { size }, do: act("dine", "size"), changes: [gives("food", "size"), sates()] },
  }).advance(9);
  expect([play.actions(), play.keys().food]).toEqual([[`dine 0-${value}`], value]);
});

test("a mapping takes `do` and `walk` from its type unless it has its own", () => {
  const world = {
    entities: [bush("only", 5)],
    actionTypes: { hurried: { do: act("gobble"), walk: { speed: 4, play: "run" } } },
  };
  const play = hungry({ graze: graze({}, { type: "hurried", do: undefined }) }, world).advance(3);
  expect([play.actions(), firstPlan(play).cost]).toEqual([["run 0-1", "gobble 1-2"], 2]);
  expect(
    hungry({ graze: graze({}, { type: "hurried" }) }, world)
      .advance(3)
      .actionNames(),
  ).toEqual(["run", "graze"]);
});

describe("a running plan", () => {
  const hunt = { do: act("hunt", 3), changes: [gives("food")] };

  test("is interrupted when a mapping's conditions no longer hold, and another is made at once", () => {
    const play = hungry({ hunt, eat }).advance(1).set({ food: -1 }).advance(7);
    expect([planEndings(play), play.actions()]).toEqual([
      ["interrupted 3", "finished 7"],
      ["hunt 0-3", "hunt 3-6", "eat 6-7"],
    ]);
  });

  test("is interrupted when its target goes, and the next has another", () => {
    const play = hungry({ graze: graze() }, { entities: [bush("near", 5), bush("far", 9)] })
      .advance(1)
      .remove("near")
      .advance(6);
    expect([planEndings(play), targetOf(play)]).toEqual([["interrupted 1.1"], "far"]);
  });

  test("is never resumed after an interrupt: the agent plans again", () => {
    const world = {
      interrupts: { kinds: { Boo: { tier: "urgent", weight: 2 } } },
      reactions: [{ on: "Boo", steps: [act("jump")] }],
    };
    const play = hungry({ hunt, eat }, world).advance(1);
    play.offer("Boo");
    play.advance(0.5).set({ food: 1 }).advance(3);
    expect([planEndings(play), play.actionNames()]).toEqual([
      ["interrupted 1.1", "finished 3.1"],
      ["hunt", "jump", "eat"],
    ]);
  });

  test("with `replan` switches when a better plan has appeared, and not before", () => {
    const play = hungry({ hunt: { ...hunt, do: act("hunt", 30), cost: 30, replan: 2 }, eat });
    expect(play.advance(5).set({ food: 1 }).advance(3).actions()).toEqual(["hunt 0-6 cancelled", "eat 6-7"]);
  });
});

describe("a change", () => {
  const entities = [{ ...bush("only", 6), radius: 3, gathering: {} }];

  /** The times at which it fires, in a mapping that walks until 6 s and then performs until 10 s. */
  function firings(change, { during = () => {}, ...mapping } = {}) {
    const dine = graze(
      { reach: 0 },
      { do: act("dine", 4), changes: [{ ...gives("coins"), ...change }, sates()], ...mapping },
    );
    const play = hungry({ dine }, { entities });
    const times = [];
    for (let tick = 1; tick <= 110; tick++) {
      if (play.advance(0.1).keys().coins > times.length) times.push(play.scene.t);
      if (tick === 70) during(play);
    }
    return times;
  }

  test.each([
    [{}, [10]],
    [{ timing: "beforeStart" }, [6]],
    [{ timing: "repeating", every: 1.5 }, [7.5, 9]],
    [{ timing: "afterMinutes", minutes: 2 }, [8]],
    [{ timing: "afterMinutes", minutes: 5 }, []],
    [{ timing: "triggerEnter" }, [3]],
    [{ timing: "collisionEnter" }, [5.5]],
    [{ timing: "interrupt" }, []],
    [{ timing: "invoke" }, []],
    [{ when: "food > 0" }, []],
  ])("with %j fires at %j", (change, times) => {
    expect(firings(change)).toEqual(times);
  });

  test("at `invoke` fires when `do` reaches that node", () => {
    expect(firings({ timing: "invoke" }, { do: [act("a", 1), { invoke: true }, act("b", 3)] })).toEqual([7]);
  });

  test("at `invoke` fires when an order asks", () => {
    const during = (play) => play.send("report", { order: play.scene.orders()[0].id, body: { invoke: true } });
    expect(firings({ timing: "invoke" }, { do: { order: "dine" }, during })).toEqual([7.1]);
  });

  test.each([
    ["animationEvent", [7.1]],
    ["triggerEnter", [3, 7.1]],
    ["collisionEnter", [5.5, 7.1]],
  ])("at `%s` fires on the game's signal", (timing, times) => {
    expect(firings({ timing }, { during: (play) => play.signal(timing) })).toEqual(times);
  });

  test("at `interrupt` fires when the mapping is cut short, and one at `finish` does not", () => {
    const during = (play) => play.remove("only");
    expect([firings({ timing: "interrupt" }, { during }), firings({}, { during })]).toEqual([[7.1], []]);
  });

  test("at `quitAgentEvent` fires on leaving a gathering", () => {
    expect(firings({ timing: "quitAgentEvent" }, { do: [{ join: "target", for: 2 }, act("wave", 2)] })).toEqual([8]);
  });

  test("that repeats counts for its `estimate` in planning, or else for one firing", () => {
    const stepsWith = (more) =>
      firstPlan(
        hungry({
          fish: { changes: [{ ...gives("food"), timing: "repeating", every: 1, ...more }] },
          eat: { ...eat, requires: ["food >= 2"] },
        }),
      ).steps;
    expect([stepsWith({}), stepsWith({ estimate: 2 })]).toEqual([
      ["fish", "fish", "eat"],
      ["fish", "eat"],
    ]);
  });

  test("with `stop` interrupts the plan when it is skipped", () => {
    const pay = { ...gives("coins", -1), timing: "repeating", every: 1, when: "coins > 0", stop: true };
    const play = hungry(
      { dine: { do: act("dine", 9), changes: [pay, sates()] } },
      { blackboard: { coins: 2 } },
    ).advance(4);
    expect([planEndings(play), play.actions(), play.agent().needs.hunger]).toEqual([
      ["interrupted 3"],
      ["dine 0-3 cancelled"],
      1,
    ]);
  });

  test("writes own, shared and target keys, by `add` or `set`", () => {
    const changes = [
      { key: "food", set: "'pie'" },
      gives("shared.meals", 2),
      { key: "target.enabled", set: false },
      sates(),
    ];
    const play = hungry(
      { dine: graze({}, { changes }) },
      { entities: [bush("only", 0)], shared: { meals: 0 } },
    ).advance(1);
    expect([play.keys().food, play.scene.summary().shared.meals, play.entity("only").enabled]).toEqual([
      "pie",
      2,
      false,
    ]);
  });
});

test("a plan whose target is taken away is followed by another at once", () => {
  const play = hungry({ graze: graze() }, { entities: [bush("near", 5), bush("far", -9)] });
  play.advance(1).remove("near").advance(1);
  expect(play.events("plan.").map(({ type, t }) => `${type} ${t}`)).toEqual([
    "plan.started 0",
    "plan.ended 1.1",
    "plan.started 1.1",
  ]);
  expect(targetOf(play)).toBe("far");
});

test("with no other target, a mapping may call its item `target`", () => {
  const pie = (id, slices) => ({ id, at: [0, 0], tags: ["pie"], blackboard: { slices } });
  const mappings = {
    grab: { target: { tag: "pie", where: "target.slices > 0" }, do: { pickUp: "target" } },
    bite: { item: { tag: "pie", where: "target.slices > 0" }, changes: [gives("target.slices", -1), sates()] },
  };
  const play = hungry(mappings, { entities: [pie("crumbs", 0), pie("whole", 4)] }).advance(2);
  expect([firstPlan(play).steps, play.entity("whole").blackboard]).toEqual([["grab", "bite"], { slices: 3 }]);
});

test("a drive rests for `retry` after a plan whose `do` failed", () => {
  const play = hungry({ fish: { do: [act("fish"), { check: false }], changes: [sates()] } }).advance(6.5);
  expect(play.actions()).toEqual(["fish 0-1", "fish 6-"]);
});
