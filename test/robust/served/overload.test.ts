import { expect, test } from "vitest";
import { HOST_LIMITS } from "../../../workers/core/limits.ts";
import { emptyScene, sceneOf, stateOf, woundSceneOf } from "../../host/support/scenes.ts";
import { Watcher, watch } from "../../host/support/sockets.ts";
import { rogueWorld, times } from "../support/worlds.ts";

const WEEK = 7 * 86_400;
const realtime = { clock: { mode: "realtime" } };
/** Just short of being paused, on every tick. */
const TOIL = [{ repeat: 90_000, do: { check: true } }];

/** As after an outage: the wall clock has moved on, and no alarm has rung. */
async function leftForAWeek(world) {
  const scene = await woundSceneOf(world);
  await scene.rig("set", { now: (await scene.peek()).now + WEEK * 1_000 });
  await scene.rig("hibernate");
  return scene;
}

test("a light scene makes up a week's backlog exactly", async () => {
  const world = rogueWorld([{ wait: 600 }], realtime);
  world.behaviours.beat.steps[0].wait = 60;
  const scene = await leftForAWeek(world);
  expect(await scene.get()).toMatchObject({ t: WEEK, clock: { slipped: 0 } });
  expect((await scene.get("/agents/bystander")).blackboard.beats).toBeCloseTo(WEEK / 60, -2);
});

test("a heavy scene answers while it tries to catch up, then lets its clock slip, says by how much, and rests", async () => {
  const scene = await leftForAWeek(rogueWorld(TOIL, { clock: { mode: "realtime", tick: 0.05 } }));
  expect((await scene.get()).t).toBeLessThan(60);

  await scene.wait(1);
  const { alarmAt, now } = await scene.peek();
  expect(alarmAt - now).toBeGreaterThan(60_000);
  const { t, clock } = await scene.get();
  expect(clock.slipped).toBeGreaterThan(WEEK - 60);
  expect(Math.floor(t + clock.slipped)).toBeOneOf([WEEK, WEEK + 1]);
  expect((await scene.get("/agents/bystander")).blackboard.beats).toBeGreaterThan(0);
});

test("an advance that is too long or too much work is refused, and changes nothing", async () => {
  const scene = await sceneOf(rogueWorld(TOIL));
  const before = await stateOf(scene);
  const detailOf = async (seconds) => (await scene.send("POST", "/advance", { seconds })).body.detail;
  expect(await detailOf(31 * 86_400 + 1)).toMatch(/at most 2678400/);
  expect(await detailOf(3_600)).toMatch(/too much work.*under \d+ s/);
  expect(await stateOf(scene)).toEqual(before);
});

test("an advance that 0.1.0 accepted is accepted, however much its searches now weigh", async () => {
  // Pillars, and a wall with a gap at its far end.
  const isWall = (x, y) => (x === 64 && y < 127) || (x % 2 === 1 && y % 2 === 1 && y < 127);
  const rows = times(128, (y) => times(128, (x) => (isWall(x, y) ? "#" : ".")).join(""));
  const steps = [{ goTo: [66.5, 0.5] }, { goTo: [62.5, 0.5] }];
  const scene = await sceneOf(rogueWorld(steps, { map: { rows }, rogue: { speed: 100 } }));
  // 0.1.0 counts 9.5 million steps for this, of the 10 million that it allows.
  expect((await scene.ok("POST", "/advance", { seconds: 120_000 })).t).toBe(120_000);
});

/** Once `hoarding`, each of a crowd keeps an order of 60 KB open. */
const hoarders = (more = {}) =>
  rogueWorld([{ order: "keep", with: { text: "text" }, when: "shared.hoarding" }], {
    count: 600,
    blackboard: { text: "x".repeat(60_000) },
    shared: { hoarding: false, coins: 0 },
    ...more,
  });

test("a world that would be too large to store is refused, and nothing is stored", async () => {
  const scene = emptyScene();
  const { status, body } = await scene.send("PUT", "", hoarders({ shared: { hoarding: true } }));
  expect([status, body.detail]).toEqual([413, expect.stringMatching(/state is over/)]);
  expect(await scene.peek()).toMatchObject({ isEmpty: true, alarmAt: null });
});

test("a scene that outgrows its storage by itself is set aside, and can be exported and restored", async () => {
  const scene = await woundSceneOf(hoarders(realtime));
  await scene.ok("PATCH", "", { shared: { hoarding: true, coins: 7 } });
  await scene.wait(3_600);
  for (let wakes = 0; wakes < HOST_LIMITS.attempts; wakes++) await scene.send("GET");
  expect((await scene.get()).setAside).toBe(true);
  expect((await scene.peek()).alarmAt).toBeNull();

  const save = await scene.get("/save");
  await scene.ok("PUT", "/save", { ...save, shared: { ...save.shared, hoarding: false } });
  await scene.wait(3);
  expect(await scene.get()).toMatchObject({ setAside: false, shared: { coins: 7 } });
  expect((await scene.get("/agents/bystander")).blackboard.beats).toBeGreaterThan(0);
});

test.each([
  ["world", "PUT", "", HOST_LIMITS.worldBytes, "{}"],
  ["save", "PUT", "/save", HOST_LIMITS.saveLength, '{"format":"townsfolk-save","version":1,"t":0}'],
  ["body", "PATCH", "", HOST_LIMITS.bodyBytes, "{}"],
])("a %s at its limit is taken, and one byte more is refused", async (_, method, path, limit, text) => {
  const scene = await sceneOf({});
  expect((await scene.send(method, path, text.padEnd(limit))).status).toBe(200);
  expect((await scene.send(method, path, text.padEnd(limit + 1))).status).toBe(413);
});

test("the socket after the last that a scene takes is closed, and the rest stay open", async () => {
  const scene = await sceneOf({ clock: { mode: "manual" } });
  for (let open = 0; open < HOST_LIMITS.sockets; open += 100) await Promise.all(times(100, () => watch(scene)));
  expect(await new Watcher(scene.base).closed).toBe(4429);
  expect((await scene.peek()).sockets).toBe(HOST_LIMITS.sockets);
});
