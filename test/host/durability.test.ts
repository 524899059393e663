import { expect, test } from "vitest";
import { sceneOf, stateOf, woundSceneOf } from "./support/scenes.ts";
import { crowd, manual, yard } from "./support/worlds.ts";

const comparable = ({ view: { id: _, ...view }, ...rest }) => ({ view, ...rest });

test.each([
  ["small", 3],
  ["journaled", 1_500],
])("an evicted %s scene goes on exactly, with its interrupt and cooldowns", async (_, count) => {
  const [steady, evicted] = [await sceneOf(manual(crowd(count))), await sceneOf(manual(crowd(count)))];
  const script = [
    (scene) => scene.advance(1),
    (scene) => scene.offer("p1", { kind: "Watch", source: "juggler" }),
    (scene) => scene.advance(2),
    (scene) => scene.ok("POST", "/agents/p2/signals", { name: "tip" }),
    (scene) => scene.advance(6),
  ];
  for (const step of script) {
    await Promise.all([step(steady), step(evicted)]);
    await evicted.rig("evict");
  }
  if (count > 1_000) expect((await evicted.peek()).journal).toBeGreaterThan(0);
  expect(comparable(await stateOf(evicted))).toEqual(comparable(await stateOf(steady)));
  const again = await evicted.offer("p1", { kind: "Watch" });
  expect(again).toEqual(await steady.offer("p1", { kind: "Watch" }));
  expect(again.reason).toBe("OnCooldown");
});

test("simultaneous offers never pass the cap", async () => {
  const scene = await sceneOf(manual(crowd(60)));
  await scene.ok("PATCH", "", { interrupts: { maxConcurrent: 5 } });
  await scene.rig("evict");
  const results = await Promise.all(Array.from({ length: 60 }, (_, i) => scene.offer(`p${i + 1}`, { kind: "Riot" })));
  expect(results.filter(({ accepted }) => accepted)).toHaveLength(5);
  expect(results.filter(({ reason }) => reason === "GlobalCapReached")).toHaveLength(55);
  await scene.rig("evict");
  expect((await scene.get("/interrupts")).active).toHaveLength(5);
});

test("a change that cannot be stored is refused, and is not in memory either", async () => {
  const scene = await sceneOf(manual(yard()));
  const before = await stateOf(scene);
  await scene.rig("set", { failingWrites: 1 });
  const answer = await scene.send("POST", "/agents/mara/interrupts", { kind: "Watch" });
  expect(answer.status).toBe(500);
  expect(answer.body.detail).not.toContain("disk");
  expect(await stateOf(scene)).toEqual(before);
  expect((await scene.peek()).logs.join()).toContain("the disk is full");
});

test("an alarm that fails sets another", async () => {
  const scene = await woundSceneOf(yard());
  await scene.rig("set", { failingWrites: 1 });
  await scene.wait(400);
  expect((await scene.peek()).events.at(-1).t).toBeGreaterThan(300);
});

async function setAsideScene() {
  const scene = await sceneOf(yard());
  await scene.ok("PATCH", "/agents/mara", { blackboard: { coins: 7 } });
  await scene.rig("set", { killedWakes: 3 });
  await scene.rig("evict");
  for (let wake = 0; wake < 3; wake++) await scene.send("GET");
  return scene;
}

test("a scene that is killed on three wakes is set aside, with no alarm, and can be exported and restored", async () => {
  const scene = await setAsideScene();
  expect((await scene.get()).setAside).toBe(true);
  expect((await scene.send("GET", "/agents/mara")).status).toBe(409);
  expect((await scene.peek()).alarmAt).toBeNull();

  await scene.ok("PUT", "/save", await scene.get("/save"));
  await scene.rig("evict");
  expect((await scene.get("/agents/mara")).blackboard.coins).toBe(7);
  expect((await scene.peek()).alarmAt).not.toBeNull();
});

test("a scene that is set aside can be deleted", async () => {
  const scene = await setAsideScene();
  await scene.ok("DELETE");
  expect((await scene.peek()).isEmpty).toBe(true);
});

test("a scene stored by a later release is refused and left untouched", async () => {
  const scene = await sceneOf(manual(yard()));
  await scene.rig("stampVersion", 2);
  const { rowsWritten } = await scene.peek();
  expect((await scene.send("PUT", "", manual(yard()))).body).toMatchObject({
    status: 409,
    detail: expect.stringMatching(/newer/),
  });
  expect((await scene.peek()).rowsWritten).toBe(rowsWritten);
});
