import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { OWN_ROUTES } from "../../workers/api/own-routes.ts";
import { region } from "./support/region.ts";
import { call, emptyScene, sceneOf } from "./support/scenes.ts";
import { Watcher, watch } from "./support/sockets.ts";
import { manual, withShift, yard, yardWithEverything } from "./support/worlds.ts";

const world = manual(yard());
const agent = { archetype: "porter" };
const nobody = () => emptyScene(`@own-${randomUUID()}`);

test("every route of an agent of its own answers with its status and what its schema says", async () => {
  const world = manual(yardWithEverything());
  const own = nobody();
  const called = new Set();
  let order: string | undefined;
  async function expectRoute(name, status, body?, query = "", entity = "counter") {
    const { method, path, answer } = OWN_ROUTES.find((route) => route.name === `${name}Own`);
    const params = { agent: own.id.slice(1), entity, customer: "ana", player: "bo", socket: "errand", order };
    const given = await call(method, path.replace(/:(\w+)/g, (_, id) => params[id]) + query, body);
    expect(given.status, `${name}: ${JSON.stringify(given.body)}`).toBe(status);
    expect(answer?.safeParse(given.body).error, name).toBeUndefined();
    called.add(`${name}Own`);
    return given.body;
  }

  await expectRoute("putAgent", 201, { world, agent });
  await expectRoute("putWorld", 200, { ...world, seed: 4 });
  await own.ok("PUT", "/entities/ana", { at: [2, 2], player: true });
  await expectRoute("signal", 202, { name: "ask" });
  await expectRoute("advance", 200, { seconds: 1 });
  order = (await expectRoute("listOrders", 200)).orders[0].id;
  await expectRoute("report", 200, { outcome: "success" });
  await expectRoute("getSnapshot", 200, undefined, "?at=0.5");
  await expectRoute("rollback", 200, { to: 1 });
  await own.ok("POST", "/interrupts", { kind: "Talk", source: "ana" });
  await own.advance(1);
  await expectRoute("answer", 202, { player: "ana", choice: "bye" });
  await expectRoute("fact", 200, { kind: "theft", at: [0, 0] });
  await expectRoute("forget", 204, undefined, "?kind=theft");
  await expectRoute("forgetPlayer", 204);
  await own.ok("PUT", "/entities/cy", { at: [2, 2], player: true });
  await expectRoute("pass", 200, {}, "", "cy");
  for (const name of ["listFacts", "getHistory", "getRecording", "getTimeline"]) await expectRoute(name, 200);
  await expectRoute("loadSave", 200, await expectRoute("getSave", 200));
  await expectRoute("getPath", 200, undefined, "?from=0,0&to=1,1");
  const reads = "getScene getWorld listEvents getMap listInterrupts listWebhooks getAgent why listEntities getEntity";
  for (const name of reads.split(" ")) await expectRoute(name, 200);
  for (const [name, status, body] of [
    ["patchScene", 200, { shared: { raining: true } }],
    ["patchAgent", 200, { blackboard: { coins: 1 } }],
    ["noise", 202, { at: [0, 0] }],
    ["pause", 200],
    ["unpause", 200],
    ["offer", 200, { kind: "Riot" }],
    ["cancelInterrupt", 204],
    ["elect", 202],
    ["plug", 200, { wait: 1 }],
    ["unplug", 204],
    ["joinQueue", 200],
    ["leaveQueue", 204],
    ["patchEntity", 200, { at: [3, 3] }],
    ["putEntity", 200, { at: [2, 2] }],
    ["removeEntity", 204],
    ["travel", 202, { to: "@own" }],
    ["removeAgent", 204],
  ]) {
    await expectRoute(name, status, body);
  }
  expect(called).toEqual(new Set(OWN_ROUTES.map(({ name }) => name)));
  expect(await own.peek()).toMatchObject({ isEmpty: true, alarmAt: null });
});

