import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { receiver } from "./support/receiver.ts";
import { call, emptyScene, sceneOf, until, woundSceneOf } from "./support/scenes.ts";
import { crowd, manual, yard } from "./support/worlds.ts";

const hooked = ({ url }, hook = { events: ["emitted"] }) => ({ webhooks: [{ url, ...hook }] });
const statusOf = async (scene) => (await scene.get("/webhooks")).webhooks[0];
const failures = (scene, count) => until(async () => (await statusOf(scene)).failures === count);
const drained = (scene) => until(async () => (await statusOf(scene)).queued === 0);

async function tipAll(scene) {
  await scene.ok("POST", "/signals", { name: "tip" });
  await scene.advance(0.1);
}

test("matching events are posted in order, with signatures that the Standard Webhooks library accepts", async () => {
  const hook = await receiver();
  const scene = await sceneOf(manual(yard(hooked(hook, { events: ["agent.spawned", "interrupt.*"] }))));
  await scene.offer("mara", { kind: "Watch" });
  await scene.advance(10);
  await drained(scene);

  const verifier = new Webhook((await call("GET", "/v1/webhook-secret")).body.secret);
  const payloads = hook.posts.map(({ body, headers }) => verifier.verify(body, headers));
  const wanted = (await scene.events()).filter(({ type }) => /^(agent.spawned|interrupt)/.test(type));
  expect(wanted).toHaveLength(5);
  expect(payloads).toMatchObject(wanted.map((data) => ({ type: data.type, scene: scene.id, data })));
  expect(() => verifier.verify(`${hook.posts[0].body} `, hook.posts[0].headers)).toThrow();
});

