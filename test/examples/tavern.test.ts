import { expect, test } from "vitest";
import { tavernWorld } from "../../examples/tavern/load-world.ts";
import { distance } from "../../src/core/geometry.ts";
import { createScene } from "../../src/index.ts";

/** The village at three in the afternoon of its first day, with Ada in the square. */
function village() {
  const scene = createScene(tavernWorld());
  const events = [];
  scene.listen((event) => events.push(event));
  const walkTo = (at) => scene.apply({ type: "putEntity", entity: "Ada", body: { player: true, at } });
  walkTo([20, 19]);
  const villagers = () => scene.agents();
  const lastLineOf = (agent) => events.findLast((event) => event.type === "said" && event.agent === agent)?.text;
  return {
    scene,
    events,
    walkTo,
    villagers,
    lastLineOf,
    doing: (play) => villagers().filter(({ action }) => action?.play === play && action.posture !== "walking"),
    until(time) {
      while (scene.summary().clock.time !== time) scene.advance(0.5);
    },
    talkTo(agent, player = "Ada") {
      scene.apply({ type: "pause", agent, body: { ttl: 5 } });
      scene.apply({ type: "signal", agent, body: { name: "greeted", data: { player } } });
      scene.advance(0.1);
      return lastLineOf(agent);
    },
    juggleFor: (agent) => scene.offer(agent, { kind: "WatchJuggler", source: "Ada" }),
  };
}

test("the world loads with no warning", () => {
  expect(village().scene.warnings).toEqual([]);
});

test("all six stools are used", () => {
  const { scene } = village();
  const used = new Set();
  for (let t = 0; t < 720; t += 5) {
    for (const { id, usedBy } of scene.advance(5).entities()) if (usedBy?.length > 0) used.add(id);
  }
  expect(used.size).toBe(6);
});

test("Marta serves a player at the bar, and knows her the second time", () => {
  const { scene, events, walkTo, lastLineOf } = village();
  walkTo([15.5, 6.5]);
  scene.advance(5);
  expect(events).toContainEqual(expect.objectContaining({ type: "service.served", agent: "marta", customer: "Ada" }));
  expect(lastLineOf("marta")).toBe("One ale. The first is on the house!");

  walkTo([20, 9]);
  scene.advance(5);
  walkTo([15.5, 6.5]);
  scene.advance(5);
  expect(lastLineOf("marta")).toBe("The usual, Ada?");
});

test("a juggler draws a crowd, which remembers her and goes back to work", () => {
  const { scene, juggleFor, doing, talkTo } = village();
  const crowd = ["finn", "odo", "pip", "tilly"];
  for (const agent of crowd) juggleFor(agent);
  scene.advance(5);
  expect(doing("clap").map(({ id }) => id)).toEqual(crowd);
  for (const { at } of doing("clap")) expect(distance(at, [20, 19])).toBeLessThan(2.6);

  scene.advance(15);
  expect(scene.agent("tilly")).toMatchObject({ behaviour: "baker", interrupt: null });
  expect(talkTo("pip")).toBe("The juggler! I am Pip. Well met, Ada.");
});

test("Odo remembers each player, days later and from a save", () => {
  const first = village();
  expect(first.talkTo("odo")).toBe("A new face! I am Odo. Well met, Ada.");
  first.scene.advance(2 * 720);

  const { scene, talkTo } = village();
  scene.apply({ type: "loadSave", body: first.scene.save() });
  expect(talkTo("odo")).toBe("Ada, back again! I never forget a face.");
  expect(talkTo("odo")).toBe("Ada, back again! I dug that well, you know.");
  scene.apply({ type: "putEntity", entity: "Bo", body: { player: true, at: [20, 19] } });
  expect(talkTo("odo", "Bo")).toBe("A new face! I am Odo. Well met, Bo.");
});

test("Marta still serves a newcomer after 2,000 players with long ids have come and gone", () => {
  const { scene, events, walkTo, talkTo } = village();
  for (let n = 0; n < 2_000; n++) {
    const entity = String(n).padStart(36, "P");
    scene.apply({ type: "putEntity", entity, body: { player: true, at: [20, 19] } });
    scene.apply({ type: "signal", agent: "marta", body: { name: "greeted", data: { player: entity } } });
    scene.advance(0.1).apply({ type: "removeEntity", entity });
  }
  walkTo([15.5, 6.5]);
  scene.advance(40);
  expect(events).toContainEqual(expect.objectContaining({ type: "service.served", customer: "Ada" }));
  expect([talkTo("marta"), events.filter(({ type }) => type === "error")]).toEqual([
    expect.stringContaining("A new face"),
    [],
  ]);
});

test("every evening the bard plays and people dance, and every night each sleeps in their own bed", () => {
  const { scene, events, until, doing, villagers, juggleFor } = village();
  for (let day = 0; day < 3; day++) {
    until("18:30");
    const earlier = events.length;
    until("20:00");
    expect(doing("lute")).toMatchObject([{ id: "finn", at: scene.entity("stage").at }]);
    const dances = events.slice(earlier).filter(({ type, play }) => type === "action.arrived" && play === "dance");
    expect(new Set(dances.map(({ agent }) => agent)).size).toBeGreaterThanOrEqual(5);

    until("02:00");
    expect(doing("sleep")).toHaveLength(9);
    for (const { name, bed, at } of villagers().map(({ blackboard, at }) => ({ ...blackboard, at }))) {
      expect(bed).toBe(`bed${name}`);
      expect(distance(at, scene.entity(bed).at)).toBeLessThan(1.5);
    }
    expect(juggleFor("odo")).toMatchObject({ accepted: false });
    expect(scene.summary().shared.music).toBe(false);

    until("08:00");
    expect(doing("sleep")).toEqual([]);
    expect(doing("fish")).toMatchObject([{ id: "isla" }]);
  }
  expect(events.filter(({ type }) => type === "error")).toEqual([]);
});
