// The bounds on handlers, on the simulated platform, where a day passes in a moment.
import { expect, test } from "vitest";
import { Cloud } from "./simulation/cloud.ts";
import { commanding, putting, reading } from "./support/asks.ts";

const never = () => new Promise(() => {});

/** A scene of clerks who each run `steps` once. */
async function town(handlers, steps, { count = 1, mode = "manual", on = {} } = {}) {
  const cloud = new Cloud();
  cloud.handlers = handlers;
  const call = async (ask) => (await cloud.call("town", ask)).body;
  const agents = Array.from({ length: count }, (_, i) => ({ id: `clerk${i}`, archetype: "clerk" }));
  const jobs = { clerk: { duties: [{ steps: [...steps, { idle: 1e7 }] }] } };
  await call(
    putting({ clock: { mode }, blackboard: { n: 0 }, jobs, archetypes: { clerk: { job: "clerk", on } }, agents }),
  );
  return {
    cloud,
    call,
    advance: (seconds) => call({ type: "advance", seconds }),
    statuses: async () => (await call(reading("scene"))).handlers,
    sleep: (ms) => new Promise((resolve) => cloud.after(ms, resolve)),
  };
}

test.each([
  ["throws", () => Promise.reject(new Error("no model")), "no model"],
  ["throws a bare object", () => Promise.reject({ __proto__: null, status: 429 }), '{"status":429}'],
  ["hangs", never, "took over 30 s"],
  ["names no key", () => ({ blackboard: { m: 1 } }), "report was refused"],
  ["answers with text", () => "hello", "report was refused"],
  ["answers with what is not JSON", () => ({ blackboard: { n: 1n } }), "BigInt"],
])("an order whose handler %s fails after five attempts, and costs no other order", async (_, bad, cause) => {
  const attempts = [];
  const ask = (order, { attempt }) => (order.agent === "clerk0" ? attempts.push(attempt) && bad() : undefined);
  const steps = [{ fallback: [[{ order: "ask" }, { set: { n: 1 } }], { set: { n: -1 } }] }];
  const { cloud, advance, call, statuses } = await town({ orders: { ask } }, steps, { count: 2 });
  await cloud.wait(0);
  expect((await call(reading("orders"))).orders.map(({ agent }) => agent)).toEqual(["clerk0"]);
  await cloud.wait(600_000);
  await advance(1);
  expect(attempts).toEqual([1, 2, 3, 4, 5]);
  expect((await call(reading("agents"))).agents.map(({ blackboard }) => blackboard.n)).toEqual([-1, 1]);
  expect(await statuses()).toEqual([
    { name: "orders.ask", pending: 0, failed: 5, dropped: 1, lastError: expect.stringContaining(cause) },
  ]);
  expect(JSON.parse(cloud.logs[0])).toMatchObject({
    scene: "town",
    handler: "orders.ask",
    cause: expect.stringContaining(cause),
  });
  expect(cloud.object("town").alarmAt).toBeNull();
});

test("slow orders run side by side, 64 at a time", async () => {
  let started = 0;
  const scene = await town(
    { orders: { ask: () => started++ >= 0 && Promise.resolve().then(() => scene.sleep(2_000)) } },
    [{ wait: 0.1 }, { order: "ask" }],
    { count: 100 },
  );
  await scene.advance(1);
  await scene.cloud.wait(1_000);
  expect(started).toBe(64);
  await scene.cloud.wait(3_100);
  expect(await scene.statuses()).toMatchObject([{ pending: 0, failed: 0 }]);
});

test("an order that ends aborts its handler, and one that ended unseen is still handed over", async () => {
  const signals = [];
  const ask = (_, { signal }) => signals.push(signal) && never();
  const timed = { succeed: { order: "ask", timeout: 1 } };
  const { cloud, advance } = await town({ orders: { ask } }, [timed, timed]);
  await cloud.wait(0);
  expect(signals.map(({ aborted }) => aborted)).toEqual([false]);
  await advance(5);
  await cloud.wait(600_000);
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
});

