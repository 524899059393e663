import { expect, test } from "vitest";
import { act, running, sceneOf, withAnn } from "./scene-of.ts";

const report = (signal) => [
  signal,
  [{ emit: signal, data: { id: "signal.id", sense: "signal.sense", at: "signal.at" } }],
];
const archetype = {
  hostile: ["wolves"],
  senses: { sight: { range: 5, angle: 90, memory: 3 }, hearing: { range: 4, memory: 2 } },
  on: {
    ...Object.fromEntries(["noticed", "lost", "forgot"].map(report)),
    ask: [{ set: { knows: "[sees(filter), hears(filter), remembers(filter), seen(filter), lastKnown(filter)]" } }],
  },
};
const watching = (world = {}) =>
  sceneOf(withAnn({ blackboard: { filter: "hostile", knows: null }, archetype, ...world }));
const wolf = (at) => ({ player: true, faction: "wolves", tags: ["furry"], at });

function knowledgeOf(play) {
  const [sees, hears, remembers, seen, lastKnown] = play.signal("ask").advance(0.1).keys().knows;
  return { sees, hears, remembers, seen, lastKnown };
}

test.each([
  [[5, 0], true],
  [[5.1, 0], false],
  [[2, 2], true],
  [[2, -2.1], false],
  [[-1, 0], false],
])("with a range of 5 and a cone of 90 degrees, seeing %j is %s", (at, sees) => {
  expect(knowledgeOf(watching().put("wolf", wolf(at)).advance(0.2)).sees).toBe(sees);
});

test("a closed door blocks sight", () => {
  const world = {
    map: { rows: ["....."] },
    ann: { at: [0.5, 0.5] },
    entities: [{ id: "door", at: [2.5, 0.5], blocks: true }],
  };
  const play = watching(world)
    .put("wolf", wolf([4.5, 0.5]))
    .advance(1)
    .patch("door", { enabled: false });
  expect(play.advance(1).emitted()).toEqual(["noticed 1.2"]);
});

test("agents and players are perceived, and things are not", () => {
  const play = watching({
    entities: [{ id: "rock", at: [1, 0] }],
    agents: [{ id: "bo", archetype: "person", at: [2, 0] }],
  });
  expect(
    play
      .advance(1)
      .events("emitted", "ann")
      .map(({ data }) => data.id),
  ).toEqual(["bo"]);
});

test("a percept is active, then remembered where it last was, then forgotten", () => {
  const play = watching()
    .put("wolf", wolf([3, 0]))
    .advance(0.9);
  expect(knowledgeOf(play)).toEqual({ sees: true, hears: false, remembers: false, seen: "wolf", lastKnown: [3, 0] });
  play.patch("wolf", { at: [30, 0] }).advance(1);
  expect(knowledgeOf(play)).toEqual({ sees: false, hears: false, remembers: true, seen: null, lastKnown: [3, 0] });
  expect(knowledgeOf(play.advance(3))).toMatchObject({ remembers: false, lastKnown: null });
  expect(play.emitted()).toEqual(["noticed 0.2", "lost 1.2", "forgot 4.2"]);
  expect(play.events("emitted")[1].data).toEqual({ id: "wolf", sense: "sight", at: [3, 0] });
});

test.each([
  ["hostile", true],
  ["furry", true],
  ["wolf", true],
  ["scaly", false],
  [null, false],
])("the filter %j matches a wolf: %s", (filter, sees) => {
  expect(
    knowledgeOf(
      watching()
        .put("wolf", wolf([3, 0]))
        .set({ filter })
        .advance(1),
    ).sees,
  ).toBe(sees);
});

test("`seen` gives the nearest, apart from those to ignore", () => {
  const entities = [
    { id: "far", ...wolf([4, 0]) },
    { id: "near", ...wolf([2, 0]) },
  ];
  const play = running(
    { emit: "saw", data: { ids: "[seen('hostile'), seen('hostile', [near]), seen('hostile', 'hearing')]" } },
    { archetype: { ...archetype, on: {} }, entities },
  );
  expect(play.events("emitted")[0].data.ids).toEqual(["near", "far", null]);
});

test.each([
  [1, false],
  [2, true],
])("a noise 8 away at loudness %i is heard, from behind too: %s", (loudness, hears) => {
  const play = watching()
    .put("wolf", wolf([-8, 0]))
    .send("noise", { body: { at: "wolf", loudness, source: "wolf" } });
  expect(knowledgeOf(play.advance(0.1)).hears).toBe(hears);
  expect(knowledgeOf(play.advance(1))).toMatchObject({ hears: false, remembers: hears });
});

