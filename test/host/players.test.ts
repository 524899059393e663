import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { emptyScene, until, woundSceneOf } from "./support/scenes.ts";
import { Watcher, watch, watchTogether } from "./support/sockets.ts";
import { crowd, manual, yard } from "./support/worlds.ts";

const asPlayer = async (scene, grant) => ({
  as: await scene.token({ player: "ana", scopes: ["watch", "move"], at: [0, 0], ...grant }),
});
const join = async (scene, grant = {}) => watch(scene, await asPlayer(scene, grant));

const isThere = async (scene) => (await scene.send("GET", "/entities/ana")).status === 200;

async function leave(scene, watcher) {
  const { rowsWritten } = await scene.peek();
  watcher.ws.close();
  await until(async () => (await scene.peek()).rowsWritten > rowsWritten);
}

test("a player enters where its token says, or else at its first move", async () => {
  const scene = await woundSceneOf(manual(yard()));
  const ana = await join(scene, { at: [3, 4] });
  expect(ana.last.player).toBe("ana");
  expect(ana.copy.entities).toContainEqual(expect.objectContaining({ id: "ana", at: [3, 4], player: true }));

  const bo = await join(scene, { player: "bo", at: undefined });
  bo.send({ type: "move", at: [40, 40], facing: 90 });
  await until(() => ana.copy.entities.find(({ id }) => id === "bo"));
  expect(await scene.get("/entities/bo")).toMatchObject({ at: [40, 40], facing: 90, player: true });
});

test("a player enters with its token's tags and faction, either way", async () => {
  const scene = await woundSceneOf(manual(yard()));
  const labels = { tags: ["hero"], faction: "players" };
  const ana = await join(scene, labels);
  const bo = await join(scene, { ...labels, player: "bo", at: undefined });
  bo.send({ type: "move", at: [1, 1] });
  await until(() => ana.copy.entities.find(({ id }) => id === "bo"));
  expect([await scene.get("/entities/ana"), await scene.get("/entities/bo")]).toMatchObject([labels, labels]);
});

test("a move is stored within five seconds, and not at once", async () => {
  const scene = await woundSceneOf(manual(yard()));
  const ana = await join(scene);
  const { rowsWritten } = await scene.peek();
  ana.send({ type: "move", at: [1, 0] });
  await ana.flush();
  expect((await scene.peek()).rowsWritten).toBe(rowsWritten);
  await scene.wait(5);
  await scene.rig("evict");
  expect((await scene.get("/entities/ana")).at).toEqual([1, 0]);
});

test("a player leaves when it has had no socket for 30 seconds, even across a restart", async () => {
  const scene = await woundSceneOf(manual(yard()));
  await leave(scene, await join(scene));
  await scene.rig("evict");
  await scene.wait(29);
  expect(await isThere(scene)).toBe(true);
  await scene.wait(1);
  expect((await scene.peek()).alarmAt).toBeNull();
  expect(await isThere(scene)).toBe(false);
});

test("a player who comes back in time stays where it was", async () => {
  const scene = await woundSceneOf(manual(yard()));
  const first = await join(scene);
  first.send({ type: "move", at: [2, 0] });
  await first.flush();
  await leave(scene, first);
  await scene.wait(20);
  await join(scene);
  await scene.wait(60);
  expect((await scene.get("/entities/ana")).at).toEqual([2, 0]);
});

test("a player may have eight sockets", async () => {
  const scene = await woundSceneOf(manual(yard()));
  for (let i = 0; i < 8; i++) await join(scene);
  expect(await new Watcher(scene.base, { as: await scene.token({ player: "ana" }) }).closed).toBe(4429);
});

test("200 agents watched by ten players who move at 10 Hz cost under $8 a month", async () => {
  const scene = await woundSceneOf(crowd(200));
  const tokens = Array.from({ length: 10 }, (_, i) => asPlayer(scene, { player: `player${i}` }));
  const players = await watchTogether(scene, await Promise.all(tokens));
  const before = (await scene.get()).usage;
  for (let step = 1; step <= 300; step++) {
    for (const player of players) player.send({ type: "move", at: [step / 10, 0] });
    while ((await scene.peek()).messages < step * 10);
    await scene.wait(0.1);
  }
  const after = (await scene.get()).usage;
  const [messages, rows, alarms, awake] = ["messages", "rowsWritten", "alarms", "awakeSeconds"].map(
    (count) => after[count] - before[count],
  );
  const dollars = (messages / 20 + alarms) * 0.15e-6 + rows * 1e-6 + awake * 0.128 * 12.5e-6;

  expect((await scene.get("/entities/player9")).at).toEqual([30, 0]);
  expect(messages).toBeGreaterThanOrEqual(3_000);
  expect(awake).toBeGreaterThanOrEqual(29.99);
  expect(rows).toBeLessThanOrEqual(9);
  expect(dollars * 86_400).toBeLessThan(8);
});

test("a request that is given up half done does not take back a move", async () => {
  const own = emptyScene(`@${randomUUID()}`);
  await own.rig("set", { now: Date.now() });
  await own.ok("PUT", "", { world: manual(yard()), agent: { archetype: "porter" } });
  const watcher = await watch(own);
  const { epoch } = watcher.last;
  const mistaken = { world: manual(yard({ seed: 4 })), agent: { archetype: "porter", at: "nowhere" } };
  watcher.send({ type: "move", player: "ana", at: [1, 1] });
  await watcher.flush();
  expect((await own.send("PUT", "?force=true", mistaken)).status).toBe(422);
  expect((await own.get("/entities/ana")).at).toEqual([1, 1]);
  await watcher.flush();
  expect(watcher.last.epoch).toBe(epoch);
});
