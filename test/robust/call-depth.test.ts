import { expect, test } from "vitest";
import { HOST_LIMITS } from "../../workers/core/limits.ts";
import { Cloud } from "./simulation/cloud.ts";
import { putting, reading } from "./support/asks.ts";

const district = (name, other) => ({
  clock: { mode: "realtime" },
  blackboard: { trips: 0 },
  behaviours: {
    carry: { priority: 1, steps: [{ set: { trips: "trips + 1" } }, { wait: "random()" }, { travel: `'${other}'` }] },
  },
  archetypes: { courier: { behaviours: ["carry"] } },
  agents: [{ id: name, archetype: "courier", count: 20 }],
});

test("couriers who go back and forth never make a chain of calls deeper than the limit", async () => {
  const cloud = new Cloud();
  cloud.latencyMs = 150;
  await cloud.send([
    { scene: "north", ask: putting(district("north", "south")) },
    { scene: "south", ask: putting(district("south", "north")) },
  ]);
  await cloud.wait(500);
  await cloud.call("north", reading("scene"));
  await cloud.wait(8_000);
  const { agents } = (await cloud.call("north", reading("agents"))).body;
  expect(Math.min(...agents.map(({ blackboard }) => blackboard.trips))).toBeGreaterThan(1);
  expect(agents).not.toEqual([]);
  expect(cloud.deepestCall).toBe(HOST_LIMITS.callDepth);
});
