import { beforeAll, describe, expect, test } from "vitest";
import { distance } from "../../src/core/geometry.ts";
import { village } from "./village.ts";

const idsOf = (agents) => agents.map(({ id }) => id);

test("the world loads with no warning, and each of 25 villagers has a name, and a home behind a door of their own", () => {
  const { scene, putAda } = village();
  const agents = scene.agents();
  const homes = agents.map(({ id }) => {
    putAda(scene.entity(`${id}Door`).at);
    return scene.apply({ type: "pass", entity: "Ada", body: {} }).map;
  });
  expect(scene.warnings).toEqual([]);
  expect([new Set(agents.map(({ blackboard }) => blackboard.name)).size, new Set(homes).size]).toEqual([25, 25]);
  expect(homes).toEqual(agents.map(({ id }) => scene.entity(`${id}_bed`).map));
});

describe("over a whole day", () => {
  const { scene } = village();
  const ids = idsOf(scene.agents());
  const seen = { samples: 0, close: 0, inAnother: [], overStools: [], walking: 0, offRoad: 0 };
  const { rows, kinds } = scene.map("village").terrain;
  const stools = scene.entities().filter(({ tags }) => tags.includes("stool"));

  function look() {
    const drawn = ids.map((id) => ({ id, ...scene.positionOf(id) }));
    for (const one of drawn) {
      const gapTo = ({ x, y }) => Math.hypot(x - one.x, y - one.y);
      const near = drawn.filter((other) => other !== one && other.map === one.map && gapTo(other) < 0.6);
      seen.samples++;
      if (near.some((other) => gapTo(other) < 0.3)) seen.close++;
      if (!one.moving && near.some(({ moving }) => !moving)) seen.inAnother.push(`${one.id} at ${scene.t}`);
      const stool = one.map === "tavern" && stools.find(({ at: [x, y] }) => gapTo({ x, y }) < 0.3);
      const path = stool && scene.agent(one.id).action?.path;
      const isPassing = path && [path[0], path.at(-1)].every((end) => distance(end, stool.at) > 0.5);
      if (isPassing) seen.overStools.push(`${one.id} at ${scene.t}`);
      if (!one.moving || one.map !== "village") continue;
      seen.walking++;
      if (kinds[rows[Math.floor(one.y)][Math.floor(one.x)]]?.name !== "roads") seen.offRoad++;
    }
  }

  beforeAll(() => {
    while (scene.t < 720) look(scene.advance(0.2));
  }, 120_000);

  test("nobody stands in another, and under 1% of agents' time is drawn within 0.3 tiles of another", () => {
    expect(seen.inAnother).toEqual([]);
    expect(seen.close / seen.samples).toBeLessThan(0.01);
  });

  test("most walking outdoors is on the roads", () => {
    expect(seen.offRoad / seen.walking).toBeLessThan(0.25);
  });

  test("nobody walks through a stool", () => {
    expect(seen.overStools).toEqual([]);
  });

  test("people get up at different times, and nothing goes wrong", () => {
    const wakings = scene.events({ type: "action.ended" }).filter(({ name }) => name === "sleep");
    expect(new Set(wakings.map(({ t }) => t)).size).toBeGreaterThan(20);
    expect(scene.events({ type: "error" })).toEqual([]);
  });
});

test("at night all but the night's guard are in their own beds, and count as asleep only there", () => {
  const { scene, jumpTo, talkTo } = village();
  jumpTo(0, "22:00");
  while (scene.summary().clock.time !== "02:00") {
    for (const { id, asleep, at, map } of scene.advance(0.5).agents()) {
      if (asleep) expect(scene.entity(`${id}_bed`)).toMatchObject({ at, map });
    }
  }
  expect(idsOf(scene.agents().filter(({ asleep }) => !asleep))).toEqual(["rook"]);
  expect(talkTo("odo")).toBeUndefined();
});

test.each([
  ["Monday", 7, "sun", { hob: "work", isla: "work", pip: "stroll" }],
  ["a wet Monday", 7, "rain", { hob: "home", isla: "work", pip: "home" }],
  ["market day", 1, "sun", { hob: "market", isla: "market", pip: "market" }],
  ["Sunday", 6, "sun", { hob: "stroll", bram: "stroll", greta: "stroll" }],
])("at noon on %s", (_, day, weather, entries) => {
  const { scene, jumpTo } = village();
  jumpTo(day, "11:00", { weather });
  for (const [id, name] of Object.entries(entries)) expect([id, scene.agent(id).entry.name]).toEqual([id, name]);
});

test("on market day every stall has its seller, and on Friday night every stool is sat on", () => {
  const { scene, jumpTo } = village();
  const inUse = (tag) => idsOf(scene.entities().filter(({ tags, usedBy }) => tags.includes(tag) && usedBy?.length));
  jumpTo(1, "09:00");
  expect(inUse("stall")).toHaveLength(3);
  jumpTo(4, "18:00");
  const used = new Set();
  for (let turn = 0; turn < 20; turn++) for (const id of inUse("stool", scene.advance(5))) used.add(id);
  expect(used.size).toBe(10);
});

