import { describe, expect, test } from "vitest";
import { act, running } from "./scene-of.ts";

const entities = [
  { id: "oven", at: [2, 0], animation: { play: "bake", for: 3 } },
  { id: "crate", at: [2, 0], tags: ["load"] },
  { id: "stool", at: [2, 0], tags: ["seat"], seat: { mount: 1, dismount: 2 } },
  { id: "fire", at: [2, 0], gathering: { min: 2, max: 2 } },
  { id: "pat", at: [5, 0], player: true },
];
const doing = (tree, world = {}) => running(tree, { entities, animations: { bow: 1.5 }, ...world });
const postureOf = (play, agent = "ann") => play.agent(agent).action.posture;
const bo = (at = [0, 0]) => ({ agents: [{ id: "bo", archetype: "person", at }] });

test.each([
  [{ goTo: "crate", play: "lift", for: 1 }, "lift 0-3"],
  [{ goTo: "crate" }, "goTo 0-2"],
  [{ goTo: "oven" }, "bake 0-5"],
  [{ goTo: "oven", for: 1 }, "goTo 0-3"],
  [{ goTo: "crate", within: 0.5 }, "goTo 0-1.5"],
  [{ goTo: "crate", within: 2 }, "goTo 0-0"],
  [{ play: "bow" }, "bow 0-1.5"],
  [{ play: "blink" }, "blink 0-0"],
  [{ play: "bow", for: 1, name: "greet" }, "greet 0-1"],
  [{ wait: 2 }, "wait 0-2"],
  [{ idle: 2, play: "yawn" }, "yawn 0-2"],
  [{ route: ["crate", [2, 3]] }, "route 0-5"],
  [{ chase: "pat" }, "chase 0-4"],
  [{ chase: "pat", within: 3 }, "chase 0-2"],
  [{ flee: "pat", until: 8 }, "flee 0-3"],
  [{ flee: "pat" }, "flee 0-5"],
  [{ sit: "stool", for: 3 }, "sit 0-8"],
  [{ pickUp: "crate", for: 1 }, "pickUp 0-3"],
])("%j plays as %s", (action, played) => {
  expect(doing(action).advance(9).actions()).toEqual([played]);
});

test.each([
  [{ goTo: "crate", for: 9 }, "walking", "performing"],
  [{ sit: "seat", for: 9 }, "walking", "seated"],
  [{ pickUp: "crate", for: 9 }, "walking", "handling"],
  [{ join: "fire", for: 9 }, "walking", "waiting"],
  [{ route: ["crate", "pat"] }, "route", "route"],
  [{ chase: "pat" }, "walking", "walking"],
  [{ wait: 9 }, "waiting", "waiting"],
  [{ idle: 9 }, "idle", "idle"],
  [{ order: "speak" }, "custom", "custom"],
  [{ goTo: "crate", for: 9, posture: "seated" }, "seated", "seated"],
])("%j is %s, then %s", (action, first, then) => {
  const play = doing(action);
  expect([postureOf(play.advance(1)), postureOf(play.advance(2))]).toEqual([first, then]);
});

test("of actions side by side, a view shows the one that walks, or else the first", () => {
  const play = doing({ all: [act("hum", 3), { all: [act("nod", 9), { goTo: "crate", play: "lift", for: 9 }] }] });
  const shown = [1, 1.5, 1].map((seconds) => play.advance(seconds).agent().action.name);
  expect(shown).toEqual(["lift", "hum", "nod"]);
});

test("a walk tells the game its path and speed, and when it arrives", () => {
  expect(doing({ goTo: "crate", play: "lift", for: 1 }).advance(2).events("action.")).toMatchObject([
    {
      t: 0,
      type: "action.started",
      name: "lift",
      play: "lift",
      path: [
        [0, 0],
        [2, 0],
      ],
      speed: 1,
    },
    { t: 2, type: "action.arrived", name: "lift", play: "lift" },
  ]);
});

test("`look` turns the agent on arrival", () => {
  const play = doing({ goTo: "crate", look: [2, 9], for: 1 });
  expect([play.advance(1).agent().facing, play.advance(1).agent().facing]).toEqual([0, 90]);
});

describe("pursuit", () => {
  test("`chase` follows a target that moves", () => {
    const play = doing({ chase: "pat" })
      .advance(2)
      .patch("pat", { at: [2, 6] })
      .advance(9);
    const [x, y] = play.agent().at;
    expect(play.result).toMatch(/^success 7/);
    expect(Math.hypot(x - 2, y - 6)).toBeLessThanOrEqual(1);
  });

  test("`chase` fails when its target goes", () => {
    expect(doing({ chase: "pat" }).advance(1).remove("pat").advance(1).result).toBe("failure 1.1");
  });

  test("`chase` does not end at a wall", () => {
    const world = { map: { rows: [".#.", "..."] }, ann: { at: [0.5, 0.5] }, entities: [{ id: "pat", at: [2.5, 0.5] }] };
    expect(running({ chase: "pat", within: 3 }, world).advance(9).agent().at[1]).toBeGreaterThan(1);
  });

  test("`flee` goes on while the threat follows", () => {
    const play = doing({ flee: "pat", until: 8 })
      .advance(2)
      .patch("pat", { at: [0, 0] })
      .advance(20);
    expect(play.result).toMatch(/^success/);
    expect(play.agent().at[0]).toBeCloseTo(-8);
  });

  test("`flee` gets as far as it can in a room that is too small, and then fails", () => {
    const world = { map: { rows: [".......", "......."] }, ann: { at: [1.5, 0.5] } };
    const play = running({ flee: [0.5, 0.5] }, world).advance(9);
    expect(play.agent().at[0]).toBeGreaterThan(5);
    expect(play.result).toMatch(/^failure/);
  });
});

