import { expect, test } from "vitest";
import { emptyScene, sceneOf } from "./support/scenes.ts";

const world = { clock: { mode: "manual" } };

test.each([
  { type: "fromTheFuture" },
  { type: "read", read: { of: "theFuture" } },
  { type: "command", command: { type: "fromTheFuture" } },
])("an object answers 503 to a request that it does not know: %j", async (ask) => {
  const scene = await sceneOf(world);
  expect(await scene.rig("ask", { scene: scene.id, ask })).toMatchObject({ ok: false, status: 503 });
});

test("so does an object that has no scene, since the request might have created one", async () => {
  const scene = emptyScene();
  expect(await scene.rig("ask", { scene: scene.id, ask: { type: "fromTheFuture" } })).toMatchObject({ status: 503 });
});

test.each([
  ["ticket", "POST", "/tickets"],
  ["read", "GET", "/orders"],
])("the Worker takes an old object's empty answer to a %s for a 503", async (ignores, method, path) => {
  const scene = await sceneOf(world);
  await scene.rig("set", { ignores });
  const { status, headers } = await scene.send(method, path);
  expect([status, headers.get("Retry-After")]).toEqual([503, "1"]);
});