test("a guard notices one who walks into view", () => {
  const play = running(
    { select: [act("growl", 9, { when: "sees('pup')" }), { idle: 99 }] },
    {
      archetype: { ...archetype, on: {}, behaviours: [] },
      behaviours: { trot: { priority: 1, steps: [{ goTo: [0, 0] }] } },
      archetypes: { dog: { behaviours: ["trot"], speed: 1 } },
      agents: [{ id: "pup", archetype: "dog", at: [9.1, 0] }],
    },
  );
  expect(play.advance(5).actions().at(-1)).toBe("growl 4.2-");
});

test("a `noise` node is heard by others, as its maker's", () => {
  const world = {
    blackboard: { filter: null, knows: null },
    archetype,
    agents: [{ id: "bo", archetype: "person", at: [7, 0] }],
  };
  const play = running([{ wait: "self == ann ? 1 : 99" }, { noise: 2 }], world).advance(1.2);
  expect(play.emitted()).toEqual([]);
  expect(play.events("emitted", "bo")).toMatchObject([
    { t: 1.2, name: "noticed", data: { id: "ann", sense: "hearing", at: [0, 0] } },
  ]);
});

test("one who leaves the scene is out of sight at once, so a tree goes on to the next", () => {
  const slay = { when: "sees('hostile')", sequence: [act("strike"), { despawn: "seen('hostile')" }] };
  const world = {
    archetype: { ...archetype, on: {} },
    entities: [1, 2].map((x) => ({ id: `wolf${x}`, ...wolf([x, 0]) })),
  };
  const play = running({ forever: { select: [slay, act("rest", 99)] } }, world).advance(3);
  expect([play.actions(), play.events("error")]).toEqual([["strike 0-1", "strike 1-2", "rest 2-"], []]);
});

test("lines of sight count as work", () => {
  const workOf = (senses) => {
    const world = { map: { rows: [".".repeat(900)] }, entities: [{ id: "far", player: true, at: [800.5, 0.5] }] };
    return sceneOf(withAnn({ ...world, ann: { at: [0.5, 0.5] }, archetype: { senses } })).scene.steps;
  };
  expect(workOf({ sight: { range: 850 } }) - workOf({ sight: { range: 750 } })).toBeGreaterThan(20);
});

test.each([
  ["far off, with an archetype that sees far", (i) => [50 + (i % 20) * 5, 50 + Math.floor(i / 20) * 5]],
  ["just out of range", () => [7.9, 7.9]],
  ["within range", () => [5, 5]],
])("a crowd %s does not hide a neighbour", (_, placeOf) => {
  const crowd = Array.from({ length: 300 }, (_, i) => ({ id: `c${i}`, archetype: "folk", at: placeOf(i) }));
  const play = sceneOf(
    withAnn({
      archetype: {
        hostile: ["bandits"],
        senses: { sight: { range: 8, angle: 360 } },
        on: { noticed: [{ emit: "halt", when: "signal.id == 'bandit'" }] },
      },
      archetypes: { folk: {}, bandit: { faction: "bandits" }, owl: { senses: { sight: { range: 200 } } } },
      agents: [...crowd, { id: "bandit", archetype: "bandit", at: [1, 0] }],
    }),
  );
  expect(play.advance(0.3).emitted()).toEqual(["halt 0"]);
});

test.each([
  ["has been waiting for it", { race: [{ wait: 9 }, { when: "!received('noticed')", wait: 9 }] }, "0.4"],
  ["only looks on that tick", [{ wait: 0.4 }, { check: "received('noticed')" }], "0.4"],
  ["looks a tick too late", [{ wait: 0.5 }, { check: "!received('noticed')" }], "0.5"],
])("with no handler for `noticed`, an agent that %s is told the truth by received()", (_, first, t) => {
  const steps = [{ fallback: [first, { check: "received('noticed')" }] }, { emit: "told" }, { idle: 99 }];
  const world = { archetype: { senses: archetype.senses, job: "watch" }, jobs: { watch: { duties: [{ steps }] } } };
  const play = sceneOf(withAnn(world))
    .advance(0.3)
    .put("wolf", wolf([2, 0]));
  expect(play.advance(2).emitted()).toEqual([`told ${t}`]);
});
