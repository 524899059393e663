import { expect, test } from "vitest";
import { OPERATIONS } from "../../workers/api/operations.ts";
import { SCENE_ROUTES } from "../../workers/api/routes.ts";
import { call, emptyScene, sceneOf, until } from "./support/scenes.ts";
import { manual, yard, yardWithEverything } from "./support/worlds.ts";

test("every route of a scene answers with its status and what its schema says", async () => {
  const scene = emptyScene();
  const called = new Set();
  async function expectRoute(name, status, body?, { query = "", ...ids } = {}) {
    const { method, path, answer } = SCENE_ROUTES.find((route) => route.name === name);
    const params = {
      scene: scene.id,
      agent: "mara",
      entity: "counter",
      customer: "ana",
      player: "ana",
      socket: "hand",
      ...ids,
    };
    const given = await call(method, path.replace(/:(\w+)/g, (_, id) => params[id]) + query, body);
    expect(given.status, `${name}: ${JSON.stringify(given.body)}`).toBe(status);
    expect(answer ? answer.safeParse(given.body).error : given.body || undefined, name).toBeUndefined();
    called.add(name);
    return given.body;
  }

  await expectRoute("putWorld", 201, manual(yardWithEverything({ map: { rows: Array(5).fill("........") } })));
  await expectRoute("advance", 200, { seconds: 1 });
  await expectRoute("patchScene", 200, { shared: { raining: true } });
  expect(await expectRoute("getScene", 200)).toMatchObject({ id: scene.id, t: 1, shared: { raining: true } });
  await expectRoute("putAgent", 201, { archetype: "porter" }, { agent: "new" });
  await expectRoute("removeAgent", 204, undefined, { agent: "new" });
  await expectRoute("patchAgent", 200, { blackboard: { coins: 5 } });
  await expectRoute("putEntity", 201, { at: [2, 2], player: true }, { entity: "ana" });
  await expectRoute("patchEntity", 200, { at: [2, 3] }, { entity: "ana" });
  expect((await expectRoute("joinQueue", 200, {})).queue).toEqual(["ana"]);
  await expectRoute("leaveQueue", 204);
  await expectRoute("removeEntity", 204, undefined, { entity: "ana" });
  expect((await expectRoute("offer", 200, { kind: "Watch" })).accepted).toBe(true);
  await expectRoute("cancelInterrupt", 204);
  await expectRoute("offerToGroup", 200, { kind: "Watch", agents: ["mara"] });
  expect((await expectRoute("pause", 200)).paused).toBe(true);
  expect((await expectRoute("unpause", 200)).paused).toBe(false);
  await expectRoute("plug", 200, { wait: 1 });
  await expectRoute("unplug", 204);
  await expectRoute("elect", 202);
  await expectRoute("noise", 202, { at: [0, 0] });
  await expectRoute("signalAll", 202, { name: "tip" });
  await expectRoute("signal", 202, { name: "ask" });
  await scene.advance(1);
  const [order] = (await expectRoute("listOrders", 200)).orders;
  await expectRoute("report", 200, { outcome: "success" }, { order: order.id });
  expect((await scene.send("POST", `/orders/${order.id}`, { outcome: "success" })).status).toBe(409);
  expect((await expectRoute("getPath", 200, undefined, { query: "?from=0.5,0.5&to=3.5,0.5" })).length).toBe(3);
  await scene.ok("PUT", "/entities/ana", { at: [2, 2], player: true });
  await scene.offer("mara", { kind: "Talk", source: "ana" });
  await scene.advance(1);
  await expectRoute("answer", 202, { player: "ana", choice: "bye" });
  await expectRoute("pass", 200, {}, { entity: "ana" });
  await expectRoute("fact", 200, { kind: "theft", to: ["mara"] });
  await expectRoute("forget", 204, undefined, { query: "?kind=theft" });
  await expectRoute("batch", 200, { commands: [{ type: "elect", agent: "mara" }] });
  await expectRoute("getSnapshot", 200, undefined, { query: "?at=1.5" });
  await expectRoute("rollback", 200, { to: 1.5 });
  for (const { name, method } of SCENE_ROUTES) if (method === "GET" && !called.has(name)) await expectRoute(name, 200);
  await expectRoute("forgetPlayer", 204);
  await expectRoute("travel", 202, { to: scene.id }, { agent: "tom" });
  await until(async () => !(await scene.get("/agents/tom")).paused);
  await expectRoute("loadSave", 200, await scene.get("/save"));
  await expectRoute("deleteScene", 204);

  expect(SCENE_ROUTES.map(({ name }) => name).filter((name) => !called.has(name))).toEqual([]);
});

