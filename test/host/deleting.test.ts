import { expect, test } from "vitest";
import { emptyScene, sceneOf } from "./support/scenes.ts";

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
