import { expect, test } from "vitest";
import { receiver } from "./support/receiver.ts";
import { sceneOf, until, woundSceneOf } from "./support/scenes.ts";
import { manual, withShift, yard } from "./support/worlds.ts";

const DAY = 86_400;

test("a real alarm alone moves an evicted scene and changes a shift", async () => {
  const scene = await sceneOf(withShift("07:00", "08:02"));
  await scene.rig("evict");
  const ended = await until(async () => (await scene.peek()).events.find(({ type }) => type === "shift.ended"));
  expect(ended.t).toBe(2);
});

test("an unwatched scene wakes at each shift change, and otherwise every five minutes", async () => {
  const scene = await woundSceneOf(withShift("07:00", "14:00"));
  const nextWake = async () => scene.peek().then(({ alarmAt, now }) => (alarmAt - now) / 1000);
  expect(await nextWake()).toBe(300);
  await scene.wait(300);
  expect(await nextWake()).toBe(60);
  await scene.wait(60);
  expect((await scene.peek()).events.map(({ type }) => type)).toContain("shift.ended");
});

/** Mara sweeps for that many seconds, and then does `node`. */
const sweepingThen = (seconds, node, more = {}) => ({
  behaviours: { sweep: { priority: 1, steps: [{ repeat: seconds, do: { play: "sweep", for: 1 } }, node] } },
  archetypes: { sweeper: { behaviours: ["sweep"] } },
  agents: [{ id: "mara", archetype: "sweeper" }],
  ...more,
});

test("an unwatched scene wakes on the tick of an order, and looking ahead for it leaves no trace", async () => {
  const { url, posts } = await receiver();
  const scene = await woundSceneOf(sweepingThen(200, { order: "ring" }, { webhooks: [{ url, orders: true }] }));
  await scene.wait(199);
  const { alarmAt, now } = await scene.peek();
  expect([alarmAt - now, posts, await scene.get("/orders")]).toEqual([1_000, [], { orders: [] }]);
  expect((await scene.events()).at(-1).t).toBe(199);
  await scene.wait(1);
  await until(() => posts.length > 0);
  expect(posts).toMatchObject([{ timestamp: new Date(alarmAt).toISOString(), data: { name: "ring", t: 200 } }]);
});

test("a traveller leaves an unwatched scene on the tick of its `travel` node", async () => {
  const port = await sceneOf(manual(sweepingThen(1, { wait: 1 }, { agents: [] })));
  const scene = await woundSceneOf(sweepingThen(200, { travel: `'${port.id}'` }));
  await scene.wait(200);
  await until(async () => (await port.send("GET", "/agents/mara")).status === 200);
});

test("however short its shifts, a scene wakes under 600 times a day, for three rows each", async () => {
  const world = withShift("09:00", "17:00", { clock: { dayLength: 120, tick: 1 }, needs: { hunger: {} } });
  const scene = await woundSceneOf(world);
  await scene.wait(DAY);
  const { t, usage } = await scene.get();
  expect(t).toBe(DAY);
  expect(usage.alarms).toBeLessThan(600);
  // Besides the wakes: creating the scene, and the four keyframes of a quiet day.
  expect(usage.rowsWritten).toBeLessThanOrEqual(3 * usage.alarms + 20);
  expect(usage.rowsWritten).toBe((await scene.peek()).rowsWritten);
  expect(usage.monthlyCost).toBeLessThan(0.1);
});

test("reads of a scene in memory write nothing", async () => {
  const scene = await woundSceneOf(yard());
  const { rowsWritten } = await scene.peek();
  for (const t of [3, 6, 9]) {
    await scene.wait(3);
    expect((await scene.get()).t).toBe(t);
  }
  expect((await scene.peek()).rowsWritten).toBe(rowsWritten);
});

test.each([
  ["manual", manual(yard())],
  ["paused while unwatched", yard({ clock: { whenUnwatched: "pause" } })],
])("a scene that is %s has no alarm, and its time stands still", async (_, world) => {
  const scene = await woundSceneOf(world);
  await scene.wait(1_000);
  expect((await scene.get()).t).toBe(0);
  expect((await scene.peek()).alarmAt).toBeNull();
});

test("a forgotten scene goes to sleep, and does not make up the time when it is woken", async () => {
  const scene = await woundSceneOf(yard({ clock: { sleepAfter: 700 } }));
  await scene.wait(DAY);
  expect((await scene.peek()).alarmAt).toBeNull();
  expect((await scene.get()).t).toBe(700);
  await scene.wait(5);
  expect((await scene.get()).t).toBe(705);
});

test("the clock can be paused, hurried and advanced", async () => {
  const scene = await woundSceneOf(yard());
  const timeAfter = async (clock, seconds) => {
    await scene.ok("PATCH", "", { clock });
    await scene.wait(seconds);
    return (await scene.get()).t;
  };
  expect(await timeAfter({ paused: true }, 100)).toBe(0);
  expect(await timeAfter({ paused: false, speed: 4 }, 20)).toBe(80);
  await scene.advance(10);
  expect(await timeAfter({ speed: 1 }, 20)).toBe(110);
});

test("a wall clock that goes back does not take scene time with it", async () => {
  const scene = await woundSceneOf(yard());
  await scene.wait(20);
  await scene.offer("mara", { kind: "Watch" });
  await scene.rig("set", { now: (await scene.peek()).now - 15_000 });
  await scene.rig("evict");
  expect((await scene.get()).t).toBe(20);
});

test.each([
  ["changes of speed", (scene, i) => scene.ok("PATCH", "", { clock: { speed: i % 2 ? 1 : 3 } }), 2],
  ["advances", (scene) => scene.advance(1), 41],
])("%s that come faster than ticks do not hold the clock back", async (_, change, t) => {
  const scene = await woundSceneOf(yard());
  for (let i = 0; i < 40; i++) {
    await change(scene, i);
    await scene.wait(0.025);
  }
  expect((await scene.get()).t).toBe(t);
});
