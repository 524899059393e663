// History beside handlers, batches, maps and deploys, on the simulated platform.
import { expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { Cloud } from "./simulation/cloud.ts";
import { commanding, plain, putting, reading } from "./support/asks.ts";

async function town(world, { handlers, extensions } = {}) {
  const cloud = new Cloud(extensions);
  cloud.handlers = handlers;
  async function call(ask) {
    const { status, body, detail } = await cloud.call("town", ask);
    expect(status, detail).toBe(200);
    return body;
  }
  const past = (read) => call({ type: "readPast", read });
  await call(putting(world));
  return {
    ...{ cloud, call, past },
    advance: (seconds) => call({ type: "advance", seconds }),
    agents: (at?) => (at === undefined ? call(reading("agents")) : past({ of: "moment", at, read: { of: "agents" } })),
  };
}

const clerk = (steps) => ({
  clock: { mode: "manual" },
  blackboard: { n: 0 },
  jobs: { clerk: { duties: [{ steps: [...steps, { idle: 1e6 }] }] } },
  archetypes: { clerk: { job: "clerk" } },
  agents: [{ id: "ann", archetype: "clerk" }],
});
const setN = (n) => ({ type: "patchAgent", agent: "ann", body: { blackboard: { n } } });

test("the past holds a handler's answer and calls no handler, but a rollback asks an open order again", async () => {
  const world = clerk([{ wait: 1 }, { order: "ask" }, { emit: "asked" }]);
  const [orders, events] = [[], []];
  const handlers = {
    orders: { ask: (_, { id }) => ({ blackboard: { n: orders.push(id) } }) },
    events: { emitted: (_, { id }) => void events.push(id) },
  };
  const { cloud, call, past, advance, agents } = await town(world, { handlers });
  await advance(2);
  await advance(2);
  expect((await agents(3)).agents[0].blackboard.n).toBe(1);
  expect(
    createScene(world)
      .replay(await past({ of: "recording" }))
      .agent("ann").blackboard.n,
  ).toBe(1);
  await cloud.wait(60_000);
  expect([orders.length, events.length]).toEqual([1, 1]);

  await call({ type: "rollback", to: 1.5 });
  await advance(2);
  expect(orders).toEqual([orders[0], orders[0]]);
  expect(new Set(events).size).toBe(2);
  expect((await agents()).agents[0].blackboard.n).toBe(2);
});

test("a batch is in the past whole, and one that was refused is not there at all", async () => {
  const { cloud, call, advance, agents } = await town(clerk([]));
  await call({ type: "batch", commands: [setN(1), setN(2)] });
  await advance(1);
  const refused = await cloud.call("town", { type: "batch", commands: [setN(3), { type: "elect", agent: "nobody" }] });
  expect(refused.status).toBeGreaterThanOrEqual(400);
  await advance(1);
  for (const at of [0, 1])
    expect(await agents(at)).toEqual({ agents: [expect.objectContaining({ blackboard: { n: 2 } })], next: null });
});

test("a day of schedules, rules, portals and talk on a real clock reads and replays as it was", async () => {
  const world = {
    clock: { timeZone: "Asia/Tokyo" },
    shared: { weather: "sun" },
    maps: { street: { rows: ["........"] }, shop: { rows: ["...."] } },
    entities: [
      { id: "door", map: "street", at: [7.5, 0.5], portal: { to: "mat", for: 2 } },
      { id: "mat", map: "shop", at: [0.5, 0.5] },
      { id: "till", map: "shop", at: [3.5, 0.5] },
      { id: "bench", map: "street", at: [0.5, 0.5] },
    ],
    lines: { hum: [{ text: ["La.", "Mm.", "Oh."] }] },
    rules: [{ every: "hours(1)", do: [{ set: { "shared.weather": "pick(['sun', 'rain'])" } }] }],
    schedules: {
      day: [
        { from: "10:00", to: "18:00", at: "till", steps: [{ say: "hum" }, { idle: 900 }] },
        { from: "18:00", to: "10:00", at: "bench", play: "sleep" },
      ],
    },
    archetypes: { folk: { radius: 0.3, schedule: "day" } },
    agents: [{ id: "folk", archetype: "folk", count: 2, at: "bench" }],
  };
  const { cloud, call, past, agents } = await town(world);
  const seen = new Map();
  for (const seconds of [3_604, 3, 20_000, 8_796, 30_000]) {
    await cloud.wait(seconds * 1_000);
    const { t, clock, shared } = await call(reading("scene"));
    seen.set(t, { view: { clock, shared }, agents: await agents() });
    cloud.object("town").stop();
  }
  expect(new Set([...seen.values()].map(({ agents }) => agents.agents[0].map)).size).toBe(2);
  for (const [at, then] of seen) {
    expect(await agents(at)).toEqual(then.agents);
    expect(await past({ of: "moment", at, read: { of: "scene" } })).toMatchObject(then.view);
    const replayed = createScene(world).replay(await past({ of: "recording", from: 100, to: at }));
    expect(plain(replayed.agents())).toEqual(then.agents.agents);
    expect(replayed.summary()).toMatchObject({ shared: then.view.shared, clock: { time: then.view.clock.time } });
  }
});

test("an answer says so when new code replays its time differently, and only then", async () => {
  const world = { ...clerk([{ wait: 100 }, { set: { n: "wage()" } }]), history: { keep: 240 } };
  const { cloud, advance, agents } = await town(world, { extensions: { functions: { wage: () => 1 } } });
  for (let i = 0; i < 3; i++) await advance(70);
  cloud.object("town").stop();
  cloud.extensions = { functions: { wage: () => 2 } };
  expect(await agents(30)).not.toHaveProperty("replayDiffers");
  expect(await agents(110)).toMatchObject({ replayDiffers: true });
});

test("it says so too if the replay goes another way and then arrives at the same state", async () => {
  const world = clerk([
    { wait: 1 },
    { fallback: [[{ check: "isKeen()" }, { play: "run", for: 1 }], { play: "amble", for: 1 }] },
  ]);
  const { cloud, call, advance, agents } = await town(world, { extensions: { functions: { isKeen: () => true } } });
  await advance(5);
  await call(putting({ ...world, shared: { open: true } }));
  cloud.object("town").stop();
  cloud.extensions = { functions: { isKeen: () => false } };
  expect(await agents(1.5)).toMatchObject({ agents: [{ action: { name: "amble" } }], replayDiffers: true });
});

test("the present is answered while a long read of the past is under way", async () => {
  const world = { ...clerk([]), agents: [{ id: "ann", archetype: "clerk", count: 100 }] };
  world.jobs.clerk.duties[0].steps = [{ idle: 0.1 }];
  const { cloud, advance } = await town(world);
  await advance(100);
  const answered = [];
  const send = (name, ask) =>
    cloud
      .object("town")
      .ask({ scene: "town", ask })
      .then(() => answered.push(name));
  send("past", { type: "readPast", read: { of: "moment", at: 99, read: { of: "agents" } } });
  cloud.after(0, () => cloud.after(0, () => send("present", commanding({ type: "elect", agent: "ann1" }))));
  await cloud.wait(0);
  expect(answered).toEqual(["present", "past"]);
});
