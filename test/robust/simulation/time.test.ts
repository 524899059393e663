import assert from "node:assert/strict";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HOST_LIMITS } from "../../../workers/core/limits.ts";
import { SceneStore } from "../../../workers/storage/scene-store.ts";
import { command } from "../../properties/commands.ts";
import { extensions, world } from "../../properties/worlds.ts";
import { commanding, putting, reading } from "../support/asks.ts";
import { rogueWorld, times } from "../support/worlds.ts";
import { Cloud } from "./cloud.ts";
import { forEachSeed } from "./seeds.ts";
import { Watcher } from "./watcher.ts";

const url = "https://game.invalid/hook";
const realtime = { mode: "realtime" };
/** 1.8 million steps a second. */
const TOIL = [{ repeat: 90_000, do: { check: true } }];
const busyFor = (seconds) => ({ repeat: seconds, do: { play: "sweep", for: 1 } });

/** An unwatched scene on the simulated platform. */
async function unwatched(document, registered = {}) {
  const cloud = new Cloud(registered);
  const startedAt = cloud.now;
  const object = cloud.object("town");
  const ask = (what) => cloud.call("town", what);
  const created = await ask(putting({ ...document, clock: { ...document.clock, ...realtime } }));
  assert.equal(created.status, 200, created.detail);
  return {
    ...{ cloud, object, ask },
    view: async () => (await ask(reading("scene"))).body,
    wait: (seconds) => cloud.wait(seconds * 1_000),
    /** For each post, the seconds from its event's tick to the commit that released it. */
    delays: () =>
      cloud.posts
        .map(({ body }) => JSON.parse(body))
        .map(({ timestamp, data }) => (Date.parse(timestamp) - startedAt) / 1_000 - data.t),
  };
}

const ringing = (seconds, more = {}) =>
  rogueWorld([busyFor(seconds), { emit: "ring" }], { webhooks: [{ url, events: ["emitted"] }], ...more });

describe("wakes are paced by work", () => {
  test("a few busy agents are woken often enough that a request finds them up to date", async () => {
    const town = await unwatched(rogueWorld(TOIL));
    await town.wait(15);
    expect(await town.view()).toMatchObject({ t: 15, clock: { slipped: 0 }, usage: { alarms: 2 } });
  });

  test("a crowd that was still all night is woken soon after its shift begins, and then seldom", async () => {
    const town = await unwatched({
      jobs: { j: { shift: { from: "12:00", to: "07:00" }, duties: [{ steps: [{ play: "work", for: 50 }] }] } },
      archetypes: { a: { job: "j" } },
      agents: [{ id: "a", archetype: "a", count: 2_000 }],
    });
    const secondsToWake = () => (town.object.alarmAt - town.cloud.now) / 1_000;
    await town.wait(240);
    expect(secondsToWake()).toBeLessThanOrEqual(50);
    await town.wait(600);
    await town.wait(secondsToWake());
    expect(secondsToWake()).toBe(300);
  });

  test("sight counts as work, and a town that can see keeps time", async () => {
    const stroll = [{ goTo: ["random() * 60", "random() * 60"], play: "idle", for: 2 }];
    const after285Seconds = async (rogue) => {
      const town = await unwatched(rogueWorld(stroll, { count: 200, rogue }));
      await town.wait(285);
      const view = await town.view();
      expect(view).toMatchObject({ t: 285, clock: { slipped: 0 } });
      return view.usage;
    };
    const blind = await after285Seconds({});
    const seeing = await after285Seconds({ senses: { sight: { range: 8, angle: 120 } } });
    expect(seeing.awakeSeconds).toBeGreaterThan(2 * blind.awakeSeconds);
  });

  test("after an outage the first request is answered, and the rest of the backlog is made up by alarm", async () => {
    const town = await unwatched(rogueWorld(TOIL));
    town.cloud.now += 16_000;
    town.object.stop();
    expect((await town.view()).t).toBeCloseTo(HOST_LIMITS.sliceSteps / 1.8e6, 0);
    await town.wait(1);
    expect(await town.view()).toMatchObject({ t: 17, clock: { slipped: 0 } });
  });

  test("a backlog that a pause gives up is counted as slipped", async () => {
    const town = await unwatched(rogueWorld(TOIL));
    town.cloud.now += 60_000;
    const { t, clock } = (await town.ask({ type: "patchScene", change: { clock: { paused: true } } })).body;
    expect([clock.slipped > 0, Math.round(t + clock.slipped)]).toEqual([true, 60]);
  });
});

