import { describe, expect, test } from "vitest";
import { act, running } from "./scene-of.ts";

const world = {
  blackboard: { coins: 1, who: "bo", met: {}, bag: ["rope"] },
  shared: { sales: 0 },
  needs: { hunger: {} },
  entities: [{ id: "lamp", at: [1, 1], blackboard: { oil: 1 } }],
  ann: { blackboard: { coins: 5 } },
};

test("instant nodes chain within a tick", () => {
  const play = running([{ check: true }, { chance: 1 }, { fallback: [{ chance: 0 }, { emit: "a" }] }, { emit: "b" }]);
  expect([play.result, play.emitted()]).toEqual(["success 0", ["a 0", "b 0"]]);
});

test.each([
  [{ set: { coins: "coins + 1", who: "coins * 2" } }, { coins: 6, who: 12 }],
  [{ set: { "met[who].visits": 1 } }, { met: { bo: { visits: 1 } } }],
  [[{ add: { bag: "'axe'" } }, { add: { bag: "'axe'" } }], { bag: ["rope", "axe"] }],
  [[{ remove: { bag: "'rope'" } }, { remove: { bag: "'axe'" } }], { bag: [] }],
  [[{ set: { coins: 0, who: 0 } }, { reset: ["coins"] }], { coins: 5, who: 0 }],
  [[{ set: { coins: 0, who: 0, bag: 0 } }, { reset: "all", except: ["bag"] }], { coins: 5, who: "bo", bag: 0 }],
])("%j writes %j", (tree, keys) => {
  const play = running(tree, world);
  expect(play.result).toBe("success 0");
  expect(play.keys()).toMatchObject(keys);
});

test("`remove` takes a member out of an object", () => {
  expect(running([{ set: { met: { bo: 1, cy: 2 } } }, { remove: { met: "who" } }], world).keys().met).toEqual({
    cy: 2,
  });
});

test("`set` writes shared keys and needs", () => {
  const play = running({ set: { "shared.sales": 2, "needs.hunger": 7 } }, world);
  expect([play.scene.summary().shared, play.agent().needs]).toEqual([{ sales: 2 }, { hunger: 1 }]);
});

test("`set` with `of` writes an entity's keys and `enabled`", () => {
  expect(running({ set: { oil: 0, enabled: false }, of: "lamp" }, world).entity("lamp")).toMatchObject({
    blackboard: { oil: 0 },
    enabled: false,
  });
});

test("agents do not share a default that one of them writes into", () => {
  const play = running({ set: { "met[self]": true } }, { ...world, agents: [{ id: "cy", archetype: "person" }] });
  expect([play.keys().met, play.keys("cy").met]).toEqual([{ ann: true }, { cy: true }]);
});

test("`spawn` makes an entity, and `despawn` removes it", () => {
  const play = running([
    { spawn: { id: "coin", at: [2, 2], tags: ["loot"] } },
    { wait: 1 },
    { despawn: "nearest('loot')" },
  ]);
  expect(play.entity("coin")).toMatchObject({ at: [2, 2], tags: ["loot"] });
  expect(play.advance(1).scene.entities()).toEqual([]);
});

test("`spawn` makes an agent, whose first tick is the next", () => {
  const play = running([{ goTo: [1, 0] }, { spawn: { id: "pup", archetype: "dog" } }], {
    behaviours: { bark: { priority: 1, steps: [act("bark", 9)] } },
    archetype: { behaviours: [] },
    archetypes: { dog: { behaviours: ["bark"] } },
  }).advance(2);
  expect([play.agent("pup").at, play.actions("pup")]).toEqual([[1, 0], ["bark 1.1-"]]);
});

test("`spawn` fails on an id that is taken", () => {
  const play = running({ repeat: 2, do: { spawn: { id: "coin" } } });
  expect([play.result, play.events("error").length]).toEqual(["failure 0", 1]);
});

test("an agent that despawns itself does nothing more", () => {
  const play = running([{ wait: 1 }, { despawn: "self" }, { emit: "ghost" }]).advance(2);
  expect([play.emitted(), play.events().at(-1).type, play.scene.summary().agents]).toEqual([[], "agent.removed", 0]);
});

