import { expect, test } from "vitest";
import { emptyScene, sceneOf, until, woundSceneOf } from "./support/scenes.ts";

/** A day lasts `dayLength` seconds, and spring is over after the first. */
const village = (clock) => ({
  clock,
  calendar: { seasons: { spring: 1, summer: 9 } },
  shared: { crop: "none" },
  rules: [{ at: "06:00", do: [{ set: { "shared.crop": "season" } }, { emit: "dawn", data: { weekday: "weekday" } }] }],
  schedules: {
    farmer: [{ from: "07:00", to: "19:00", when: "shared.crop == 'summer'", play: "reap" }, { play: "rest" }],
  },
  archetypes: { farmer: { schedule: "farmer" } },
  agents: [{ id: "mara", archetype: "farmer" }],
});

const told = ({ events }) =>
  events.flatMap(({ type, name, t }) => (/^emitted|started$/.test(type) ? `${name} ${t}` : []));

test("real alarms alone carry an evicted town through a change of day and of season", async () => {
  const scene = await sceneOf(village({ dayLength: 4.8, start: "20:00" }));
  await scene.rig("evict");
  const story = await until(async () => told(await scene.peek()).length >= 3 && told(await scene.peek()));
  expect(story.slice(0, 3)).toEqual(["rest 0", "dawn 2", "reap 2.2"]);
  expect((await scene.get()).shared.crop).toBe("summer");
});

test("PATCH sets the time, and that outlasts a restart", async () => {
  const scene = await woundSceneOf(village({}));
  const patched = await scene.ok("PATCH", "", { clock: { day: 3, time: "noon", paused: true } });
  expect(patched).toMatchObject({
    t: 0,
    shared: { crop: "summer" },
    clock: { weekday: "thu", time: "12:00", paused: true },
  });
  await scene.rig("evict");
  expect((await scene.get()).clock).toEqual(patched.clock);
  expect((await scene.send("PATCH", "", { clock: { time: "soon" } })).status).toBe(422);
});

test.each([
  ["a sleep", { sleepAfter: 600 }],
  ["days unwatched", { whenUnwatched: "pause" }],
])("a real clock shows the wall's time after %s, and its missed rule has run once", async (_, settings) => {
  const scene = emptyScene();
  await scene.rig("set", { now: Date.parse("2036-03-07T12:00:30+09:00") });
  await scene.ok("PUT", "", village({ timeZone: "Asia/Tokyo", ...settings }));
  await scene.wait(5 * 86_400);
  await scene.rig("evict");
  expect((await scene.get()).clock).toMatchObject({ day: 5, weekday: "wed", date: "2036-03-12", time: "12:00" });
  expect((await scene.events()).filter(({ name }) => name === "dawn")).toHaveLength(1);
});