describe("a seat", () => {
  test("takes one agent at a time", () => {
    const play = doing({ sit: "stool", for: 1 }, bo());
    expect([play.actions("bo"), play.entity("stool").usedBy]).toEqual([[], ["ann"]]);
    expect(play.advance(6).entity("stool").usedBy).toEqual([]);
  });

  test("holds its sitter for the dismount", () => {
    expect(doing({ sit: "stool", for: 99, when: "time < 5" }).advance(9).actions()).toEqual(["sit 0-7 cancelled"]);
  });

  test("does not hold one who is still walking to it", () => {
    expect(doing({ sit: "stool", for: 99, when: "time < 1" }).advance(9).actions()).toEqual(["sit 0-1 cancelled"]);
  });
});

describe("an item", () => {
  const haul = [{ pickUp: "crate" }, { dropOff: "crate", at: [2, 4], for: 1 }];

  test("moves with its carrier, and stays where it is dropped off", () => {
    const play = doing([...haul, { goTo: [0, 0] }]).advance(4);
    expect(play.entity("crate")).toMatchObject({ at: [2, 2], carriedBy: "ann" });
    expect([play.advance(9).entity("crate").at, play.agent().carrying]).toEqual([[2, 4], []]);
  });

  test("is kept when the action is cancelled", () => {
    expect(doing({ sequence: haul, timeout: 3 }).advance(5).agent().carrying).toEqual(["crate"]);
  });

  test("is dropped when its carrier is removed", () => {
    const { at, carriedBy } = doing(haul).advance(4).send("removeAgent", { agent: "ann" }).entity("crate");
    expect([at, carriedBy]).toEqual([[2, 2], undefined]);
  });

  test("goes to whoever gets there first", () => {
    expect(doing({ pickUp: "crate" }, bo([1, 0])).advance(3).result).toBe("failure 1.1");
  });

  test("is no longer carried once it is despawned", () => {
    expect(doing([{ pickUp: "crate" }, { despawn: "crate" }, { check: "!carrying('crate')" }]).advance(2).result).toBe(
      "success 2",
    );
  });

  test("cannot be dropped off unless it is carried", () => {
    expect(doing({ dropOff: "crate" }).result).toBe("failure 0");
  });
});

describe("a gathering", () => {
  test("waits for its `min` members, who then take part", () => {
    const play = doing({ join: "fire", for: 3 }, bo([7, 0])).advance(6);
    expect([postureOf(play), postureOf(play, "bo")]).toEqual(["performing", "performing"]);
    expect([play.advance(3).actions(), play.actions("bo")]).toEqual([["join 0-8.1"], ["join 0-8"]]);
  });

  test("turns away more than its `max`", () => {
    const play = doing({ join: "fire", for: 3 }, { agents: [{ id: "guest", archetype: "person", count: 2 }] });
    expect(play.entity("fire").usedBy).toEqual(["ann", "guest1"]);
  });
});

describe("an order", () => {
  const ordering = (more = {}) => {
    const play = running(
      { order: "speak", with: { line: "'hi ' + self" }, ...more },
      { blackboard: { reply: null } },
    ).advance(1);
    return { play, order: play.scene.orders()[0].id };
  };

  test.each(["success", "failure"])("runs until the game reports %s", (outcome) => {
    const { play, order } = ordering();
    expect(play.events("order.issued")).toMatchObject([{ order, name: "speak", with: { line: "hi ann" } }]);
    play.send("report", { order, body: { outcome, blackboard: { reply: "ho" } } }).advance(1);
    expect([play.result, play.keys().reply, play.scene.orders()]).toEqual([`${outcome} 1.1`, "ho", []]);
  });

  test("is withdrawn at its `timeout`, and a late report is a conflict", () => {
    const { play, order } = ordering({ timeout: 2 });
    expect(play.advance(2).events("order.cancelled")).toMatchObject([{ t: 2, order }]);
    expect(play.refusal("report", { order, body: { outcome: "success" } }).kind).toBe("conflict");
  });
});

test.each([{ sit: "spot" }, { join: "spot" }, { useSlot: "spot" }])(
  "%j passes over the nearest if there is no way to it",
  (node) => {
    const spot = (id, x) => ({ id, at: [x, 0.5], tags: ["spot"], seat: {}, gathering: {}, slots: [{ do: [] }] });
    const world = {
      map: { rows: [".#......"] },
      ann: { at: [2.5, 0.5] },
      entities: [spot("near", 0.5), spot("far", 7.5)],
    };
    expect(running(node, world).advance(6).agent().at).toEqual([7.5, 0.5]);
  },
);
