import { describe, expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { region } from "./support/region.ts";
import { sceneOf, until, woundSceneOf } from "./support/scenes.ts";
import { watch } from "./support/sockets.ts";
import { crowd, manual, yard } from "./support/worlds.ts";

const world = manual(yard({ relations: { bond: 0 } }));
const edited = {
  ...world,
  shared: { ...world.shared, market: true },
  jobs: { porter: { duties: [{ steps: [{ idle: 2 }] }] } },
};

const PATHS = [
  "",
  "/agents",
  "/entities",
  "/agents/mara",
  "/agents/mara/why",
  "/entities/dock",
  "/interrupts",
  "/orders",
  "/world",
];

/** What every route that has a past gives: now, or at a scene time. */
async function look(scene, at?: number) {
  const [{ usage: _, ...view }, ...rest] = await Promise.all(
    PATHS.map((path) => scene.get(at === undefined ? path : `${path}?at=${at}`)),
  );
  return [view, ...rest];
}

async function eventsOf(scene, query) {
  const events = [];
  for (let page = { more: true, next: 0, events: [] }; page.more; events.push(...page.events))
    page = await scene.get(`/events?${query}&after=${page.next}`);
  return events;
}

const tip = (scene) => scene.ok("POST", "/agents/mara/signals", { name: "tip" });
const rollBack = (scene, to) => scene.ok("POST", "/rollback", { to });
const enter = (scene, id) => scene.ok("PUT", `/entities/${id}`, { at: [1, 0], player: true });
const leave = (scene, id) => scene.ok("DELETE", `/entities/${id}`);

async function visit(scene, player, bond) {
  await enter(scene, player);
  await scene.ok("PATCH", "/agents/mara", { relations: { [player]: { bond } } });
  await leave(scene, player);
  await scene.advance(1);
}

const bonds = async (scene) => (await scene.get("/save")).agents.find(({ id }) => id === "mara").relations ?? {};

describe("reading the past", () => {
  test("gives what was answered then, across commands, a new world and an eviction", async () => {
    const scene = await sceneOf(world);
    const seen = new Map();
    const changes = [
      () => {},
      () => scene.offer("mara", { kind: "Watch" }),
      () => scene.ok("POST", "/agents/mara/signals", { name: "ask" }),
      () => scene.ok("PUT", "", edited),
      () => scene.rig("evict"),
      () => tip(scene),
    ];
    for (const [i, change] of changes.entries()) {
      await change();
      seen.set(i * 7, await look(scene));
      await scene.advance(7);
    }
    const now = await look(scene);
    for (const [t, then] of [...seen].reverse()) expect(await look(scene, t)).toEqual(then);
    expect(await look(scene)).toEqual(now);
    expect(await scene.get("/history")).toMatchObject({ from: 0, to: 42, worlds: [{ from: 0 }, { from: 21 }] });
  });

  test("gives the snapshot that a socket was sent then", async () => {
    const scene = await sceneOf(world);
    await scene.offer("mara", { kind: "Watch" });
    await scene.ok("POST", "/agents/tom/signals", { name: "ask" });
    await scene.advance(1);
    const [then] = (await watch(scene)).all("snapshot");
    await scene.advance(1);
    await scene.ok("PUT", "", edited);
    expect((await scene.get("/snapshot?at=2")).revision).not.toBe(then.revision);
    expect(await scene.get("/snapshot?at=1")).toEqual(then);
  });

  test("pages through more events than the scene keeps, over several keyframes", async () => {
    const big = manual(crowd(60));
    const scene = await sceneOf({ ...big, history: { keep: 400 } });
    for (let i = 0; i < 4; i++) await scene.advance(100);
    const events = createScene(big).advance(400).events();
    expect(events.length).toBeGreaterThan(6_000);
    expect(await eventsOf(scene, "from=0")).toEqual(events);
    expect(await eventsOf(scene, "from=100&to=200&agent=p7&limit=9")).toEqual(
      events.filter(({ t, agent }) => t >= 100 && t <= 200 && agent === "p7"),
    );
  });

  test("pages back through an agent's timeline, with the reasons, and then follows it", async () => {
    const scene = await sceneOf({ ...world, history: { keep: 4_000 } });
    await scene.advance(5);
    await scene.offer("mara", { kind: "Riot" });
    for (let i = 0; i < 3; i++) await scene.advance(1_000);
    const moments = [];
    const { next } = await scene.get("/agents/mara/timeline");
    for (let before = ""; before !== null; ) {
      const page = await scene.get(`/agents/mara/timeline?before=${before}`);
      moments.unshift(...page.moments);
      before = page.before;
    }
    const seqsIn = (events) => events.map(({ seq }) => seq);
    expect(seqsIn(moments.flatMap(({ events }) => events))).toEqual(seqsIn(await eventsOf(scene, "from=0&agent=mara")));
    const riot = moments.find(({ events }) => events.some(({ type }) => type === "interrupt.started"));
    expect(riot.election.weights).toContainEqual({ behaviour: riot.election.winner, weight: 2 });

    await scene.offer("mara", { kind: "Riot" });
    const news = (await scene.get(`/agents/mara/timeline?after=${next}`)).moments;
    expect(news).toMatchObject([{ t: 3_005, events: [{ type: "interrupt.accepted" }] }]);
  });

  test("is for the key only, and refuses a time that is not kept with the range that is", async () => {
    const scene = await sceneOf({ ...world, history: { keep: "hours(2)" } });
    const as = await scene.token({ scopes: ["watch"] });
    await scene.advance(200);
    for (const path of [
      "?at=199",
      "/agents?at=199",
      "/events?from=199",
      "/snapshot?at=199",
      "/history",
      "/recording",
      "/agents/mara/timeline",
    ])
      expect((await scene.send("GET", path, undefined, { as })).status, path).toBe(403);
    expect((await scene.send("POST", "/rollback", { to: 199 }, { as })).status).toBe(403);
    for (const path of ["?at=79", "/agents?at=201", "/events?from=3", "/recording?from=3"])
      expect((await scene.send("GET", path)).body.detail).toContain("from 80 to 200 s");
    expect((await scene.send("GET", "/save?at=100")).body.detail).toContain("only the present");
  });

  test("drops what is older than `keep`, and everything when that is 0 or the scene is deleted", async () => {
    const scene = await sceneOf({ ...world, history: { keep: 240 } });
    const sizes = [];
    for (let i = 0; i < 12; i++) {
      await scene.advance(60);
      sizes.push((await scene.get("/history")).bytes);
    }
    expect(sizes[11]).toBeLessThan(1.2 * sizes[5]);
    await scene.ok("PUT", "", { ...world, history: { keep: 0 } });
    expect(await scene.get("/history")).toMatchObject({ bytes: 0, off: expect.stringContaining("history.keep") });
    expect((await scene.send("GET", "?at=720")).status).toBe(422);
    await scene.ok("PUT", "", world);
    await scene.advance(1);
    expect(await scene.get("/history")).toMatchObject({ from: 720, to: 721 });
    await scene.ok("DELETE");
    expect((await scene.peek()).isEmpty).toBe(true);
  });

  test("counts its rows in the scene's usage, though the object is evicted after each", async () => {
    const scene = await sceneOf({ ...world, history: { keep: 240 } });
    const counts = async () => [(await scene.get()).usage.rowsWritten, (await scene.peek()).rowsWritten];
    const gaps = [];
    for (let i = 0; i < 7; i++) {
      await scene.advance(60);
      const [counted, written] = await counts();
      await scene.rig("evict");
      gaps.push(written - counted);
    }
    expect(new Set(gaps).size, gaps.join()).toBe(1);
  });

  test("follows the game's clock when it is set", async () => {
    const scene = await sceneOf(world);
    await scene.advance(60);
    await scene.ok("PATCH", "", { clock: { day: 3, time: "14:00" } });
    await scene.advance(60);
    expect((await scene.get("/history")).spans).toEqual([
      { from: 0, to: 60, gameTime: 8 * 3_600, rate: 60 },
      { from: 60, to: 120, gameTime: 86 * 3_600, rate: 60 },
    ]);
  });

  test("works for an agent of its own", async () => {
    const own = await region().ownAgent(world);
    const then = await own.get();
    await own.advance(10);
    expect(await own.get("?at=0")).toEqual(then);
    await rollBack(own, 0);
    expect(await own.get()).toEqual(then);
  });
});

test.each([0, 3, 3.05, 10, 25])(
  "a recording from %s s plays to the same events, whatever befell the scene",
  async (from) => {
    const scene = await sceneOf(world);
    await scene.advance(3);
    await scene.offer("mara", { kind: "Watch" });
    await visit(scene, "ana", 4);
    await scene.advance(6);
    await scene.ok("PUT", "", edited);
    await scene.advance(20);
    await rollBack(scene, 20);
    await enter(scene, "ana");
    await scene.advance(10);
    await scene.ok("PUT", "/save", await scene.get("/save"));
    await tip(scene);
    await scene.advance(5);
    const replayed = createScene(world).replay(await scene.get(`/recording?from=${from}`));
    expect(replayed.events()).toEqual(await eventsOf(scene, `from=${from}`));
    expect(replayed.agents()).toEqual((await scene.get("/agents")).agents);
  },
);

describe("a rollback", () => {
  test("brings back the scene and its world, starts a branch, and can be undone", async () => {
    const scene = await sceneOf(world);
    await scene.offer("mara", { kind: "Watch" });
    await scene.advance(2);
    const then = await look(scene);
    await scene.advance(8);
    await scene.ok("PUT", "", edited);
    await scene.advance(10);
    const left = await look(scene);

    const { undo } = await rollBack(scene, 2);
    await scene.rig("evict");
    expect(await look(scene)).toEqual(then);
    await scene.advance(18);
    const branch = await look(scene);
    await scene.advance(1);
    expect(await look(scene, 20)).toEqual(branch);

    await scene.ok("POST", "/rollback", { undo });
    expect(await look(scene)).toEqual(left);
    expect(await look(scene, 2)).toEqual(then);
    expect((await scene.send("POST", "/rollback", { undo: "999" })).status).toBe(422);
  });

  test("undoes a loaded save", async () => {
    const scene = await sceneOf(world);
    const save = await scene.get("/save");
    await visit(scene, "ana", 4);
    const before = await look(scene);
    await scene.ok("PUT", "/save", save);
    await scene.ok("POST", "/rollback", { undo: (await scene.get("/history")).undo[0].id });
    expect([await look(scene), await bonds(scene)]).toEqual([before, { ana: { bond: 4 } }]);
  });

  test("brings back the relations about absent players", async () => {
    const scene = await sceneOf(world);
    await visit(scene, "ana", 1);
    await visit(scene, "bo", 2);
    await scene.advance(1);
    await visit(scene, "ana", 10);
    await visit(scene, "cy", 30);
    const { undo } = await rollBack(scene, 2);
    expect(await bonds(scene)).toEqual({ ana: { bond: 1 }, bo: { bond: 2 } });
    await scene.ok("POST", "/rollback", { undo });
    expect(await bonds(scene)).toEqual({ ana: { bond: 10 }, bo: { bond: 2 }, cy: { bond: 30 } });
  });

  test("takes back no receipt, event number or order id, and reopens an order under its old id", async () => {
    const scene = await sceneOf(world);
    const ask = async (agent) => {
      await scene.ok("POST", `/agents/${agent}/signals`, { name: "ask" });
      await scene.advance(1);
      return (await scene.get("/orders")).orders.find((order) => order.agent === agent).id;
    };
    const first = await ask("mara");
    await scene.advance(1);
    await scene.ok("POST", `/orders/${first}`, { outcome: "success" });
    const second = await ask("tom");
    const keyedTip = () => scene.ok("POST", "/agents/mara/signals", { name: "tip" }, { "Idempotency-Key": "tip" });
    await keyedTip();
    const { next } = await scene.get("/events");

    const keyed = () => scene.ok("POST", "/rollback", { to: 1 }, { "Idempotency-Key": "back" });
    const answer = await keyed();
    expect((await scene.get(`/events?after=${next}`)).events).toMatchObject([
      { seq: next + 1, type: "order.cancelled", order: second },
      { seq: next + 2, type: "order.issued", order: first },
    ]);
    await keyedTip();
    expect([first, second]).not.toContain(await ask("tom"));
    expect(await keyed()).toEqual(answer);
    expect([(await scene.get()).t, (await scene.get("/agents/mara")).blackboard.coins]).toEqual([2, 0]);
  });

  test("leaves travellers where they are", async () => {
    const { scene: place, wait } = region();
    const here = await place(world);
    const there = await place({ ...world, agents: [{ id: "zed", archetype: "porter", blackboard: { coins: 7 } }] });
    await here.advance(5);
    await here.ok("POST", "/agents/tom/travel", { to: there.id });
    await there.ok("POST", "/agents/zed/travel", { to: here.id });
    await wait();
    await until(async () => (await there.send("GET", "/agents/zed")).status === 404);
    await until(async () => (await here.send("GET", "/agents/tom")).status === 404);
    expect((await rollBack(here, 1)).travellers).toEqual({ kept: ["zed"], leftOut: ["tom"] });
    expect((await here.get("/agents")).agents).toMatchObject([{ id: "mara" }, { id: "zed", blackboard: { coins: 7 } }]);
  });

  test("leaves a real clock on the wall's time, and time runs on from there", async () => {
    const scene = await woundSceneOf(yard({ clock: { timeZone: "Asia/Tokyo" } }));
    await scene.wait(600);
    const { clock } = await scene.get();
    expect(await rollBack(scene, 10)).toMatchObject({ t: 10, clock: { time: clock.time, date: clock.date } });
    await scene.wait(5);
    expect((await scene.get()).t).toBe(15);
  });

  test("keeps a player who has a socket, and soon removes one who has left", async () => {
    const scene = await woundSceneOf(world);
    await enter(scene, "gone");
    await scene.advance(2);
    await leave(scene, "gone");
    const socket = await watch(scene, { as: await scene.token({ player: "ana", scopes: ["watch"], at: [1, 0] }) });
    const players = async () =>
      (await scene.get("/entities")).entities.filter(({ player }) => player).map(({ id }) => id);
    await rollBack(scene, 1);
    await until(() => socket.all("snapshot").at(-1).t === 1);
    expect((await players()).sort()).toEqual(["ana", "gone"]);
    await scene.wait(31);
    expect(await players()).toEqual(["ana"]);
  });
});

test("forgetting a player ends the history that names them, and no other", async () => {
  const scene = await sceneOf({ ...world, history: { keep: 400 } });
  await visit(scene, "ana", 4);
  await scene.advance(100);
  await visit(scene, "anabel", 5);
  await scene.ok("DELETE", "/players/nobody");
  expect((await scene.get("/history")).from).toBe(0);
  await scene.ok("DELETE", "/players/ana");
  const { from } = await scene.get("/history");
  expect(from).toBe(101);
  expect(JSON.stringify(await scene.get("/recording"))).not.toMatch(/ana\b/);
  await rollBack(scene, from);
  expect(await bonds(scene)).toEqual({ anabel: { bond: 5 } });
});
