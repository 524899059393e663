import { expect, test } from "vitest";
import { example, isDoing, playUntil } from "./example.ts";

const dummy = (at) => ({ archetype: "bot", at });

/** Red is shooting at `front`, with `back` behind it. Both are paused, so the only hits are the test's. */
function duel() {
  const arena = example("deathmatch", "red");
  for (const [agent, at] of [
    ["front", [16, 1.5]],
    ["back", [8, 1.5]],
  ]) {
    arena.send("putAgent", { agent, body: dummy(at) }).pause(true, agent);
  }
  arena.send("patchAgent", { agent: "red", body: { facing: 0, blackboard: { searching: true, searchAt: [20, 1.5] } } });
  return playUntil(arena.signal("damaged", { by: "front", amount: 0 }, "red"), isDoing("red", "shoot"));
}

const hit = (arena, by, amount = 1) => arena.signal("damaged", { by, amount }, "red").advance(0.1);

test("a hit from another makes a bot ignore its target, and search for the attacker", () => {
  const arena = duel();
  expect(arena.keys("red").target).toBe("front");
  expect(hit(arena, "back").keys("red")).toMatchObject({
    ignored: ["front"],
    target: null,
    searching: true,
    searchAt: [8, 1.5],
  });
  expect(playUntil(arena, isDoing("red", "shoot")).keys("red").target).toBe("back");
});

test("two attackers never make it flip back and forth", () => {
  const arena = hit(duel(), "back").advance(1);
  for (const by of ["front", "back", "front", "back", "front"])
    expect(hit(arena, by).advance(0.3).keys("red").target).toBe("back");
});

test("hits on successive ticks are all noticed", () => {
  const arena = duel();
  const before = arena.emitted("red").length;
  for (let hits = 0; hits < 5; hits++) hit(arena, "front");
  expect(arena.emitted("red")).toHaveLength(before + 5);
});

test("a badly hurt bot retreats when its luck agrees, and a grenade comes before even that", () => {
  const arena = playUntil(duel().set({ health: 30 }, "red"), (arena) =>
    isDoing("red", "retreat")(hit(arena, "front", 0)),
  );
  arena.put("bomb", { at: arena.agent("red").at, tags: ["grenade"] }).advance(0.1);
  expect(arena.agent("red").action.name).toBe("dodge");
});

test("a dodge ends as soon as the grenade has gone", () => {
  const arena = duel()
    .put("bomb", { at: [13, 1.5], tags: ["grenade"] })
    .advance(0.2)
    .remove("bomb")
    .advance(0.1);
  expect(arena.actions("red").findLast((action) => action.startsWith("dodge"))).toMatch(/cancelled$/);
});

test("left alone, bots find each other, fall and get up again", () => {
  const arena = example("deathmatch").advance(90);
  expect(
    arena.events("action.ended").filter(({ name, outcome }) => name === "fall" && outcome === "success").length,
  ).toBeGreaterThan(1);
});