test("the health check, the OpenAPI document and the inspector need no key", async () => {
  const open = (path) => call("GET", path, undefined, { as: "" });
  expect((await open("/health")).body).toEqual({ ok: true });
  const operations = Object.values((await open("/openapi.json")).body.paths).flatMap(Object.values);
  expect(operations).toHaveLength(OPERATIONS.length);
  expect((await open("/")).headers.get("Location")).toBe("/inspector");
  expect((await open("/inspector")).status).toBe(200);
});

test("a world sent as YAML comes back as it was written, under an ETag that guards an edit", async () => {
  const source = "# The square\nclock: { mode: manual }\n";
  const scene = await sceneOf(source);
  const first = await scene.send("GET", "/world", undefined, { Accept: "text/plain" });
  const ifMatch = { "If-Match": first.headers.get("ETag") };
  expect(first.body).toBe(source);
  expect(await scene.get("/world")).toEqual({ clock: { mode: "manual" } });

  const edited = await scene.send("PUT", "", `${source}# Only a comment\n`, ifMatch);
  expect(edited.body.changed).toBe(false);
  expect((await scene.send("PUT", "", `${source}seed: 2\n`, ifMatch)).status).toBe(412);
  const second = await scene.send("GET", "/world", undefined, { Accept: "application/yaml" });
  expect(second.body).toContain("Only a comment");
  expect(second.headers.get("ETag")).toBe(edited.headers.get("ETag"));
});

test("a dry run reports and changes nothing", async () => {
  const scene = emptyScene();
  expect((await scene.send("PUT", "?dryRun=true", manual(yard()))).status).toBe(200);
  expect((await scene.peek()).isEmpty).toBe(true);
  await scene.ok("PUT", "", manual(yard()));
  expect((await scene.ok("PUT", "?dryRun=true", manual(yard({ public: [] })))).changed).toBe(true);
  expect(await scene.get("/world")).toEqual(manual(yard()));
});

test("a scene is listed from its creation until it is deleted, with its storage and alarm", async () => {
  const scene = await sceneOf(yard());
  const listed = async () => (await call("GET", `/v1/scenes?limit=1&after=${scene.id.slice(0, -1)}`)).body.scenes;
  expect(await listed()).toEqual([{ id: scene.id }]);
  expect((await scene.peek()).alarmAt).not.toBeNull();
  await scene.ok("DELETE");
  expect(await listed()).not.toContainEqual({ id: scene.id });
  expect(await scene.peek()).toMatchObject({ isEmpty: true, alarmAt: null });
});

test("a bundled world makes its scene on first use, and follows a deploy", async () => {
  const scene = emptyScene();
  await scene.rig("set", { bundled: JSON.stringify(manual(yard())) });
  await scene.ok("PATCH", "/agents/mara", { blackboard: { coins: 7 } });
  await scene.rig("set", { bundled: JSON.stringify(manual(yard({ public: ["coins"] }))) });
  await scene.rig("evict");
  expect((await scene.get("/agents/mara")).blackboard.coins).toBe(7);
  expect((await scene.get("/world")).public).toEqual(["coins"]);
});

test("a conversation's pause has one holder, survives an eviction and runs out by itself", async () => {
  const scene = await sceneOf(manual(yard()));
  await scene.ok("PUT", "/agents/mara/pause", { by: "ana", ttl: 5 });
  await scene.rig("evict");
  expect((await scene.send("PUT", "/agents/mara/pause", { by: "bo" })).status).toBe(409);
  expect((await scene.send("DELETE", "/agents/mara/pause?by=bo")).status).toBe(409);
  expect((await scene.send("DELETE", "/agents/mara/pause", { by: "bo" })).status).toBe(409);
  await scene.advance(4);
  expect(await scene.get("/agents/mara")).toMatchObject({ paused: true, pausedBy: "ana" });
  await scene.advance(2);
  expect((await scene.get("/agents/mara")).paused).toBe(false);
});

test("an agent as GET gives it can be PUT back", async () => {
  const scene = await sceneOf(yard());
  await scene.ok("PATCH", "/agents/mara", { blackboard: { coins: 5 } });
  const view = await scene.ok("GET", "/agents/mara");
  expect(await scene.ok("PUT", "/agents/mara", view)).toMatchObject({ at: view.at, blackboard: { coins: 5 } });
});