test("a receiver that fails is tried ever less often, and gets everything in order when it recovers", async () => {
  const hook = await receiver();
  const scene = await woundSceneOf(manual(yard(hooked(hook))));
  const troubles = [{ status: 500 }, { hangUp: true, status: 0 }, { status: 307, headers: { Location: "/moved" } }];
  hook.reply = () => troubles.shift() ?? { status: 200 };
  await tipAll(scene);
  for (const [i, seconds] of [1, 2, 4].entries()) {
    await failures(scene, i + 1);
    await tipAll(scene);
    const { alarmAt, now } = await scene.peek();
    expect([alarmAt - now, hook.posts.length]).toEqual([seconds * 1000, i + 1]);
    await scene.rig("evict");
    await scene.wait(seconds);
  }
  await drained(scene);

  const emitted = (await scene.events()).filter(({ type }) => type === "emitted");
  expect(hook.posts.filter(({ status }) => status === 200).map(({ data }) => data)).toEqual(emitted);
  expect(new Set(hook.posts.slice(0, 4).map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  expect(new Set(hook.posts.map(({ headers }) => headers["webhook-id"])).size).toBe(8);
  expect(new Set(hook.posts.map(({ path }) => path))).toEqual(new Set(["/hook"]));
  expect(await statusOf(scene)).toMatchObject({ failures: 0, dropped: 0, lastError: null });
  expect((await scene.peek()).alarmAt).toBeNull();
});

test("a failed post is logged with its cause, and with no more of the address than its host", async () => {
  const hook = await receiver();
  hook.reply = () => ({ status: 503 });
  const scene = await woundSceneOf(manual(yard(hooked(hook))));
  await tipAll(scene);
  await failures(scene, 1);
  const [line] = (await scene.peek()).logs;
  expect(JSON.parse(line)).toMatchObject({ level: "warn", host: new URL(hook.url).host, cause: "it answered 503" });
  expect(line).not.toContain("/hook");
});

test("a post whose answer is lost with the object is sent again", async () => {
  const hook = await receiver();
  const scene = await woundSceneOf(manual(yard(hooked(hook))));
  hook.reply = async () => {
    hook.reply = () => ({});
    await scene.rig("evict");
    return {};
  };
  await scene.ok("POST", "/agents/mara/signals", { name: "tip" });
  await scene.send("POST", "/advance", { seconds: 1 });
  await until(() => hook.posts.length > 0);
  await scene.wait(60);
  await until(() => hook.posts.length === 2);
  expect(hook.posts[1].headers["webhook-id"]).toBe(hook.posts[0].headers["webhook-id"]);
});

test("an event that was never stored is never posted", async () => {
  const hook = await receiver();
  const scene = await sceneOf(manual(yard(hooked(hook, { events: ["interrupt.accepted"] }))));
  await scene.rig("set", { failingWrites: 1 });
  await scene.send("POST", "/agents/mara/interrupts", { kind: "Watch" });
  await scene.offer("tom", { kind: "Watch" });
  await drained(scene);
  expect(hook.posts.map(({ data }) => data.agent)).toEqual(["tom"]);
});

test("a queue gives up after a day of failures, and holds up no other address", async () => {
  const [down, up] = [await receiver(), await receiver()];
  down.reply = () => ({ status: 503 });
  const webhooks = [...hooked(down).webhooks, ...hooked(up, { events: ["interrupt.accepted"] }).webhooks];
  const scene = await woundSceneOf(manual(crowd(400, { webhooks })));
  for (let i = 0; i < 3; i++) await tipAll(scene);
  await failures(scene, 1);
  await scene.offer("p1", { kind: "Watch" });
  await until(() => up.posts.length === 1);
  expect(await statusOf(scene)).toMatchObject({ queued: 1_200, dropped: 0, lastError: "it answered 503" });
  const [line] = (await scene.peek()).logs.map((text) => JSON.parse(text));
  expect(line).toMatchObject({
    level: "warn",
    scene: scene.id,
    host: new URL(down.url).host,
    cause: "it answered 503",
  });

  await scene.rig("set", { now: (await scene.peek()).now + 86_401_000 });
  await drained(scene);
  expect((await statusOf(scene)).dropped).toBe(1_200);
});

test("the answer to an order is its report, promptly, in a scene that nobody watches", async () => {
  const hook = await receiver();
  hook.reply = ({ data }) => ({ json: { outcome: "success", blackboard: { line: `${data.with.text}, friend` } } });
  const scene = await sceneOf(yard(hooked(hook, { orders: ["say"] })));
  await scene.ok("POST", "/agents/mara/signals", { name: "ask" });
  await until(() => hook.posts.length === 1);
  await until(async () => (await scene.get("/agents/mara")).blackboard.line === "hello, friend");
  expect((await scene.get("/orders")).orders).toEqual([]);
});

test("orders and their reports cannot keep an unwatched scene awake past its wakes for the day", async () => {
  const hook = await receiver();
  hook.reply = () => ({ json: { outcome: "success" } });
  const jobs = { porter: { duties: [{ steps: [{ order: "chat" }] }] } };
  const scene = await woundSceneOf(yard({ ...hooked(hook, { orders: true }), jobs, clock: { wakesPerDay: 4 } }));
  const { now: start } = await scene.peek();
  for (let wake = 0; wake < 16; wake++) {
    await drained(scene);
    const { alarmAt, now } = await scene.peek();
    await scene.wait((alarmAt - now) / 1000);
  }
  expect(hook.posts.length).toBeGreaterThan(16);
  expect((await scene.peek()).now - start).toBeGreaterThan(1_000_000);
});

test.each([
  ["an acknowledgement", { orders: true }, { received: true }, null],
  ["a report with a mistake", { orders: true }, { outcome: "won" }, expect.stringContaining("outcome")],
  ["a report from an address that only hears events", { events: ["order.issued"] }, { outcome: "success" }, null],
])("%s leaves the order open", async (_, options, json, lastError) => {
  const hook = await receiver();
  hook.reply = () => ({ json });
  const scene = await sceneOf(manual(yard(hooked(hook, options))));
  await scene.ok("POST", "/agents/mara/signals", { name: "ask" });
  await scene.advance(1);
  await drained(scene);
  expect([hook.posts.length, (await scene.get("/orders")).orders.length]).toEqual([1, 1]);
  expect((await statusOf(scene)).lastError).toEqual(lastError);
});

test("a deployed Worker takes only https, and posts to nothing else", async () => {
  const hook = await receiver();
  const deploy = async (scene) => {
    await scene.rig("set", { env: { TOWNSFOLK_HTTP_WEBHOOKS: "" } });
    await scene.rig("hibernate");
  };
  const fresh = emptyScene();
  await deploy(fresh);
  const { status, body } = await fresh.send("PUT", "", manual(yard(hooked(hook))));
  expect([status, body.errors[0].path]).toEqual([422, "webhooks[0].url"]);

  const older = await woundSceneOf(manual(yard(hooked(hook))));
  await deploy(older);
  await tipAll(older);
  await failures(older, 1);
  expect([hook.posts, (await statusOf(older)).lastError]).toEqual([[], expect.stringContaining("https")]);
});

test("every order of tick 0 is posted, though the log keeps only the last of its events", async () => {
  const hook = await receiver();
  const world = crowd(1_000, { webhooks: [{ url: hook.url, orders: true }] });
  const agents = [{ id: "first", archetype: "porter", blackboard: { asked: true } }, ...world.agents];
  const scene = await sceneOf(manual({ ...world, agents }));
  expect((await scene.events()).map(({ type }) => type)).not.toContain("order.issued");
  await until(async () => (await statusOf(scene)).queued === 0);
  expect(hook.posts.map(({ data }) => data.agent)).toEqual(["first"]);
});

test("a burst of several pages reaches a receiver that answers, whole and in order", async () => {
  const hook = await receiver();
  const archetypes = { crier: { on: { tip: [{ emit: "cry", data: { text: `'${"o".repeat(600)}'` } }] } } };
  const agents = [{ id: "crier", archetype: "crier", count: 1_100 }];
  const scene = await sceneOf(manual({ archetypes, agents, ...hooked(hook) }));
  await tipAll(scene);
  await until(() => hook.posts.length === 1_100);
  const numbers = hook.posts.map(({ data }) => data.seq);
  expect(numbers).toEqual([...new Set(numbers)].sort((a, b) => a - b));
});

test.each([
  ["seconds", () => "120", 120],
  ["a date", (now) => new Date(now + 600_999).toUTCString(), 600],
  ["over a day", () => "9".repeat(400), 86_400],
  ["nonsense", () => "soon", 1],
])("Retry-After is heeded: %s", async (_, header, seconds) => {
  const hook = await receiver();
  const scene = await woundSceneOf(manual(yard(hooked(hook))));
  const { now } = await scene.peek();
  hook.reply = () => ({ status: 429, headers: { "Retry-After": header(now) } });
  await tipAll(scene);
  await failures(scene, 1);
  expect(Math.floor((Date.parse((await statusOf(scene)).retryAt) - now) / 1000)).toBe(seconds);
});

test("an address that answers 410 is sent nothing more until the world changes", async () => {
  const hook = await receiver();
  hook.reply = () => ({ status: 410 });
  const world = manual(yard(hooked(hook)));
  const scene = await woundSceneOf(world);
  await tipAll(scene);
  await failures(scene, 1);
  await scene.rig("evict");
  await tipAll(scene);
  expect(await statusOf(scene)).toMatchObject({ gone: true, queued: 0, dropped: 2, retryAt: null });
  expect([hook.posts.length, (await scene.peek()).alarmAt]).toEqual([1, null]);

  hook.reply = () => ({});
  await scene.ok("PUT", "", { ...world, seed: 99 });
  await tipAll(scene);
  await until(() => hook.posts.length === 3);
});

test("a post to an address with its own secret passes no other secret's check", async () => {
  const hook = await receiver();
  await tipAll(await sceneOf(manual(yard(hooked(hook, { events: ["emitted"], ownSecret: true })))));
  await until(() => hook.posts.length > 0);
  const verify = async (url) => {
    const { secret } = (await call("GET", `/v1/webhook-secret?${new URLSearchParams({ url })}`)).body;
    return new Webhook(secret).verify(hook.posts[0].body, hook.posts[0].headers);
  };
  expect(await verify(hook.url)).toMatchObject({ type: "emitted" });
  for (const other of ["", `${hook.url}2`]) await expect(verify(other)).rejects.toThrow("signature");
});

test("sixteen addresses take turns at six connections", async () => {
  const hook = await receiver();
  const held = [];
  let most = 0;
  hook.reply = () => new Promise((answer) => (most = Math.max(most, held.push(answer))));
  const webhooks = Array.from({ length: 16 }, (_, i) => ({ url: `${hook.url}/${i}`, events: ["emitted"] }));
  await tipAll(await sceneOf(manual(yard({ webhooks }))));
  for (let left = 32; left > 16; left--) {
    await until(() => held.length >= 6);
    held.shift()({});
  }
  await until(() => hook.posts.length === 16);
  expect(most).toBe(6);
  expect(new Set(hook.posts.map(({ path }) => path)).size).toBeGreaterThan(12);
});
