import { fileURLToPath } from "node:url";
import { Miniflare, Response } from "miniflare";
import { afterAll, expect, test, vi } from "vitest";
import { bundle, WORKER } from "../../scripts/local-server.ts";

const contents = await bundle(fileURLToPath(new URL("support/user-worker.ts", import.meta.url)));
const worker = { ...WORKER, modules: [{ type: "ESModule", path: "worker.js", contents }] };

// The game's Worker has no key and no objects, only a binding to the town's.
const SCENES = { className: "SceneObject", scriptName: "town", useSQLite: true };
const posts = [];
async function MY_GAME(request) {
  posts.push({ url: request.url, ...(await request.json()) });
  return new Response();
}
const miniflare = new Miniflare({
  cf: false,
  workers: [
    { ...worker, name: "game", durableObjects: { SCENES } },
    { ...worker, name: "town", bindings: { TOWNSFOLK_KEY: "key" }, routes: ["*/npc/*"], serviceBindings: { MY_GAME } },
  ],
});
afterAll(() => miniflare.dispose());

const get = (path, key = "") =>
  miniflare.dispatchFetch(`http://localhost${path}`, { headers: { Authorization: `Bearer ${key}` } });

test("another Worker calls a bundled scene by RPC, and the user's function runs in it", async () => {
  expect(await (await get("/riot")).json()).toMatchObject({
    accepted: [true, true],
    t: 1,
    at: [1, 2],
    paused: true,
    luck: 42,
    agents: 1,
    active: 1,
    isPlayer: true,
    orders: [],
    firstEvent: "agent.spawned",
    why: { summary: expect.stringContaining("Riot") },
  });
});

test("a refusal over RPC is thrown with the status of its route", async () => {
  expect(await (await get("/mistakes")).json()).toEqual([422, 422, 422, 422, 404, 422]);
});

test("the app can be mounted under a path of the user's", async () => {
  expect(await (await get("/npc/v1/scenes/square/agents/mara", "key")).json()).toMatchObject({ id: "mara" });
  expect((await get("/npc/v1/scenes/square")).status).toBe(401);
  expect((await get("/npc/inspector")).status).toBe(200);
});

test("a bundled world can name a map file", async () => {
  expect(await (await get("/npc/v1/scenes/yard/map", "key")).json()).toEqual({ left: 0, top: 0, rows: [".#"] });
});

test("the user's own route can make a token", async () => {
  const { token } = await (await get("/npc/login")).json();
  expect((await get("/npc/v1/scenes/square", token)).status).toBe(200);
  expect((await get("/npc/v1/scenes/square/save", token)).status).toBe(403);
});

test("a webhook's address may be a service binding, if the Worker has that binding", async () => {
  const put = (url) => {
    const webhooks = [{ url, events: ["agent.spawned"] }];
    const body = JSON.stringify({ archetypes: { cat: {} }, agents: [{ id: "tom", archetype: "cat" }], webhooks });
    const headers = { Authorization: "Bearer key" };
    return miniflare.dispatchFetch("http://localhost/npc/v1/scenes/alley", { method: "PUT", headers, body });
  };
  for (const name of ["GAME", "SCENES", "TOWNSFOLK_KEY"]) {
    expect((await (await put(`service://${name}/hook`)).json()).detail).toContain(`no service binding "${name}"`);
  }
  expect((await put("service://MY_GAME/hook?from=town")).status).toBe(201);
  await vi.waitFor(
    () => expect(posts).toMatchObject([{ url: "https://my_game/hook?from=town", scene: "alley" }]),
    5_000,
  );
});
