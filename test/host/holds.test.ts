import { expect, test } from "vitest";
import { region } from "./support/region.ts";
import { sceneOf, until, woundSceneOf } from "./support/scenes.ts";
import { watch } from "./support/sockets.ts";
import { crowd, manual } from "./support/worlds.ts";

const kinds = { Watch: { tier: "firm", weight: 0.9 }, Riot: { tier: "urgent", weight: 2 } };
const world = manual(crowd(6, { interrupts: { maxConcurrent: 3, kinds } }));

async function playerIn(scene, player, bounds = {}) {
  await scene.ok("PUT", `/entities/${player}`, { at: [0, 0], player: true });
  const as = await scene.token({ player, scopes: ["watch", "offer", "pause"], kinds: ["Watch", "Riot"], ...bounds });
  return {
    as,
    pause: async (agent) => (await scene.send("PUT", `/agents/${agent}/pause`, { ttl: 120 }, { as })).status,
    offer: (agent, kind = "Watch") => scene.send("POST", `/agents/${agent}/interrupts`, { kind }, { as }),
  };
}

const holders = async (scene) => (await scene.get("/interrupts")).active.map(({ agent }) => agent);
const paused = async (scene) => (await scene.get("/agents")).agents.filter(({ paused }) => paused).map(({ id }) => id);

test("a player's pauses end when the player leaves, and nobody else's do", async () => {
  const scene = await woundSceneOf(world);
  const [eve, ana] = [await playerIn(scene, "eve"), await playerIn(scene, "ana")];
  const watcher = await watch(scene, { as: eve.as });
  await Promise.all([eve.pause("p1"), eve.pause("p2"), ana.pause("p3")]);
  await scene.ok("PATCH", "/agents/p4", { paused: true });
  watcher.ws.close();
  await until(async () => (await scene.peek()).alarmAt !== null);
  await scene.wait(31);
  expect(await paused(scene)).toEqual(["p3", "p4"]);
  await scene.ok("DELETE", "/entities/ana");
  expect(await paused(scene)).toEqual(["p4"]);
});

test("a token's pause cancels no urgent interrupt, whether that is waiting or running", async () => {
  const scene = await sceneOf(world);
  const eve = await playerIn(scene, "eve");
  await scene.offer("p1", { kind: "Riot" });
  await scene.advance(0.2);
  await scene.offer("p2", { kind: "Watch", tier: "urgent" });
  await scene.offer("p3", { kind: "Watch" });
  expect([await eve.pause("p1"), await eve.pause("p2"), await eve.pause("p3")]).toEqual([409, 409, 200]);
  expect(await holders(scene)).toEqual(["p1", "p2"]);
});

test("at a full cap, only the key's urgent offers displace those of tokens, oldest first", async () => {
  const scene = await sceneOf(world);
  const eve = await playerIn(scene, "eve");
  await scene.offer("p1", { kind: "Watch", source: "eve" });
  await eve.offer("p3");
  await eve.offer("p2");
  await scene.rig("evict");
  expect((await eve.offer("p4", "Riot")).body.reason).toBe("GlobalCapReached");
  expect((await scene.offer("p4", { kind: "Watch" })).reason).toBe("GlobalCapReached");
  expect((await scene.offer("p1", { kind: "Riot" })).reason).toBe("AlreadyInterrupted");
  expect(await holders(scene)).toEqual(["p1", "p3", "p2"]);

  await scene.offer("p4", { kind: "Riot" });
  expect(await holders(scene)).toEqual(["p1", "p2", "p4"]);
  const { results } = await scene.ok("POST", "/interrupts", { kind: "Riot", agents: ["p5", "p6"] });
  expect(results.map(({ accepted }) => accepted)).toEqual([true, false]);
});

test("an urgent offer to an agent of its own displaces a token's interrupt at its home", async () => {
  const { scene, ownAgent } = region();
  const home = await scene(world);
  const dog = await ownAgent(world, home);
  const eve = await playerIn(home, "eve");
  for (const agent of ["p1", "p2", "p3"]) await eve.offer(agent);
  expect((await dog.ok("POST", "/interrupts", { kind: "Watch" })).reason).toBe("GlobalCapReached");
  expect((await dog.ok("POST", "/interrupts", { kind: "Riot" })).accepted).toBe(true);
  expect(await holders(home)).toEqual(["p2", "p3"]);
});

test("a grant bounds the pauses and interrupts that its player holds at once", async () => {
  const scene = await sceneOf(world);
  const bounds = { maxPauses: 1, maxInterrupts: 1 };
  const [eve, ana] = [await playerIn(scene, "eve", bounds), await playerIn(scene, "ana", bounds)];
  expect([await eve.pause("p1"), await eve.pause("p2"), await eve.pause("p1")]).toEqual([200, 409, 200]);
  expect([(await eve.offer("p3")).status, (await eve.offer("p4")).status]).toEqual([200, 409]);
  expect([await ana.pause("p5"), (await ana.offer("p6")).status]).toEqual([200, 200]);

  await scene.ok("DELETE", "/agents/p1/pause");
  await scene.ok("DELETE", "/agents/p3/interrupt");
  expect([await eve.pause("p2"), (await eve.offer("p4")).status]).toEqual([200, 200]);
});