test("events keep their order across handlers, and one that always fails holds up only its own handler", async () => {
  const heard = [];
  const events = {
    async emitted({ name }) {
      await scene.sleep(100);
      if (name === "bad") throw new Error("no");
      heard.push(name);
    },
    "action.started": ({ name }) => void heard.push(name),
  };
  const play = (name) => ({ play: name, for: 1 });
  const steps = [play("a"), { emit: "b" }, play("c"), { emit: "bad" }, { emit: "f" }, play("d")];
  const scene = await town({ events }, steps);
  await scene.advance(2.5);
  await scene.cloud.wait(1_000);
  expect(heard).toEqual(["a", "b", "c", "d"]);
  await scene.cloud.wait(130_000);
  expect(heard.at(-1)).toBe("f");
  expect((await scene.statuses())[0]).toMatchObject({ failed: 8, dropped: 1, pending: 0 });
});

test("a handler that crashes the object is given up too", async () => {
  let calls = 0;
  const emitted = () => ++calls && scene.cloud.object("town").stop();
  const scene = await town({ events: { emitted } }, [{ wait: 1 }, { emit: "boom" }]);
  await scene.advance(2);
  await scene.cloud.wait(3_600_000);
  expect([calls, scene.cloud.object("town").alarmAt]).toEqual([8, null]);
});

test("a handler whose command causes its own event is stopped", async () => {
  let calls = 0;
  const respawn = (_, { scene }) =>
    ++calls && scene.apply({ type: "putAgent", agent: `copy${calls}`, body: { archetype: "clerk" } });
  const { cloud, statuses } = await town({ events: { "agent.spawned": respawn } }, []);
  await cloud.wait(60_000);
  expect(calls).toBe(9);
  expect(await statuses()).toMatchObject([{ pending: 0, dropped: 1, lastError: expect.stringContaining("loop") }]);
});

test("a loop through the scene's ticks is held to the day's allowance, and lets the scene fall asleep", async () => {
  let calls = 0;
  const emitted = async (_, { scene }) => {
    calls++;
    await scene.apply({ type: "signal", body: { name: "ping" } });
  };
  const options = { mode: "realtime", on: { ping: [{ emit: "pong" }] } };
  const { cloud, call } = await town({ events: { emitted }, callsPerDay: 100 }, [], options);
  const world = JSON.parse(JSON.stringify((await cloud.call("town", { type: "getWorld", as: "json" })).body));
  await call(putting({ ...world, clock: { sleepAfter: 86_400 } }));
  await call(commanding({ type: "signal", body: { name: "ping" } }));
  for (let hour = 0; hour < 26; hour++) await cloud.wait(3_600_000);
  expect(calls).toBeGreaterThan(150);
  expect(calls).toBeLessThan(205);
  expect(cloud.object("town").alarmAt).toBeNull();
});

test("an unwatched scene wakes on the tick of an event that has a handler", async () => {
  const times = [];
  const scene = await town(
    { events: { emitted: () => times.push(scene.cloud.now) } },
    [{ wait: 100 }, { emit: "noon" }],
    { mode: "realtime" },
  );
  const start = scene.cloud.now;
  await scene.cloud.wait(200_000);
  expect(times.map((at) => Math.floor((at - start) / 1000))).toEqual([100]);
});

test("a handler that outlives its scene does not bring the scene back", async () => {
  const statuses = [];
  async function ask(_, { scene, signal }) {
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    await scene.summary().catch(({ status }) => statuses.push(status));
  }
  const { cloud } = await town({ orders: { ask } }, [{ order: "ask" }]);
  await cloud.call("town", { type: "delete" });
  await cloud.wait(60_000);
  expect([statuses, cloud.object("town").stored.size]).toEqual([[404], 0]);
});
