import { describe, expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { loadWorld } from "../../src/world/load.ts";
import { act, refusalOf, running, sceneOf, withAnn, worldRunning } from "./scene-of.ts";

const strip = (width) => ({ rows: [".".repeat(width)] });
const at = (x) => [x + 0.5, 0.5];

/** A street of ten tiles, whose door at 6 leads to the mat of a store of five. Ann starts at 0 in the street. */
const town = ({ portal = {}, entities = [], ...world } = {}) => ({
  shared: { open: true },
  maps: { street: strip(10), store: strip(5), attic: strip(3) },
  ann: { at: at(0) },
  entities: [
    { id: "door", at: at(6), portal: { to: "mat", when: "shared.open", ...portal } },
    { id: "mat", map: "store", at: at(0) },
    { id: "till", map: "store", at: at(4), tags: ["counter"] },
    { id: "well", at: at(0) },
    { id: "trunk", map: "attic", at: at(1) },
    ...entities,
  ],
  ...world,
});
const where = (play, id = "ann") => [play.agent(id).map, play.agent(id).at];
const crossings = (play) => play.events("portal.crossed").map(({ portal, map, t }) => `${portal} ${map} ${t}`);
const evaluate = (expression, world) =>
  running({ emit: "value", data: { value: expression } }, world).events("emitted")[0].data.value;

describe("a walk", () => {
  test("goes through a portal as one action, with a path for each map", () => {
    const play = running({ goTo: "till" }, town({ portal: { for: 2 } })).advance(7);
    expect([where(play), play.agent().action.path.at(-1)]).toEqual([["street", at(6)], at(6)]);
    expect([play.advance(13).result, where(play)]).toEqual(["success 12", ["store", at(4)]]);
    expect([crossings(play), play.actions()]).toEqual([["door store 8"], ["goTo 0-12"]]);
  });

  test("does not start if two of its goals beyond a portal have no way between them", () => {
    const entities = [
      { id: "hatch", at: at(6), portal: { to: "crate" } },
      { id: "crate", map: "store", at: at(2), blocks: true },
    ];
    const play = running({ route: ["till", "crate", "mat"] }, town({ portal: { when: false }, entities })).advance(20);
    expect([play.result, crossings(play)]).toEqual(["failure 0", []]);
  });

  test("lets the tick end when the way is always on the other side of a portal that takes no time", () => {
    const ladder = (map, openFrom) => ({
      id: `${map}Ladder`,
      map,
      at: at(map === "street" ? 6 : 0),
      portal: { to: "trunk", when: `mapOf(self) == '${openFrom}'` },
    });
    const entities = [ladder("street", "store"), ladder("store", "street")];
    const play = running({ goTo: "trunk" }, town({ entities, ann: { at: at(6) } })).advance(1);
    expect(crossings(play).length).toBeGreaterThan(5);
    expect(new Set(crossings(play)).size).toBe(crossings(play).length);
  });

  test.each([
    ["`when` is false", (play) => play.share({ open: false })],
    ["it is disabled", (play) => play.patch("door", { enabled: false })],
    ["its other end is removed", (play) => play.remove("mat")],
  ])("fails at a portal if %s", (_, shut) => {
    const play = shut(running({ goTo: "till" }, town()).advance(1)).advance(10);
    expect([play.result, where(play)]).toEqual(["failure 6", ["street", at(6)]]);
  });

  test.each([
    ["well", true],
    ["till", false],
  ])("reads a portal's `when` that asks whether %s is reachable, with no portal that has a `when`", (place, isOpen) => {
    expect(evaluate("reachable(till)", town({ portal: { when: `reachable(${place})` } }))).toBe(isOpen);
  });

  test("takes another way when its portal shuts", () => {
    const entities = [{ id: "back", at: at(9), portal: { to: "mat" } }];
    const play = running({ goTo: "till" }, town({ entities })).advance(1).share({ open: false });
    expect(crossings(play.advance(20))).toEqual(["back store 9"]);
  });

  test.each([
    [{}, "success 10"],
    [{ oneWay: true }, "failure 0"],
  ])("leaves by %j whatever `when` says", (portal, result) => {
    const world = town({ portal, shared: { open: false }, ann: { at: "till" } });
    expect(running({ goTo: "well" }, world).advance(20).result).toBe(result);
  });

  test.each([
    [1, "success 3"],
    [30, "success 18"],
  ])("on one map, takes a portal of %d s only if that is quicker", (seconds, result) => {
    const entities = [
      { id: "a", at: [1, 0], portal: { to: "b", for: seconds } },
      { id: "b", at: [17, 0] },
    ];
    expect(running({ goTo: [18, 0] }, { entities }).advance(40).result).toBe(result);
  });

  test("follows a route in and out", () => {
    const play = running({ route: [at(2), "till", "well"] }, town()).advance(30);
    expect([play.result, crossings(play)]).toEqual(["success 20", ["door store 6", "door street 14"]]);
  });

  test("keeps the rest of its route when the game moves the walker", () => {
    const play = running({ route: [at(2), at(9), at(5)] }, town()).advance(3);
    play.send("patchAgent", { agent: "ann", body: { at: at(7) } });
    expect(play.advance(30).result).toBe("success 9.1");
  });

  test("with `partial`, goes to the door that is shut, or to the wall", () => {
    const shut = running({ goTo: "till", partial: true }, town({ shared: { open: false } })).advance(20);
    const walled = running({ goTo: at(6), partial: true }, { map: { rows: ["....#..."] }, ann: { at: at(0) } });
    expect([where(shut), walled.advance(20).agent().at]).toEqual([["street", at(6)], at(3)]);
  });

  test("with `resume`, a route goes on with its next place", () => {
    const play = running({
      forever: {
        route: [
          [2, 0],
          [4, 0],
          [6, 0],
        ],
        resume: true,
        timeout: 3,
      },
    });
    expect(play.advance(5.9).agent().at).toEqual([5.9, 0]);
  });
});

test("a chase, a follower and a plan all pass portals", () => {
  const mappings = {
    pay: { target: { tag: "counter", reach: 0 }, do: act("pay"), changes: [{ key: "paid", set: true }] },
  };
  const world = town({ mappings, blackboard: { paid: false }, portal: { for: 1 } });
  expect(running({ chase: "till" }, world).advance(20).result).toBe("success 10");
  expect(where(running({ follow: "till", within: 1 }, world).advance(20))).toEqual(["store", at(3)]);
  const planned = running({ achieve: "paid" }, world).advance(20);
  expect([planned.result, planned.events("plan.started")[0].cost]).toEqual(["success 12", 12]);
});

test("a follower stands while its leader does, and ends within its distance", () => {
  const play = running({ follow: "ana", speed: 3 }, { entities: [{ id: "ana", player: true, at: [1, 0] }] });
  for (let x = 2; x <= 20; x++) play.patch("ana", { at: [x, 0] }).advance(0.5);
  const { at, action } = play.advance(5).agent();
  expect([play.actions(), action.path]).toEqual([["follow 0-"], null]);
  expect(at[0]).toBeGreaterThanOrEqual(18);
  expect(play.remove("ana").advance(1).result).toMatch(/^failure/);
});

test.each([
  ["distance(till)", 10],
  ["distance(trunk)", null],
  [
    "[mapOf(self), mapOf(till), mapOf([1, 1]), mapOf(position([1, 1], 'attic'))]",
    ["street", "store", "street", "attic"],
  ],
  ["position(till)", [4.5, 0.5, null, "store"]],
  ["[reachable(till), reachable(trunk)]", [true, false]],
  ["nearest('thing')", "mat2"],
])("%s", (expression, value) => {
  const entities = [
    { id: "far", at: at(9), tags: ["thing"] },
    { id: "mat2", map: "store", at: at(1), tags: ["thing"] },
    { id: "unreached", map: "attic", at: at(0), tags: ["thing"] },
  ];
  expect(evaluate(expression, town({ entities }))).toEqual(value);
});

test("a door in one copy of a house blocks no other copy, though it comes after both have been walked", () => {
  const maps = { first: strip(5), second: { like: "first" } };
  const entities = ["first", "second"].map((map) => ({ id: `${map}End`, map, at: at(4) }));
  const agents = ["first", "second"].map((map) => ({ id: map, archetype: "walker", map, at: at(0) }));
  const scene = createScene({ maps, entities, agents, archetypes: { walker: {} } });
  const walkable = () => ["first", "second"].map((map) => scene.path(map, `${map}End`).points !== null);
  const putGateIn = (map) => scene.apply({ type: "putEntity", entity: "gate", body: { map, at: at(2), blocks: true } });
  expect(walkable()).toEqual([true, true]);
  putGateIn("second");
  expect(walkable()).toEqual([true, false]);
  putGateIn("first");
  expect(walkable()).toEqual([false, true]);
});

test.each([
  [41, "outdoors"],
  [42, "counter22"],
  [44, "counter22"],
])("among thirty houses, from %d the nearest is %s", (x, expected) => {
  const houses = Array.from({ length: 30 }, (_, i) => i);
  const entities = houses.flatMap((i) => [
    { id: `door${i}`, at: at(2 * i), portal: { to: `counter${i}` }, enabled: i !== 21 },
    { id: `counter${i}`, map: `house${i}`, at: at(0), tags: i > 20 ? ["counter"] : [] },
  ]);
  entities.push({ id: "outdoors", at: at(39), tags: ["counter"] });
  const maps = { street: strip(60), ...Object.fromEntries(houses.map((i) => [`house${i}`, strip(1)])) };
  expect(evaluate("nearest('counter')", { maps, entities, ann: { at: at(x) } })).toBe(expected);
});

test("a key keeps the map of a place", () => {
  const tree = [{ set: { home: "position(self)" } }, { teleport: "till" }, { wait: 1 }, { goTo: "home" }];
  const play = running(tree, town({ blackboard: { home: null } }));
  expect([where(play), where(play.advance(20))]).toEqual([
    ["store", at(4)],
    ["street", at(0)],
  ]);
});

test("sight, hearing, spots, queues and group offers end at a map's edge", () => {
  const senses = { sight: { range: 9, angle: 360 }, hearing: { range: 9 } };
  const entities = [
    { id: "ana", player: true, map: "store", at: at(1) },
    { id: "busker", map: "store", at: at(0), interestSpot: { kind: "Listen", radius: 5 } },
    { id: "desk", at: at(1), servicePoint: { kind: "Listen", radius: 5 } },
  ];
  const world = town({
    entities,
    interrupts: { kinds: { Listen: {} } },
    archetype: { senses, on: { noticed: [{ emit: "noticed" }] } },
  });
  const play = running({ route: [at(3), at(0)] }, world).send("noise", { body: { at: "till" } });
  const { results } = play.answer("offerToGroup", { body: { kind: "Listen", near: { at: "mat", radius: 9 } } });
  expect([play.advance(9).emitted(), play.events("interrupt."), play.entity("desk").queue, results]).toEqual([
    [],
    [],
    [],
    [],
  ]);
});

test("marks, seats, slots and items are on their entity's map", () => {
  const thing = {
    id: "thing",
    map: "store",
    at: at(2),
    marks: [{ at: at(3) }],
    seat: {},
    slots: [{ at: at(1), do: act("use") }],
  };
  const world = town({
    entities: [thing],
    interrupts: { kinds: { Watch: { tier: "urgent" } } },
    reactions: [{ on: "Watch", steps: [{ goTo: "interrupt.target", ...act("watch", 99) }] }],
  });
  expect(where(running({ sit: "thing" }, world).advance(20))).toEqual(["store", at(2)]);
  expect(where(running({ useSlot: "thing" }, world).advance(20))).toEqual(["store", at(1)]);
  const watcher = running([], world);
  watcher.offer({ kind: "Watch", marks: "thing" });
  expect(where(watcher.advance(20))).toEqual(["store", at(3)]);
  const fetched = running([{ pickUp: "thing" }, { dropOff: "thing", at: "well" }], world).advance(30);
  expect(fetched.entity("thing")).toMatchObject({ map: "street", at: at(0) });
});

describe("a player", () => {
  const withAna = (x, portal) =>
    sceneOf(withAnn(town({ portal, blackboard: { key: false }, entities: [{ id: "ana", player: true, at: at(x) }] })));

  test("passes the portal that it stands at, and back", () => {
    const play = withAna(5);
    expect(play.answer("pass", { entity: "ana" })).toMatchObject({ map: "store", at: at(0) });
    expect(play.answer("pass", { entity: "ana" })).toMatchObject({ map: "street", at: at(6) });
    expect(crossings(play)).toEqual(["door store 0", "door street 0"]);
  });

  test("cannot from afar, or without what `when` asks of it", () => {
    expect(withAna(3).refusal("pass", { entity: "ana" }).message).toMatch(/not standing at a portal/);
    const play = withAna(6, { when: "key" });
    expect(play.refusal("pass", { entity: "ana" }).message).toMatch(/"door" is shut/);
    expect(play.patch("ana", { blackboard: { key: true } }).answer("pass", { entity: "ana" }).map).toBe("store");
  });
});

describe("a body's map", () => {
  const inStore = () => running({ goTo: "till" }, town()).advance(8);

  test("is set by commands, and stays when they give only `at`", () => {
    const play = sceneOf(withAnn(town())).send("patchAgent", { agent: "ann", body: { map: "attic", at: at(1) } });
    expect(where(play.send("patchAgent", { agent: "ann", body: { at: at(2) } }))).toEqual(["attic", at(2)]);
    expect(play.patch("till", { at: at(1) }).entity("till").map).toBe("store");
    expect(play.answer("putAgent", { agent: "bo", body: { archetype: "person", at: "till" } }).agent.map).toBe("store");
    expect(play.refusal("patchAgent", { agent: "ann", body: { map: "stor" } }).message).toMatch(/did you mean "store"/);
  });

  test("outlasts a save", () => {
    const play = sceneOf(withAnn(town())).send("loadSave", { body: inStore().scene.save() });
    expect([where(play), play.entity("till").map]).toEqual([["store", at(2)], "store"]);
  });

  test("outlasts a journey to a scene that has it, and is otherwise the first", () => {
    const { traveller } = inStore().answer("travel", { agent: "ann", body: { to: "elsewhere" } });
    const arrivesIn = (world) =>
      sceneOf({ ...world, archetypes: { person: {} } }).answer("arrive", { body: { traveller } }).map;
    expect([{ maps: { a: strip(5), store: strip(5) } }, { maps: { a: strip(5) } }, {}].map(arrivesIn)).toEqual([
      "store",
      "a",
      undefined,
    ]);
  });

  test("is the first when an edit adds `maps`, and a walk goes on", () => {
    const play = running({ goTo: at(9) }, { map: strip(10), ann: { at: at(0) } })
      .advance(2)
      .put("crate", { at: at(1) });
    play.send("updateWorld", { body: worldRunning({ goTo: at(9) }, town()) }).advance(10);
    expect([play.result, where(play), play.entity("crate").map]).toEqual(["success 9", ["street", at(9)], "street"]);
  });

  test("cannot be removed from under it without force", () => {
    const play = inStore();
    const body = worldRunning({ idle: 9 }, { maps: { street: strip(10) }, ann: { at: at(0) } });
    expect(play.refusal("updateWorld", { body }).message).toMatch(/maps.store: the map is gone, and "ann" is on it/);
    expect(where(play.send("updateWorld", { body, force: true }).advance(1))).toEqual(["street", at(0)]);
  });
});

test.each([
  [
    { entities: [{ id: "a", at: at(1), portal: { to: "matt" } }] },
    'entities[5].portal.to: no id "matt"; did you mean "mat"?',
  ],
  [
    { entities: [{ id: "a", at: at(1), portal: { to: "a" } }] },
    "entities[5].portal.to: a portal cannot lead to itself",
  ],
  [{ entities: [{ id: "a", at: at(1), portal: { to: "ann" } }] }, "entities[5].portal.to: a portal leads to an entity"],
  [{ entities: [{ id: "a", at: at(1), map: "stor" }] }, 'entities[5].map: no map "stor"; did you mean "store"?'],
  [{ entities: [{ id: "a", at: at(1), marks: ["till"] }] }, 'entities[5].marks[0]: "till" is on another map'],
  [{ ann: { map: "cellar" } }, 'agents[0].map: no map "cellar"'],
  [{ ann: { at: "till", map: "street" } }, 'agents[0].map: "till" is on the map "store"'],
  [{ map: strip(2) }, "maps: a world has `map` or `maps`, not both"],
  [{ portal: { when: "shared.opn" } }, "entities[0].portal.when: no shared key"],
])("refuses %j", (world, message) => {
  expect(refusalOf(() => loadWorld(withAnn(town(world)))).message).toContain(message);
});

test("warns of a map that nothing leads to, and of no place that a portal reaches", () => {
  const { warnings } = loadWorld(worldRunning([{ goTo: "till" }, { goTo: "trunk" }], town()));
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/no way from "ann" to "trunk"/),
    expect.stringMatching(/no portal leads to this map/),
  ]);
});