test.each([1.2, 6.8])("Marta serves at %d along the bar, and knows whom she has served", (x) => {
  const { scene, putAda, saidBy, talkTo, ada } = village();
  putAda([x, 5.4], "tavern");
  scene.advance(5);
  expect(saidBy("marta")).toEqual(["One ale. The first is on the house!"]);
  expect(ada().pastime).toBe("drink");
  expect(talkTo("marta")).toBe("Ada, back again!");
});

test.each([
  ["tavernDoor", "13:00", "01:00"],
  ["shopDoor", "10:00", "18:00"],
])("%s lets a player in at %s, and at %s says that it is shut", (door, open, shut) => {
  const { scene, putAda, jumpTo } = village();
  const pass = () => {
    putAda(scene.entity(door).at);
    return scene.apply({ type: "pass", entity: "Ada", body: {} });
  };
  jumpTo(2, shut);
  expect(pass).toThrow("is shut");
  expect(scene.entity(door).blackboard.sign).toContain("is shut");
  jumpTo(3, open);
  expect(pass().map).not.toBe("village");
  expect(scene.entity(door).blackboard.sign).toContain("open until");
});

test("a gift from the shop makes a friend, once a day, and a save keeps that", () => {
  const { scene, putAda, answer, talkTo, saidBy, ada } = village();
  putAda([3.5, 5.5], "shop", { coins: 3 });
  expect(scene.advance(3).agent("greta").question.text).toBe("Two coins each. What will it be, Ada?");
  answer("greta", "cheese");
  expect(ada()).toMatchObject({ coins: 1, holding: "cheese" });

  expect(talkTo("bram")).toBe("A new face! I am Bram. Well met, Ada.");
  answer("bram", "gift");
  expect([saidBy("bram").at(-1), ada().holding]).toEqual(["My favourite! Thank you, Ada.", null]);
  scene.advance(3);
  expect(talkTo("bram", { holding: "honey" })).toBe("Ada, back again!");
  answer("bram", "gift");
  expect([saidBy("bram").at(-1), ada().holding]).toEqual(["One gift a day is plenty. Keep it.", "honey"]);
  scene.advance(3);
  talkTo("bram");
  answer("bram", "chat");
  expect(answer("bram", "likes")).toBe("Nobody ever brings me any cheese.");

  const later = village();
  later.scene.apply({ type: "loadSave", body: scene.save() });
  expect(later.talkTo("bram")).toBe("Ada, my friend! I hoped you would come by.");
});

test("nobody is talked to, or watches a juggler, through a wall", () => {
  const { scene, putAda } = village();
  scene.apply({ type: "patchAgent", agent: "hale", body: { at: [10.5, 16.5] } });
  const offers = () => ["Watch", "Talk"].map((kind) => scene.offer("hale", { kind, source: "Ada" }).accepted);
  putAda([10.5, 11.5]);
  expect(offers()).toEqual([false, false]);
  putAda([12.5, 17.5]);
  expect(offers()).toEqual([true, true]);
});

test("when Finn stops to watch a juggler the dancing stops, and he plays again only on the stage", () => {
  const { scene, jumpTo, putAda, doing, ada } = village();
  jumpTo(4, "19:00");
  while (doing("dance").length === 0 && scene.t < 90) scene.advance(1);
  expect(doing("dance")).not.toEqual([]);
  putAda([13.5, 7.5], "tavern");
  scene.offer("finn", { kind: "Watch", source: "Ada" });
  scene.advance(4);
  expect([idsOf(doing("clap")), doing("dance")]).toEqual([["finn"], []]);
  scene.advance(10);
  expect(doing("lute")).toMatchObject([{ id: "finn", map: "tavern", at: scene.entity("stage").at }]);
  expect(ada().coins).toBe(1);
});

test("a theft that nobody sees comes to nothing, and one that Greta sees brings the guard", () => {
  const { scene, putAda, answer, ada, talkTo } = village();
  const steal = () => scene.apply({ type: "fact", body: { kind: "theft", about: "Ada", at: "Ada" } }).learned;
  putAda([4.5, 5.5], "garth_cottage");
  expect(steal()).toEqual([]);
  putAda([9.5, 7.5], "shop", { holding: "honey", coins: 5 });
  expect(steal()).toEqual(["greta"]);

  while (!scene.agent("hale").question && scene.t < 60) scene.advance(1);
  expect(scene.agent("hale")).toMatchObject({ map: "shop", question: { to: "Ada" } });
  answer("hale", "pay");
  expect(ada()).toMatchObject({ holding: "honey", coins: 3 });
  expect(scene.facts().map(({ kind }) => kind)).toEqual(["arrest"]);
  expect(talkTo("greta")).toBe("Keeping your hands to yourself today, Ada?");
});

test("a theft in the square is passed on from mouth to mouth, with the thief gone", () => {
  const { scene, putAda } = village();
  putAda([31.5, 15.5]);
  const { learned } = scene.apply({ type: "fact", body: { kind: "theft", about: "Ada", at: "Ada" } });
  scene.apply({ type: "removeEntity", entity: "Ada" });
  const told = scene
    .advance(180)
    .events({ type: "fact.learned" })
    .filter(({ from }) => from !== null);
  expect(told.filter(({ from }) => !learned.includes(from)).length).toBeGreaterThan(0);
  expect(told.map(({ agent }) => agent)).toContain("hale");
  expect(scene.events({ type: "error" })).toEqual([]);
});