describe("a socket", () => {
  const holding = (hand, tree = { socket: "hand" }) => running(tree, { archetype: { sockets: { hand } } }).advance(1);

  test("fails when empty", () => {
    expect(running({ socket: "hand" }).result).toBe("failure 0");
  });

  test("runs each agent's own copy, and an agent's plug replaces its archetype's", () => {
    const agents = [
      { id: "bo", archetype: "person", sockets: { hand: act("axe") } },
      { id: "cy", archetype: "person" },
    ];
    const play = running({ socket: "hand" }, { archetype: { sockets: { hand: act("bow", 2) } }, agents });
    play.send("unplug", { agent: "cy", socket: "hand" }).advance(3);
    expect(["ann", "bo", "cy"].map((id) => play.actions(id))).toEqual([
      ["bow 0-2"],
      ["axe 0-1"],
      ["bow 0-0.1 cancelled"],
    ]);
  });

  test("cancels the old and starts the new in one tick", () => {
    const play = holding(act("bow", 9)).plug("hand", act("axe")).advance(2);
    expect([play.actions(), play.result]).toEqual([["bow 0-1.1 cancelled", "axe 1.1-2.1"], "success 2.1"]);
  });

  test("fails when it is unplugged", () => {
    const play = holding(act("bow", 9)).send("unplug", { agent: "ann", socket: "hand" }).advance(1);
    expect([play.actions(), play.result]).toEqual([["bow 0-1.1 cancelled"], "failure 1.1"]);
  });

  test("is not swapped by the same thing again", () => {
    expect(holding(act("bow", 3)).plug("hand", act("bow", 3)).advance(3).actions()).toEqual(["bow 0-3"]);
  });

  test("is filled and emptied from a tree", () => {
    const hand = { socket: "hand" };
    const play = running([{ plug: { hand: act("axe") } }, hand, { unplug: "hand" }, hand]).advance(2);
    expect([play.actions(), play.result]).toEqual([["axe 0-1"], "failure 1"]);
  });

  test("may be swapped by what runs in it", () => {
    const play = holding([act("lastArrow", 2), { plug: { hand: act("axe", 9) } }, act("drop", 9)]).advance(2);
    expect(play.agent().action.name).toBe("axe");
  });
});

describe("a smart object", () => {
  const slots = [
    { at: [4, 0], do: act("far", 2) },
    { at: [2, 0], facing: 90, do: [act("near", 2), { set: { uses: "target.uses + 1" }, of: "target" }] },
  ];
  const entities = [{ id: "anvil", at: [3, 0], tags: ["forge"], blackboard: { uses: 0 }, slots }];
  const smiths = (count, tree = { useSlot: "forge" }) =>
    running(tree, { entities, agents: [{ id: "smith", archetype: "person", count }] });

  test("gives its nearest free slot, and runs that slot's `do` through the socket `using`", () => {
    const play = smiths(0).advance(3);
    expect(play.agent()).toMatchObject({ at: [2, 0], facing: 90, sockets: ["using"], action: { name: "near" } });
    expect(play.advance(1).result).toBe("success 4");
    expect(play.agent().sockets).toEqual([]);
    expect(play.entity("anvil")).toMatchObject({ blackboard: { uses: 1 }, usedBy: [] });
  });

  test("gives each slot to one agent, and fails the rest", () => {
    const play = smiths(2).advance(5);
    expect(["ann", "smith1", "smith2"].map((id) => play.actionNames(id))).toEqual([
      ["goTo", "near"],
      ["goTo", "far"],
      [],
    ]);
  });

  test("is let go of when the node is cancelled", () => {
    expect(smiths(0, { useSlot: "anvil", timeout: 1 }).advance(1).entity("anvil").usedBy).toEqual([]);
  });

  test.each([1, 3])("fails its user when it is disabled at %i s", (t) => {
    expect(smiths(0).advance(t).patch("anvil", { enabled: false }).advance(1).result).toBe(`failure ${t}.1`);
  });

  test("takes its slots along when it moves", () => {
    expect(
      smiths(0)
        .patch("anvil", { at: [3, 5] })
        .advance(7)
        .agent().at,
    ).toEqual([2, 5]);
  });
});
