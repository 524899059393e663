import { expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { TownsfolkClient } from "../../src/client/index.ts";
import { sceneOf, until, url } from "./support/scenes.ts";
import { watch } from "./support/sockets.ts";

const village = {
  clock: { mode: "manual" },
  maps: { town: { rows: ["......", "......", "......"] }, store: { rows: ["#####", "#...#", "#####"] } },
  shared: { isOpen: true },
  entities: [
    { id: "door", at: [4.5, 1.5], portal: { to: "mat", when: "shared.isOpen" } },
    { id: "mat", map: "store", at: [1.5, 1.5] },
  ],
  jobs: { shop: { duties: [{ steps: [{ goTo: "mat" }, { play: "browse", for: 99 }] }] } },
  archetypes: { shopper: { job: "shop", radius: 0.3, speed: 1 }, clerk: { radius: 0.3 } },
  agents: [
    { id: "bo", archetype: "shopper", at: [0.5, 1.5] },
    { id: "clerk", archetype: "clerk", map: "store", at: [3.5, 1.5] },
  ],
};

const tokenFor = (scene, grant = {}) =>
  scene.token({ player: "ana", scopes: ["watch", "move", "pause"], at: [4, 1.5], ...grant });
const ids = (records) => records.map(({ id }) => id);

async function liveOf(scene, token, options?) {
  const live = new TownsfolkClient({ url, token, WebSocket }).scene(scene.id).live(options);
  onTestFinished(() => live.close());
  await live.ready;
  return live;
}

test("maps and paths are read by name", async () => {
  const scene = await sceneOf(village);
  expect(await scene.get("/map")).toMatchObject({ name: "town", maps: ["town", "store"] });
  expect(await scene.get("/map?name=store")).toMatchObject({ name: "store", rows: village.maps.store.rows });
  expect((await scene.send("GET", "/map?name=stor")).body).toMatchObject({ status: 404, detail: /"store"/ });
  expect(await scene.get("/path?from=1.5,1.5&to=3.5,1.5&map=store")).toMatchObject({ length: 2 });
  expect(await scene.get("/path?from=0.5,1.5&to=3.5,1.5&toMap=store")).toMatchObject({
    length: 6,
    beyond: [{ portal: "door", map: "store" }],
  });
});

test("a token takes its own player through an open portal, and changes map in no other way", async () => {
  const scene = await sceneOf(village);
  const as = await tokenFor(scene);
  await watch(scene, { as });
  await scene.ok("PUT", "/entities/cy", { player: true, at: [4, 1] });
  const status = async (method, path, body?) => (await scene.send(method, path, body, { as })).status;
  expect(await status("PATCH", "/entities/ana", { map: "store" })).toBe(403);
  expect(await status("PATCH", "/entities/ana", { at: [4, 1.5, 0, "store"] })).toBe(422);
  expect(await status("POST", "/entities/cy/pass")).toBe(403);
  await scene.ok("PATCH", "", { shared: { isOpen: false } });
  expect(await status("POST", "/entities/ana/pass")).toBe(409);
  await scene.ok("PATCH", "", { shared: { isOpen: true } });
  expect(await scene.ok("POST", "/entities/ana/pass", undefined, { as })).toEqual({ at: [1.5, 1.5], map: "store" });
  const watcher = await tokenFor(scene, { scopes: ["watch"] });
  expect((await scene.send("POST", "/entities/ana/pass", {}, { as: watcher })).status).toBe(403);
});

test("a token's reach ends at the edge of its player's map", async () => {
  const scene = await sceneOf(village);
  const as = await tokenFor(scene, { map: "store", at: [1.5, 1.5] });
  await watch(scene, { as });
  expect((await scene.send("PUT", "/agents/clerk/pause", {}, { as })).status).toBe(200);
  expect((await scene.send("PUT", "/agents/bo/pause", {}, { as })).body.detail).toMatch("on another map");
});

test("a socket watches one map, and sees an agent come through the door", async () => {
  const scene = await sceneOf(village);
  const [town, store, all] = await Promise.all(
    ["area=0,0,9,9", "map=store", ""].map((query) => watch(scene, { query })),
  );
  expect([town, store, all].map(({ copy }) => ids(copy.agents))).toEqual([["bo"], ["clerk"], ["bo", "clerk"]]);
  await scene.advance(5);
  await until(() => town.last.t === 5 && store.last.t === 5);
  expect([town, store].map(({ copy }) => ids(copy.agents))).toEqual([[], ["bo", "clerk"]]);
  for (const { events } of [town, store]) expect(events).toContainEqual(expect.objectContaining({ portal: "door" }));
  store.send({ type: "watch", area: null, map: "stor" });
  expect(await until(() => store.all("error")[0])).toMatchObject({ status: 404, detail: /"store"/ });
});

test("an area goes through the door with its player, and moves from before it are dropped", async () => {
  const scene = await sceneOf(village);
  const live = await liveOf(scene, await tokenFor(scene), { area: [0, 0, 9, 9] });
  const crossed = new Promise((resolve) => live.on("event", resolve));
  expect([...live.agents.keys()]).toEqual(["bo"]);
  const passage = live.pass();
  live.move([3.9, 1.5]);
  expect(await passage).toEqual({ at: [1.5, 1.5], map: "store" });
  expect(await crossed).toMatchObject({ type: "portal.crossed", agent: "ana", map: "store" });
  expect([...live.agents.keys()]).toEqual(["clerk"]);
  expect(live.positionOf("ana")).toMatchObject({ x: 1.5, y: 1.5, map: "store" });
  await live.send({ type: "pause", agent: "clerk" });
  expect(await scene.get("/entities/ana")).toMatchObject({ at: [1.5, 1.5], map: "store" });
});

test("the client draws a walker going round a player", async () => {
  const scene = await sceneOf(village);
  const live = await liveOf(scene, await tokenFor(scene, { at: [2.5, 1.5] }));
  await scene.advance(1);
  await until(() => live.t === 1 && live.positionOf("bo"));
  await scene.advance(1);
  await until(() => live.t === 2 && Math.abs(live.positionOf("bo").y - 1.5) > 0.55);
  expect(live.agent("bo").at[1]).toBe(1.5);
});
