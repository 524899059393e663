import { expect, test } from "vitest";
import { region } from "./support/region.ts";
import { emptyScene, sceneOf } from "./support/scenes.ts";
import { crowd, manual, yard } from "./support/worlds.ts";

const empty = manual(yard({ agents: [] }));
const travel = (scene, agent, to) => scene.ok("POST", `/agents/${agent}/travel`, { to: to.id });
const idsIn = async (scene) => (await scene.get("/agents?limit=1000")).agents.map(({ id }) => id);

test("a deleted scene takes no more storage than one that never was", async () => {
  const scene = await sceneOf({
    archetypes: { a: { behaviours: ["b"] } },
    behaviours: { b: { priority: 1, steps: [{ wait: 1 }] } },
    agents: [{ id: "a", archetype: "a" }],
  });
  expect((await scene.peek()).alarmAt).not.toBeNull();
  await scene.ok("DELETE");
  const { databaseSize } = await emptyScene().peek();
  expect(await scene.peek()).toMatchObject({ databaseSize, alarmAt: null });
});

test("deleting a scene first hands over everyone who is leaving it", async () => {
  const { scene } = region();
  const [here, there] = [await scene(manual(crowd(3))), await scene(empty)];
  await here.rig("set", { isCutOff: true });
  for (const agent of await idsIn(here)) await travel(here, agent, there);
  await here.rig("set", { isCutOff: false });
  await here.rig("evict");
  await here.ok("DELETE");
  expect((await idsIn(there)).sort()).toEqual(["p1", "p2", "p3"]);
});

test("a scene whose traveller cannot be handed over is deleted only by force", async () => {
  const { scene } = region();
  const [here, there] = [await scene(manual(yard())), await scene(empty)];
  await here.rig("set", { isCutOff: true });
  await travel(here, "mara", there);
  const { status, body } = await here.send("DELETE");
  expect([status, body.detail]).toEqual([503, expect.stringContaining("force=true")]);
  expect(await idsIn(here)).toContain("mara");
  await here.ok("DELETE", "?force=true");
  expect((await here.peek()).isEmpty).toBe(true);
});

test("deleting a scene that passed a traveller on does not thaw the first copy", async () => {
  const { scene, wait } = region();
  const [first, second, third] = [await scene(manual(yard())), await scene(empty), await scene(empty)];
  await first.rig("set", { faults: [null, "the answer is lost"] });
  await travel(first, "mara", second);
  await wait();
  await travel(second, "mara", third);
  await wait();
  await second.ok("DELETE", "?force=true");
  await wait(60);
  expect([await idsIn(first), await idsIn(third)]).toEqual([["tom"], ["mara"]]);
});
