import { expect, test } from "vitest";
import { call, key, sceneOf, stateOf } from "./support/scenes.ts";
import { Watcher, watch } from "./support/sockets.ts";
import { manual, yard } from "./support/worlds.ts";

const SCOPES = ["watch", "move", "offer", "signal", "pause", "queue"];
const grant = { player: "ana", scopes: SCOPES, kinds: ["Watch"], signals: ["tip"] };
const withEnv = (env) => ({ "Rig-Env": JSON.stringify(env) });

test("every documented route refuses no key, a wrong key, and a token of another scene or scope", async () => {
  const scene = await sceneOf(manual(yard()));
  const before = await stateOf(scene);
  const elsewhere = await scene.token({ ...grant, scene: "elsewhere" });
  const { paths } = (await call("GET", "/openapi.json")).body;
  for (const [path, methods] of Object.entries(paths).filter(([path]) => path.startsWith("/v1/"))) {
    for (const [method, { security, operationId }] of Object.entries(methods)) {
      const needed = security?.[1].token[0];
      const id = path.startsWith("/v1/agents") ? "@mara" : scene.id;
      const lacking = await scene.token({ ...grant, scene: id, scopes: SCOPES.filter((scope) => scope !== needed) });
      const address = path.replace("{scene}", scene.id).replace(/\{\w+\}/g, "mara");
      const statusAs = async (as) => (await call(method.toUpperCase(), address, undefined, { as })).status;
      const statuses = await Promise.all(["", `${key}x`, elsewhere, lacking].map(statusAs));
      // A token with any scope may open a socket.
      const whenLacking = operationId.startsWith("createTicket") ? 200 : operationId.startsWith("live") ? 426 : 403;
      expect(statuses, operationId).toEqual([401, 401, 403, whenLacking]);
    }
  }
  expect(await stateOf(scene)).toEqual(before);
});

test("a socket is refused in the same way, with a code that a browser can read", async () => {
  const scene = await sceneOf(manual(yard()));
  const elsewhere = await scene.token({ scene: "elsewhere" });
  const inQuery = new Watcher(scene.base, { as: "", query: `key=${encodeURIComponent(key)}` });
  const refused = [inQuery, ...["wrong", elsewhere].map((as) => new Watcher(scene.base, { as }))];
  expect(await Promise.all(refused.map(({ closed }) => closed))).toEqual([4401, 4401, 4403]);
  expect(refused.map(({ messages }) => messages.map(({ type }) => type))).toEqual([["error"], ["error"], ["error"]]);
  await watch(scene, { as: "", headers: { Authorization: `Bearer ${key}` } });
});

test("a server with no key refuses everything, and says how to set one", async () => {
  const { status, body } = await call("GET", "/v1/scenes", undefined, withEnv({ TOWNSFOLK_KEY: "" }));
  expect([status, body.detail]).toEqual([401, expect.stringContaining("wrangler secret put TOWNSFOLK_KEY")]);
});

test("while a key is being replaced both work, and so do its tokens until it goes", async () => {
  const scene = await sceneOf(manual(yard()));
  const token = await scene.token({});
  const statuses = (TOWNSFOLK_KEY) =>
    Promise.all(
      ["new", key, token].map(
        async (as) => (await scene.send("GET", "", undefined, { as, ...withEnv({ TOWNSFOLK_KEY }) })).status,
      ),
    );
  expect(await statuses(`new, ${key}`)).toEqual([200, 200, 200]);
  expect(await statuses("new")).toEqual([200, 401, 401]);
});

test("a token whose grant or signature has been changed is refused", async () => {
  const scene = await sceneOf(manual(yard()));
  const [head, claims, signature] = (await scene.token({})).split(".");
  const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const wider = JSON.parse(Buffer.from(claims, "base64url").toString());
  Object.assign(wider.grant, grant);
  for (const as of [`${head}.${encode(wider)}.${signature}`, `${encode({ alg: "none", typ: "JWT" })}.${claims}.`]) {
    expect((await scene.send("GET", "", undefined, { as })).status).toBe(401);
  }
});

test("a token that could do nothing is refused when it is asked for", async () => {
  const { body } = await call("POST", "/v1/tokens", { scene: "s", scopes: ["offer", "signal"] });
  expect(body.errors.map(({ path }) => path)).toEqual(["player", "kinds", "signals"]);
});

test("no token is made for a player whom no address could name", async () => {
  const { status, body } = await call("POST", "/v1/tokens", { scene: "s", player: "..", scopes: ["move"] });
  expect([status, body.errors.map(({ path }) => path)]).toEqual([422, ["player"]]);
});

test("the largest token still fits in a hibernating socket", async () => {
  const scene = await sceneOf(manual(yard()));
  const kinds = Array.from({ length: 4 }, (_, i) => String(i).repeat(110));
  const as = await scene.token({ player: "店".repeat(128), kinds });
  const watcher = await watch(scene, {
    as,
    query: `area=${-1 / 3},${-1 / 3},${1e9 / 3},${1e9 / 3}&epoch=${"e".repeat(128)}&seq=1`,
  });
  await scene.rig("hibernate");
  await scene.advance(1);
  await watcher.flush();
  expect(watcher.last.t).toBe(1);
  const tooMany = { scene: "s", kinds: [...kinds, ...kinds, ...kinds] };
  expect((await call("POST", "/v1/tokens", tooMany)).status).toBe(422);
});

test("pages from any origin may call, unless origins are listed", async () => {
  const scene = await sceneOf(manual(yard()));
  const listed = withEnv({ TOWNSFOLK_ORIGINS: "https://game.example/, https://other.example" });
  const allowed = async (method, Origin, more = {}) =>
    (await scene.send(method, "", undefined, { as: "", Origin, ...more })).headers.get("Access-Control-Allow-Origin");

  expect(await allowed("OPTIONS", "https://any.example")).toBe("https://any.example");
  expect(await allowed("OPTIONS", "https://any.example", listed)).toBeNull();
  // A page must be able to read a refusal too.
  expect(await allowed("GET", "https://game.example", listed)).toBe("https://game.example");
  expect(await new Watcher(scene.base, { origin: "https://any.example", headers: listed }).closed).toBe(4403);
  await watch(scene, { origin: "https://game.example", headers: listed });
});
