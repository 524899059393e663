import { afterAll, expect, test } from "vitest";
import { stringify } from "yaml";
import { TownsfolkClient } from "../../src/client/index.ts";
import { startServer } from "../browser/server.ts";
import { shop } from "./shop.ts";

const server = await startServer();
afterAll(server.stop);

async function opened(id, client = server.client) {
  await client.scene(id).put(shop());
  return client.scene(id);
}

test("a scene is created, read, changed, saved and deleted", async () => {
  const scene = await opened("life");
  expect(await server.client.health()).toEqual({ ok: true });
  expect((await server.client.scenes()).scenes).toContainEqual({ id: "life" });
  expect(await scene.world()).toEqual(shop());
  expect(await scene.webhooks()).toEqual([]);
  expect((await server.client.webhookSecret()).secret).toMatch(/^whsec_/);
  expect(await scene.map()).toMatchObject({ rows: shop().map.rows });
  expect((await scene.path([0.5, 0.5], [2.5, 0.5])).length).toBe(2);

  const save = await scene.save();
  expect((await scene.patch({ shared: { raining: true } })).shared).toEqual({ raining: true });
  expect((await scene.advance(3)).t).toBe(3);
  expect((await scene.events({ agent: "mara", limit: 1 })).events).toMatchObject([{ type: "agent.spawned" }]);
  await scene.loadSave(save);
  expect(await scene.get()).toMatchObject({ t: 0, shared: { raining: false } });

  expect(await scene.delete()).toBeUndefined();
  await expect(scene.get()).rejects.toMatchObject({ status: 404 });
});

test("a world's text comes back as written, and an edit cannot overwrite another", async () => {
  const scene = server.client.scene("edits");
  const text = `# My shop\n${stringify(shop())}`;
  const { etag } = await scene.put(text);
  expect(await scene.source()).toEqual({ text, etag });
  expect(await scene.put({ ...shop(), seed: 2 }, { dryRun: true })).toMatchObject({ changed: true });
  await scene.put({ ...shop(), seed: 3 }, { ifMatch: etag });
  await expect(scene.put({ ...shop(), seed: 4 }, { ifMatch: etag })).rejects.toMatchObject({ status: 412 });
});

test("an agent is spawned, changed, paused, plugged and removed", async () => {
  const scene = await opened("agents");
  const odo = scene.agent("odo the/elder");
  expect((await odo.put({ archetype: "keeper", at: [2.5, 2.5] })).id).toBe("odo the/elder");
  expect((await scene.agents({ after: "mara" })).agents).toMatchObject([{ id: "odo the/elder" }]);
  await odo.patch({ blackboard: { coins: 5 } });
  await odo.signal({ name: "paid" });
  await scene.signal({ name: "paid" });
  await scene.noise({ at: [1, 1] });
  await odo.elect();
  await scene.advance(0.1);
  expect((await odo.get()).blackboard.coins).toBe(7);
  expect((await odo.why()).election.winner).toBe("keeper");

  expect((await odo.pause({ by: "ana" })).pausedBy).toBe("ana");
  await expect(odo.unpause({ by: "bo" })).rejects.toMatchObject({ status: 409 });
  expect((await odo.unpause()).paused).toBe(false);
  expect((await odo.plug("hobby", { wait: 1 })).sockets).toEqual(["hobby"]);
  await odo.unplug("hobby");
  expect((await odo.get()).sockets).toEqual([]);
  await odo.delete();
  expect((await scene.get()).agents).toBe(1);
});

test("an interrupt is offered, cancelled, and ended by a report on its order", async () => {
  const scene = await opened("interrupts");
  const mara = scene.agent("mara");
  expect(await mara.offer({ kind: "Commotion" })).toMatchObject({ accepted: true });
  expect(await mara.offer({ kind: "Commotion" })).toMatchObject({ accepted: false, reason: "AlreadyInterrupted" });
  await mara.cancelInterrupt();
  expect(await scene.offer({ kind: "Commotion", agents: ["mara"] })).toMatchObject([{ agent: "mara", accepted: true }]);
  await scene.advance(0.1);
  const [order] = await scene.orders();
  await scene.report(order.id, { outcome: "success" });
  await scene.advance(0.1);
  expect((await scene.interrupts()).history.at(-1)).toMatchObject({ outcome: "success" });
});

test("a player is added, moved, queued and removed", async () => {
  const scene = await opened("entities");
  const [ana, counter] = [scene.entity("ana"), scene.entity("counter")];
  await ana.put({ at: [5, 2], player: true });
  expect((await ana.patch({ at: [1, 2] })).at).toEqual([1, 2]);
  expect((await counter.joinQueue("ana")).queue).toEqual(["ana"]);
  await counter.leaveQueue("ana");
  expect((await counter.get()).queue).toEqual([]);
  await ana.delete();
  expect(await scene.entities()).toMatchObject([{ id: "counter" }]);
});

test("a problem names its place and its fix", async () => {
  const scene = await opened("problems");
  await expect(scene.agent("mara").offer({ kind: "Comotion" })).rejects.toMatchObject({
    status: 422,
    errors: [{ path: "kind", message: expect.stringContaining('"Commotion"') }],
  });
});

/** The scene, through a connection that loses every other answer. */
async function lossy(id) {
  await opened(id);
  let answers = 0;
  const losing = async (url, init) => {
    const response = await fetch(url, init);
    if (++answers % 2 === 1) throw new TypeError("connection reset");
    return response;
  };
  return new TownsfolkClient({ url: server.url, token: server.key, fetch: losing }).scene(id);
}

test("a change whose answer is lost happens once", async () => {
  const scene = await lossy("lossy");
  expect((await scene.advance(5)).t).toBe(5);
  expect(await scene.agent("mara").offer({ kind: "Commotion" })).toMatchObject({ accepted: true });
});

test("a deletion whose answer is lost still succeeds", async () => {
  const scene = await lossy("vanishing");
  await scene.agent("mara").delete();
  await scene.delete();
  await expect(scene.get()).rejects.toMatchObject({ status: 404 });
});