test("it is alone in its world, whoever an update brings", async () => {
  const own = nobody();
  await own.ok("PUT", "", { world: `# A comment.\n${stringify(world)}`, agent });
  expect(new Set((await own.events()).map((event) => `@${event.agent}`))).toEqual(new Set([own.id]));
  expect(await own.get("/world", { Accept: "text/plain" })).toMatch(/^# A comment/);
  await own.ok("PUT", "/world", { ...world, agents: [...world.agents, { id: "new", ...agent }] });
  expect((await own.get("/scene")).agents).toBe(1);
  expect(await own.events()).not.toContainEqual(expect.objectContaining({ agent: "new" }));
  const watcher = await watch(own);
  expect((await watcher.command({ type: "putAgent", agent: "other", body: agent })).status).toBe(409);
});

test("it stays when the world stops listing it, and when it is given the save of others", async () => {
  const own = nobody();
  await own.ok("PUT", "", { world: { ...world, agents: [...world.agents, { id: own.id.slice(1), ...agent }] }, agent });
  await own.ok("PUT", "/world", world);
  const save = await (await sceneOf(world)).get("/save");
  expect([(await own.send("PUT", "/save", save)).status, (await own.send("GET", "")).status]).toEqual([409, 200]);
});

test("a second PUT keeps what the agent remembers, unless it is forced", async () => {
  const own = nobody();
  const two = { ...world, archetypes: { ...world.archetypes, idler: {} } };
  await own.ok("PUT", "", { world, agent });
  await own.ok("PATCH", "", { blackboard: { coins: 5 } });
  expect(await own.send("PUT", "", { world: two, agent })).toMatchObject({
    status: 200,
    body: { blackboard: { coins: 5 } },
  });
  expect((await own.send("PUT", "", { world: two, agent: { archetype: "idler" } })).status).toBe(409);
  expect((await own.ok("PUT", "?force=true", { world: two, agent })).blackboard.coins).toBe(0);
});

test.each([
  ["agent.archetype", { world, agent: { archetype: "portr" } }],
  ["world.reactions[0].on", { world: { ...world, reactions: [{ on: "Wach", steps: [{ wait: 1 }] }] }, agent }],
  ["home", { world, agent, home: "@mara" }],
  ["world", { agent }],
])("a mistake at %s is named, and nothing is stored or changed", async (path, body) => {
  const own = nobody();
  expect((await own.send("PUT", "", body)).body).toMatchObject({ status: 422, errors: [{ path }] });
  expect((await own.peek()).isEmpty).toBe(true);
  await own.ok("PUT", "", { world: { ...world, seed: 9 }, agent });
  expect((await own.send("PUT", "?force=true", body)).status).toBe(422);
  expect((await own.get("/world")).seed).toBe(9);
});

test("its shifts change by its own alarm, and it goes on after an eviction", async () => {
  const { ownAgent, wait } = region();
  const own = await ownAgent(withShift("07:00", "09:00"));
  await own.ok("PATCH", "", { blackboard: { coins: 5 } });
  await own.rig("evict");
  await wait(60);
  expect((await own.peek()).events.map(({ type }) => type)).toContain("shift.ended");
  expect(await own.get()).toMatchObject({ onShift: false, blackboard: { coins: 5 } });
});

test("an agent and a scene of one name share nothing, a token least of all", async () => {
  const scene = await sceneOf(world);
  const own = emptyScene(`@${scene.id}`);
  expect((await own.send("PUT", "/world", world)).status).toBe(404);
  await own.ok("PUT", "", { world, agent });
  const [forScene, forOwn] = [await scene.token({}), await own.token({})];
  expect((await own.send("GET", "", undefined, { as: forScene })).status).toBe(403);
  expect(await new Watcher(own.base, { as: forScene }).closed).toBe(4403);
  expect((await scene.send("GET", "", undefined, { as: forOwn })).status).toBe(403);
  expect((await own.get("", { as: forOwn })).blackboard).not.toHaveProperty("secret");
  expect((await call("GET", `/v1/scenes/${own.id}`)).status).toBe(422);
});

test.each(["scenes", "agents"])("the list of %s pages through every id once, in order", async (list) => {
  const prefix = `list-${randomUUID()}-`;
  const ids = [..."abcdefghijklmnopq", "é", "\uff5e", "😀", "😁"].map((end) => prefix + end);
  const members = ids.map((id) => emptyScene(list === "agents" ? `@${id}` : id));
  await Promise.all(members.map((member) => member.ok("PUT", "", list === "agents" ? { world, agent } : world)));
  await members[3].ok("DELETE");

  const seen = [];
  for (let after = prefix; after?.startsWith(prefix); ) {
    const { body } = await call("GET", `/v1/${list}?limit=2&after=${encodeURIComponent(after)}`);
    seen.push(...body[list].map(({ id }) => id));
    after = body.next;
  }
  expect(seen.filter((id) => id.startsWith(prefix))).toEqual(ids.toSpliced(3, 1));
});

test("an agent of its own begins in tick 0, as it would in a scene, and a restart keeps that", async () => {
  const own = nobody();
  const { body } = await call("PUT", `/v1/agents/${own.id.slice(1)}`, { world, agent });
  expect(body.action).toMatchObject({ name: "lift", since: 0 });
  await own.rig("evict");
  expect((await call("GET", `/v1/agents/${own.id.slice(1)}`)).body).toEqual(body);
});

test("If-Match guards the world that a PUT brings", async () => {
  const own = emptyScene(`@${randomUUID()}`);
  const put = (seed, headers?) =>
    own.send("PUT", "", { world: manual(yard({ seed })), agent: { archetype: "porter" } }, headers);
  expect((await put(1, { "If-Match": "*" })).status).toBe(412);
  expect((await own.peek()).isEmpty).toBe(true);
  await put(1);
  const edited = { "If-Match": (await own.send("GET", "/world")).headers.get("ETag") };
  expect([(await put(2, edited)).status, (await put(3, edited)).status]).toEqual([200, 412]);
  expect((await own.get("/world")).seed).toBe(2);
});