describe("what an unwatched scene sends is on time", () => {
  test("with one wake for each event, whether or not the object stays in memory", async () => {
    const town = await unwatched(ringing(47));
    await town.wait(470);
    const { alarms } = (await town.view()).usage;
    for (let minute = 0; minute < 47; minute++) {
      await town.wait(60);
      town.object.hibernate();
    }
    expect(town.delays()).toEqual(times(70, () => 0));
    expect((await town.view()).usage.alarms - alarms).toBe(60);
  });

  test("past `wakesPerDay` events are late and not lost, and the next day they are on time again", async () => {
    const town = await unwatched(ringing(1_000, { clock: { wakesPerDay: 3, tick: 1 } }));
    await town.wait(90_000);
    const delays = town.delays();
    expect(delays).toHaveLength(90);
    expect([...delays.slice(0, 3), ...delays.slice(-3)]).toEqual(times(6, () => 0));
    expect(delays.filter((delay) => delay > 2).length).toBeGreaterThan(50);
    expect(Math.max(...delays)).toBeLessThanOrEqual(300);
  });

  test("a scene that always has something to send wakes no more than its ration and its heartbeats", async () => {
    const town = await unwatched(ringing(2, { clock: { wakesPerDay: 50 } }));
    await town.wait(3_000);
    expect((await town.view()).usage.alarms).toBeLessThan(50 + 3_000 / 300 + 5);
  });

  test("a journey starts on its tick, even from a tree that was plugged in later", async () => {
    const town = await unwatched(rogueWorld([busyFor(70), { socket: "errand" }]));
    await town.cloud.call("port", putting(rogueWorld([{ wait: 9 }], { count: 0, clock: { mode: "manual" } })));
    await town.ask(commanding({ type: "plug", agent: "rogue1", socket: "errand", body: { travel: "'port'" } }));
    town.object.stop();
    const isInPort = async () => (await town.cloud.call("port", reading("agent", { id: "rogue1" }))).status === 200;
    await town.wait(69);
    expect(await isInPort()).toBe(false);
    await town.wait(1.5);
    expect(await isInPort()).toBe(true);
  });

  test("a heavy scene catches up just before an event, so that little work is left at its tick", async () => {
    const world = rogueWorld(TOIL, { webhooks: [{ url, events: ["emitted"] }] });
    world.behaviours.beat.steps = [{ wait: 4 }, { emit: "ring" }];
    const town = await unwatched(world);
    await town.wait(3.9);
    const { checkpoint } = new SceneStore(town.object.rows).read();
    expect(JSON.parse(checkpoint.engine).scene.tick).toBeGreaterThanOrEqual(20);
    await town.wait(1.1);
    expect(town.delays()).toEqual([expect.toSatisfy((delay) => delay <= 1)]);
  });

  const history = fc.record({
    document: world,
    steps: fc.array(fc.record({ command, seconds: fc.constantFrom(0.3, 2, 15), isEvicted: fc.boolean() }), {
      maxLength: 4,
    }),
  });

  test("in random worlds, whatever commands come", { timeout: 0 }, async () => {
    const life = ({ document, steps }) => ({
      cloud: { counts: {} },
      async play() {
        const webhooks = [{ url, orders: true, events: ["interrupt.ended", "shift", "emitted"] }];
        const town = await unwatched({ ...document, webhooks }, extensions);
        for (const { command, seconds, isEvicted } of [...steps, { seconds: 20 }]) {
          if (command) await town.ask(commanding(command));
          if (isEvicted) town.object.hibernate();
          await town.wait(seconds);
        }
        const delays = town.delays();
        this.cloud.counts = { posts: delays.length };
        expect(delays.filter((delay) => delay < -1e-6 || delay > 1.5)).toEqual([]);
      },
    });
    expect((await forEachSeed(10, history, life)).posts).toBeGreaterThan(0);
  });
});

test("a watched scene sends its events on time too, even with no wakes to spend", async () => {
  const town = await unwatched(ringing(7, { clock: { wakesPerDay: 0 } }));
  new Watcher("town", town.object).open();
  await town.wait(30);
  expect(town.delays()).toEqual(times(4, () => expect.toSatisfy((delay) => delay < 1.2)));
});

test("a `sleepAfter` shorter than a tick does not stall the scene", async () => {
  const town = await unwatched(ringing(7, { clock: { tick: 1, sleepAfter: 0.2 } }));
  for (let i = 0; i < 10; i++) await town.wait(0.5).then(town.view);
  expect((await town.view()).t).toBe(5);
  await town.wait(60);
  expect((await town.view()).t).toBe(7);
  new Watcher("town", town.object).open();
  await town.wait(30);
  expect((await town.view()).t).toBe(37);
});

describe("looking ahead", () => {
  /** Counts how often its task is run, in real ticks and in those that are only looked at. */
  async function counting(more) {
    const counts = { updates: 0 };
    const tasks = { tally: { update: () => (counts.updates++ < 0 ? "failure" : "running") } };
    return { ...(await unwatched(rogueWorld([{ task: "tally" }], more), { tasks })), counts };
  }
  const webhooks = [{ url, orders: true }];

  test("is not done by a scene with no webhook and no `travel` node", async () => {
    const town = await counting({});
    await town.wait(900);
    expect(town.counts.updates).toBe(9_001);
  });

  test("runs each tick once more, however often the scene is read and reloaded", async () => {
    const town = await counting({ webhooks });
    await town.wait(1_000);
    town.counts.updates = 0;
    for (let reads = 0; reads < 60; reads++) {
      await town.wait(15);
      town.object.hibernate();
      await town.view();
    }
    expect(town.counts.updates / 9_000).toBeLessThan(2.4);
  });

  test("stays in proportion to the real ticks while commands keep changing the future", async () => {
    const town = await counting({ webhooks });
    for (let commands = 0; commands < 50; commands++) {
      await town.ask(commanding({ type: "patchAgent", agent: "rogue1", body: { blackboard: { beats: commands } } }));
      await town.wait(6);
    }
    expect(town.counts.updates / 3_000).toBeLessThan(6);
  });
});
