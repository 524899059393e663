import { describe, expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { act, jobOf, refusalOf, sceneOf, withAnn } from "./scene-of.ts";

const FACTS = {
  theft: { opinion: -40, lasts: 100 },
  gift: { opinion: 10, lasts: 400, retold: 0.1 },
  oath: { opinion: 5 },
};
const SIGHT = { sight: { range: 5, angle: 180 } };

/** Ann looks east along a row, with a wall between her and Bo. Cy is far off. */
const village = (more = {}) =>
  withAnn({
    facts: FACTS,
    map: { rows: [".....#.........."] },
    archetype: { senses: SIGHT, on: { chat: [{ tell: "signal.to" }], ...more.on } },
    ann: { at: [1.5, 0.5] },
    agents: [
      { id: "bo", archetype: "person", at: [6.5, 0.5], facing: 180 },
      { id: "cy", archetype: "person", at: [15.5, 0.5], facing: 180 },
    ],
    ...more.world,
  });

const steal = (scene, body = { to: "ann" }) => scene.answer("fact", { body: { kind: "theft", about: "pat", ...body } });
const chat = (scene, from, to) => scene.signal("chat", { to }, from).advance(0.1);
const known = (scene, id) => scene.why(id).facts.map(({ kind, strength, from }) => [kind, +strength.toFixed(2), from]);

describe("witnesses", () => {
  test("see within their range and cone, and not through walls", () => {
    const scene = sceneOf(village());
    const witnesses = (x) => steal(scene, { at: [x, 0.5] }).learned;
    expect([3.5, 0.5, 10.5, 5.5 + 3].map(witnesses)).toEqual([["ann"], [], ["cy"], []]);
  });

  test("are on the map where it happens", () => {
    const maps = { street: { rows: ["......"] }, store: { rows: ["......"] } };
    const agents = [{ id: "bo", archetype: "person", map: "store", at: [0.5, 0.5] }];
    const archetype = { senses: SIGHT, on: { shout: [{ fact: "oath", at: [2.5, 0.5] }] } };
    const scene = sceneOf(withAnn({ facts: FACTS, maps, archetype, ann: { at: [0.5, 0.5] }, agents }));
    const places = [{ at: [2.5, 0.5] }, { at: [2.5, 0.5], map: "store" }, { at: "bo" }];
    expect(places.map((place) => steal(scene, place).learned)).toEqual([["ann"], ["bo"], ["bo"]]);
    scene.signal("shout", {}, "bo").advance(0.1);
    expect(scene.events("fact.learned").filter(({ kind }) => kind === "oath")).toMatchObject([{ agent: "bo" }]);
  });

  test("are joined by those in `to`, and each gets the event and the signal", () => {
    const scene = sceneOf(village({ on: { learned: [{ emit: "heard", data: { all: "signal" } }] } }));
    expect(steal(scene, { at: [3.5, 0.5], to: ["cy", "ann"], data: { loot: 3 } }).learned).toEqual(["ann", "cy"]);
    const learned = { kind: "theft", about: "pat", from: null };
    expect(scene.events("fact.learned", "cy")).toMatchObject([learned]);
    expect(scene.advance(0.1).events("emitted", "cy")[0].data.all).toEqual({
      ...learned,
      at: [3.5, 0.5],
      data: { loot: 3 },
    });
  });

  test("a node's fact happens where its agent stands, unless it says otherwise", () => {
    const on = { here: [{ fact: "gift", about: "'pat'" }], aside: [{ fact: "oath", to: ["bo", "'nobody'"] }] };
    const scene = sceneOf(village({ on })).signal("here").signal("aside").advance(0.1);
    expect(["ann", "bo"].map((id) => known(scene, id))).toEqual([[["gift", 1, null]], [["oath", 1, null]]]);
  });

  test("include nobody who is asleep, and a rule can make the fact", () => {
    const world = {
      rules: [
        {
          at: "08:01",
          do: [
            { fact: "theft", at: [10.5, 0.5] },
            { fact: "theft", at: [3.5, 0.5] },
          ],
        },
      ],
      schedules: { nap: [{ from: "00:00", to: "23:00", play: "sleep", asleep: true }] },
    };
    const scene = sceneOf({
      ...village({ world }),
      agents: village().agents.with(0, { ...village().agents[0], schedule: "nap" }),
    });
    expect(
      scene
        .advance(2)
        .events("fact.learned")
        .map(({ agent }) => agent),
    ).toEqual(["cy"]);
  });

  test("a bad command is refused with its place", () => {
    const scene = sceneOf(village());
    const bodies = [{ kind: "theif" }, { to: ["ann", "di"] }, { at: "nowhere" }, { data: { note: "x".repeat(2000) } }];
    const places = bodies.map((body) => scene.refusal("fact", { body: { kind: "theft", ...body } }).errors[0].path);
    expect(places).toEqual(["kind", "to[1]", "at", "data"]);
  });
});

describe("telling", () => {
  test("halves trust at each step, an echo adds nothing, and a better source replaces a worse", () => {
    const scene = sceneOf(village());
    steal(scene);
    for (const [from, to] of [
      ["ann", "bo"],
      ["bo", "cy"],
      ["cy", "bo"],
      ["bo", "ann"],
    ])
      chat(scene, from, to);
    expect(["ann", "bo", "cy"].flatMap((id) => known(scene, id))).toEqual([
      ["theft", 1, null],
      ["theft", 0.5, "ann"],
      ["theft", 0.25, "bo"],
    ]);
    expect(known(chat(scene, "ann", ["bo", "cy"]), "cy")).toEqual([["theft", 0.5, "ann"]]);
    expect(scene.events("fact.learned")).toHaveLength(3);
    expect(scene.scene.facts()).toMatchObject([
      { kind: "theft", t: 0, knownBy: [{ agent: "ann" }, { from: "ann" }, { from: "ann" }] },
    ]);
  });

  test("stops under a trust of 0.05, and once the fact has faded", () => {
    const scene = sceneOf(village());
    steal(scene);
    steal(scene, { kind: "gift", to: "ann" });
    chat(chat(scene.advance(100), "ann", "bo"), "bo", "cy");
    expect(scene.events("fact.learned").slice(2)).toMatchObject([{ agent: "bo", kind: "gift" }]);
  });

  test("an agent holds 64 facts, and drops the weakest", () => {
    const scene = Scene.create(loadWorld(village()));
    const raise = (about, to) => scene.advance(0.1).apply({ type: "fact", body: { kind: "gift", about, to } });
    for (let n = 0; n < 70; n++) raise(`p${n}`, "ann");
    raise("hearsay", "bo");
    scene.apply({ type: "signal", agent: "bo", body: { name: "chat", data: { to: "ann" } } });
    const subjects = scene
      .advance(0.1)
      .why("ann")
      .facts.map(({ about }) => about);
    expect([subjects.length, subjects[0], subjects.at(-1)]).toEqual([64, "p69", "p6"]);
    expect(Object.keys(scene.save().facts)).toHaveLength(65);
  });

  test("a faded fact leaves the scene when those who knew it learn something new", () => {
    const scene = sceneOf(village());
    steal(scene);
    steal(scene.until(101), { about: "sam", to: "ann" });
    expect(Object.values(scene.scene.save().facts)).toMatchObject([{ about: "sam" }]);
  });

  test("`forget` withdraws the facts of a kind about someone from everyone", () => {
    const scene = sceneOf(village({ on: { arrest: [{ forget: "theft", about: "subjectOf('theft')" }] } }));
    for (const about of ["pat", "pat", "sam"]) steal(scene, { about, to: ["ann", "bo"] });
    steal(scene, { kind: "gift", to: "bo" });
    const left = () => scene.scene.facts().map(({ kind, about }) => `${kind} ${about}`);
    scene.signal("arrest").advance(0.1);
    expect(left()).toEqual(["gift pat", "theft sam"]);
    scene.send("forget", { body: { kind: "theft" } }).send("forgetPlayer", { player: "pat" });
    expect(left()).toEqual([]);
  });
});

describe("a guard that reads a fact", () => {
  const guarded = (when) =>
    village({ world: { jobs: { watch: jobOf({ select: [act("glare", 1e6, { when }), act("stand", 1e6)] }) } } });

  test.each([
    ["opinion('pat') < -10", 75],
    ["-10 >= opinion('pat')", 75.1],
    ["knows('theft', 'pat') > 0.5", 50],
    ["knows('theft')", 100],
    ["!(!knows('theft') || !onShift)", 100],
    ["subjectOf('theft') == 'pat'", 100],
    ["some(['pat'], knows('theft', it))", 100],
  ])("`%s` sleeps until it stops holding at %d s", (when, until) => {
    const scene = sceneOf(guarded(when));
    steal(scene);
    expect(scene.advance(1).scene.nextDueTick()).toBeGreaterThan(until * 10 - 5);
    expect(scene.advance(200).actions()).toEqual([
      "stand 0-0.1 cancelled",
      `glare 0.1-${until} cancelled`,
      `stand ${until}-`,
    ]);
  });

  test("an opinion that turns as one of its facts fades is followed", () => {
    const scene = sceneOf(guarded("opinion('pat') > 7"));
    steal(scene);
    steal(scene, { kind: "gift", to: "ann" });
    expect(scene.advance(500).actions()[1]).toBe("glare 98.7-120 cancelled");
  });

  test("an old fact that was witnessed gives way to newer hearsay", () => {
    const scene = sceneOf(guarded("subjectOf('theft') == 'sam'"));
    steal(scene);
    steal(scene.advance(20), { about: "sam", to: "bo" });
    expect(chat(scene, "bo", "ann").advance(200).actions()[1]).toMatch(/^glare 80(\.1)?-120 /);
  });
});

describe("facts outlast", () => {
  function rumour() {
    const scene = sceneOf(village());
    steal(scene);
    return chat(scene, "ann", "bo").until(50);
  }

  test("a save", () => {
    const loaded = sceneOf(village()).send("loadSave", { body: rumour().scene.save() });
    expect(known(loaded, "bo")).toEqual([["theft", 0.25, "ann"]]);
    steal(loaded, { about: "sam", to: "bo" });
    expect(loaded.scene.facts().map(({ about }) => about)).toEqual(["sam", "pat"]);
    const broken = { ...loaded.scene.save(), facts: {} };
    expect(loaded.refusal("loadSave", { body: broken }).errors[0].path).toBe("agents[0].beliefs[0].fact");
  });

  test("a live update, which needs force to drop their kind", () => {
    const scene = rumour().send("updateWorld", { body: village({ world: { clock: { tick: 0.5 } } }) });
    expect(known(scene, "bo")).toEqual([["theft", 0.25, "ann"]]);
    expect(scene.refusal("updateWorld", { body: village({ world: { facts: {} } }) }).errors[0].path).toBe(
      "facts.theft",
    );
  });

  test("a new name for their kind, in an update and in an older save, unless the name is null", () => {
    const renaming = (theft) => village({ world: { facts: { robbery: FACTS.theft }, renamed: { kinds: { theft } } } });
    const afterBoth = (body) =>
      [rumour().send("updateWorld", { body }), sceneOf(body).send("loadSave", { body: rumour().scene.save() })].map(
        (scene) => known(scene.advance(0.1), "bo"),
      );
    expect(afterBoth(renaming("robbery"))).toEqual([[["robbery", 0.25, "ann"]], [["robbery", 0.25, "ann"]]]);
    expect(afterBoth(renaming(null))).toEqual([[], []]);
  });

  test("a journey, even through a world that lacks their kind", () => {
    const leave = (scene) => scene.answer("travel", { agent: "bo", body: { to: "on" } }).traveller;
    const arrive = (traveller, world = {}) =>
      sceneOf({ ...village({ world }), agents: [] }).send("arrive", { body: { traveller } });
    const between = arrive(leave(rumour()), { facts: {} }).advance(10);
    expect(known(arrive(leave(between)), "bo")).toEqual([["theft", 0.2, "ann"]]);
  });
});

test("an unknown kind or a bad duration is refused at load, with its place", () => {
  const on = { a: [{ fact: "thetf" }, { forget: "x" }, { check: "knows('y') || subjectOf('theft')" }] };
  const { errors } = refusalOf(() => loadWorld(village({ on })));
  expect(errors.map(({ path }) => path.replace("archetypes.person.on.a", ""))).toEqual([
    "[0].fact",
    "[1].forget",
    "[2].check",
  ]);
  expect(errors[0].message).toContain('did you mean "theft"');
  const lasting = (lasts) => loadWorld(village({ world: { facts: { theft: { lasts } } } }));
  expect(lasting("days(2)").factKinds.get("theft").lasts).toBe(28_800);
  expect(refusalOf(() => lasting("10 days")).errors[0].path).toBe("facts.theft.lasts");
});
