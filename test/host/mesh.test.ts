import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { fromYUp, TownsfolkClient, toYUp } from "../../src/client/index.ts";
import { bakeWorld, createScene } from "../../src/index.ts";
import { house } from "../space/levels.ts";
import { emptyScene, sceneOf, until, url } from "./support/scenes.ts";
import { watch } from "./support/sockets.ts";

const written = {
  clock: { mode: "manual" },
  map: { mesh: house() },
  entities: [
    { id: "bed", at: [2, 2, 3], tags: ["stop"] },
    { id: "hearth", at: [2, 2, 0], tags: ["stop"] },
    { id: "well", at: [17, 8], tags: ["stop"] },
    { id: "gate", at: [15, 6], size: [1, 6], blocks: true },
  ],
  jobs: { roam: { duties: [{ steps: [{ goTo: "anyOf('stop')", for: "random() * 3" }] }] } },
  archetypes: {
    guest: { job: "roam", radius: 0.3, senses: { sight: { range: 6 } }, on: { noticed: [{ emit: "hello" }] } },
    guard: {},
  },
  agents: [
    { id: "guest", archetype: "guest", at: "well", count: 6 },
    { id: "guard", archetype: "guard", at: [4, 2, 3] },
  ],
};
const inn = bakeWorld(written);

async function liveOf(scene, token) {
  const live = new TownsfolkClient({ url, token, WebSocket }).scene(scene.id).live();
  onTestFinished(() => live.close());
  await live.ready;
  return live;
}

test("workerd gives the same events as Node, across an eviction and in the past", async () => {
  const [scene, local] = [await sceneOf(inn), createScene(inn)];
  await scene.advance(13);
  const earlier = local.advance(13).agent("guest1").at;
  await scene.rig("evict");
  await scene.advance(27);
  expect(await scene.events()).toEqual(local.advance(27).events());
  expect(local.events({ type: "emitted" }).length).toBeGreaterThan(5);
  expect((await scene.get("/agents/guest1?at=13")).at).toEqual(earlier);
});

test("a Worker bakes nothing, and says who does", async () => {
  const { status, body } = await emptyScene().send("PUT", "", written);
  expect([status, body.errors]).toMatchObject([
    422,
    [{ path: "map.mesh", message: expect.stringContaining("bakeWorld") }],
  ]);
});

test("the map is given as polygons, and paths take heights", async () => {
  const scene = await sceneOf(inn);
  const { rows, mesh } = await scene.get("/map");
  expect([rows, mesh.walker.radius, mesh.walls.length > 8]).toEqual([[], 0.3, true]);
  const { points } = await scene.get("/path?from=2,2&to=2,2,3");
  expect([points[0], points.at(-1)]).toEqual([
    [2, 2, 0],
    [2, 2, 3],
  ]);
});

test("a token's reach and speed are measured to where a place snaps", async () => {
  const scene = await sceneOf(inn);
  const as = await scene.token({ player: "ana", scopes: ["watch", "move", "pause"], at: [4, 2], reach: 2, speed: 1 });
  await watch(scene, { as });
  const status = async (method, path, body) => (await scene.send(method, path, body, { as })).status;
  expect(await status("PUT", "/agents/guard/pause", {})).toBe(403);
  expect(await status("PATCH", "/entities/ana", { at: [4, 2, 1.6] })).not.toBe(200);
  await scene.ok("PATCH", "/entities/ana", { at: [4, 3, 3] });
  expect(await status("PATCH", "/entities/ana", { at: [4, 3.1, 3] })).toBe(200);
  expect(await status("PUT", "/agents/guard/pause", {})).toBe(200);
});

test("the client moves and draws in three dimensions", async () => {
  const scene = await sceneOf(inn);
  const live = await liveOf(scene, await scene.token({ player: "ana", scopes: ["watch", "move"] }));
  live.move(fromYUp({ x: 1, y: 3, z: 2 }), 0);
  await until(() => live.entities.has("ana"));
  expect(toYUp(live.positionOf("ana"))).toEqual({ x: 1, y: 3, z: 2, rotationY: Math.PI / 2 });
  expect(toYUp(live.agents.get("guard").at)).toEqual({ x: 4, y: 3, z: 2, rotationY: 0 });
});

test("on flat ground, a move's third coordinate is ignored", async () => {
  const scene = await sceneOf({ clock: { mode: "manual" } });
  const live = await liveOf(scene, await scene.token({ player: "ana", scopes: ["watch", "move"] }));
  live.move([1, 2, 3]);
  expect((await until(() => live.entities.get("ana"))).at).toEqual([1, 2]);
});
