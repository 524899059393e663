import fc from "fast-check";
import { expect, test } from "vitest";
import { PostQueues } from "../../workers/storage/post-queues.ts";
import { Records } from "../../workers/storage/records.ts";
import { Cloud } from "./simulation/cloud.ts";
import { FAULTS } from "./simulation/simulated-object.ts";
import { commanding, putting } from "./support/asks.ts";

const CRIERS = 12;
const world = {
  clock: { mode: "manual" },
  shared: { news: "o".repeat(50_000) },
  archetypes: { crier: { on: { cry: [{ emit: "cry", data: { text: "shared.news" } }] } } },
  agents: [{ id: "crier", archetype: "crier", count: CRIERS }],
  webhooks: [{ url: "https://game.invalid/hook", events: ["emitted"] }],
};

const round = fc.record({
  receiver: fc.constantFrom("up", "down", "answerLost"),
  fault: fc.option(fc.record({ kind: fc.constantFrom(...FAULTS), skip: fc.nat(1) }), { nil: undefined }),
  ms: fc.constantFrom(0, 300, 6_000),
  isEvicted: fc.boolean(),
});

test("a backlog of many pages outlives every fault, and leaves no page behind", async () => {
  const property = fc.asyncProperty(fc.array(round, { minLength: 1, maxLength: 4 }), async (rounds) => {
    const cloud = new Cloud();
    const object = cloud.object("town");
    await cloud.call("town", putting(world));
    for (const [i, { receiver, fault, ms, isEvicted }] of rounds.entries()) {
      cloud.receiver = receiver;
      await cloud.call("town", commanding({ type: "signal", body: { name: "cry" } }));
      object.fault = fault && { ...fault };
      const once = { by: "client", key: `round${i}`, fingerprint: "" };
      while ((await cloud.call("town", { type: "advance", seconds: 0.1 }, once)).status !== 200);
      await cloud.wait(ms);
      object.fault = undefined;
      if (isEvicted) object.stop();
    }
    cloud.receiver = "up";
    await cloud.wait(3_600_000);
    const numbers = [...new Set(cloud.posts.map(({ body }) => JSON.parse(body).data.seq))];
    expect(numbers).toHaveLength(rounds.length * CRIERS);
    expect(numbers).toEqual(numbers.toSorted((a, b) => a - b));
    expect([...object.stored.keys()].filter((id) => id < 0)).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test("a full backlog drops its oldest posts, and counts them", () => {
  const queues = new PostQueues(new Records(new Cloud().object("town").rows), "webhooks", []);
  queues.setReceivers(["a"], () => "id");
  const [queue] = queues.all;
  for (let i = 0; i < 10; i++) queue.add("o".repeat(300_000), 0);
  expect(queue.spill(2 ** 20)).toBe(6);
  queues.store(true);
  expect([queue.length, queue.head.n, queue.state.dropped]).toEqual([4, 7, 6]);
});

test("addresses that hang leave connections for one that answers", async () => {
  const cloud = new Cloud();
  const answer = cloud.post.bind(cloud);
  cloud.post = (post) =>
    post.url.endsWith("/up") ? answer(post) : new Promise((fail) => cloud.after(30_000, () => fail({ error: "late" })));
  const webhooks = [..."abcdefgh", "up"].map((path) => ({ url: `https://game.invalid/${path}`, events: ["emitted"] }));
  await cloud.call("town", putting({ ...world, webhooks }));
  for (const ms of [100_000, 1_000]) {
    await cloud.call("town", commanding({ type: "signal", body: { name: "cry" } }));
    await cloud.call("town", { type: "advance", seconds: 0.1 });
    await cloud.wait(ms);
  }
  expect(cloud.posts).toHaveLength(2 * CRIERS);
});
