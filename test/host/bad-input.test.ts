import { expect, test } from "vitest";
import { call, emptyScene, sceneOf, stateOf } from "./support/scenes.ts";
import { manual, yard } from "./support/worlds.ts";

const OFFER = "/agents/mara/interrupts";

test.each([
  ["unreadable JSON", "POST", OFFER, '{"kind": ', 400, /line 1/],
  ["no body", "POST", OFFER, undefined, 400, /empty/],
  ["bytes that are not text", "POST", OFFER, new Uint8Array([123, 255, 254, 125, 1]), 400, /UTF-8/],
  ["endless nesting", "POST", OFFER, "[".repeat(100_000), 413, /nest|deep/],
  ["an unknown agent", "POST", "/agents/marra/interrupts", { kind: "Watch" }, 404, /marra/],
  ["an unknown kind", "POST", OFFER, { kind: "Wacth" }, 422, /did you mean "Watch"/],
  ["an unknown field", "POST", OFFER, { kind: "Watch", wieght: 1 }, 422, /weight/],
  ["an undeclared key", "PATCH", "/agents/mara", { blackboard: { coins: 9, coinz: 1 } }, 422, /coinz/],
  ["a good half and a bad half", "PATCH", "", { clock: { paused: true }, shared: { rain: 1 } }, 422, /rain/],
  ["a body that is too large", "POST", OFFER, { kind: "Watch", data: "x".repeat(1_100_000) }, 413, /1 MiB/],
  ["time going back", "POST", "/advance", { seconds: -1 }, 422, /seconds/],
  ["a bad query", "GET", "/events?limit=many", undefined, 422, /limit/],
  ["a world with a mistake", "PUT", "", yard({ agents: [{ id: "a", archetype: "potter" }] }), 422, /porter/],
  ["a world that would drop data", "PUT", "", { clock: { mode: "manual" } }, 409, /force/],
  ["a save from a later release", "PUT", "/save", { format: "townsfolk-save", version: 2, t: 0 }, 422, /newer/],
  ["the wrong method", "PUT", "/advance", {}, 405, /POST/],
  ["an unknown route", "GET", "/nothing", undefined, 404, /openapi/],
  ["a plain GET of the socket", "GET", "/live", undefined, 426, /WebSocket/],
])("%s is refused by name and changes nothing", async (_, method, path, body, status, cause) => {
  const scene = await sceneOf(manual(yard()));
  await scene.ok("PATCH", "/agents/mara", { blackboard: { coins: 2 } });
  const [before, { rowsWritten }] = [await stateOf(scene), await scene.peek()];

  const answer = await scene.send(method, path, body);

  expect(answer.body).toMatchObject({ status, detail: expect.stringMatching(cause) });
  expect([answer.status, answer.headers.get("Content-Type")]).toEqual([status, "application/problem+json"]);
  expect(await stateOf(scene)).toEqual(before);
  expect((await scene.peek()).rowsWritten).toBe(rowsWritten);
});

test("a world's mistakes come all at once, each with its line", async () => {
  const world = "agents:\n  - { id: a, archetype: nobody }\nclock:\n  tick: fast\n";
  const { body } = await emptyScene().send("PUT", "", world);
  expect(body.errors.map(({ path, line }) => `${path}:${line}`).sort()).toEqual([
    "agents[0].archetype:2",
    "clock.tick:4",
  ]);
});

test("a body sent in chunks, with no length, has the same limit", async () => {
  const scene = await sceneOf(manual(yard()));
  const statusAt = async (length) => (await scene.send("PATCH", "", new Blob(["{}".padEnd(length)]).stream())).status;
  expect([await statusAt(2 ** 20), await statusAt(2 ** 20 + 1)]).toEqual([200, 413]);
});

test("a request for a scene that does not exist stores nothing", async () => {
  const scene = emptyScene();
  expect((await scene.send("GET")).status).toBe(404);
  expect((await scene.send("GET", "/world")).status).toBe(404);
  expect((await scene.send("POST", OFFER, { kind: "Watch" }, { "Idempotency-Key": "k" })).status).toBe(404);
  expect((await scene.send("PUT", "", { agents: 3 })).status).toBe(422);
  expect(await scene.peek()).toMatchObject({ isEmpty: true, alarmAt: null });
});

test("awkward names stay text", async () => {
  const scene = await sceneOf(manual(yard()));
  for (const id of ["__proto__", "constructor", "Zoë 店主", "a/b?c", "'; DROP TABLE chunks; --"]) {
    await scene.ok("PUT", `/agents/${encodeURIComponent(id)}`, { archetype: "porter" });
    await scene.rig("hibernate");
    expect((await scene.get(`/agents/${encodeURIComponent(id)}`)).id).toBe(id);
  }
  expect((await call("GET", `/v1/scenes/${"x".repeat(200)}`)).status).toBe(422);
});

test.each(["/entities/..", "/agents/mara/sockets/..", "/entities/counter/queue/%2E%2E"])(
  "DELETE %s, which fetch shortens, does not delete what holds it",
  async (path) => {
    const scene = await sceneOf(manual(yard()));
    const before = await stateOf(scene);
    expect((await scene.send("DELETE", path)).status).toBe(404);
    expect(await stateOf(scene)).toEqual(before);
  },
);

test.each([
  ["DELETE", "", undefined],
  ["PATCH", "/agents/mara", { blackboard: { coins: 9 } }],
  ["POST", "/advance", { seconds: 1 }],
])("%s %s has no dry run, and refuses to be one", async (method, path, body) => {
  const scene = await sceneOf(manual(yard()));
  const before = await stateOf(scene);
  const answer = await scene.send(method, `${path}?dryRun=true`, body);
  expect([answer.status, answer.body.errors[0].path]).toEqual([422, "dryRun"]);
  expect(await stateOf(scene)).toEqual(before);
  await scene.ok(method, `${path}?dryRun=false`, body);
});
