import { afterAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import { stringify } from "yaml";
import { TownsfolkClient } from "../../src/client/index.ts";
import { startServer } from "../browser/server.ts";
import { shop } from "./shop.ts";

const server = await startServer();
afterAll(server.stop);
const { client } = server;

const eventually = (read) => expect.poll(read, { timeout: 45_000 });
const emptyShop = () => ({ ...shop(), agents: [] });

async function companion(id, more = {}) {
  const agent = { archetype: "keeper", at: [0.5, 0.5], blackboard: { coins: 5 } };
  await client.agent(id).put({ world: emptyShop(), agent, ...more });
  return client.agent(id);
}

async function watching(scene) {
  const live = scene.live();
  onTestFinished(() => live.close());
  await live.ready;
  return live;
}

test("an agent of its own is created, listed, changed, saved and deleted", async () => {
  const text = `# Pip's world\n${stringify(emptyShop())}`;
  const pip = await companion("pip", { world: text });
  expect((await client.agents()).agents).toContainEqual({ id: "pip" });
  const { etag, ...source } = await pip.scene.source();
  expect(source).toEqual({ text });

  const save = await pip.scene.save();
  await pip.signal({ name: "paid" });
  expect(await pip.scene.advance(1)).toMatchObject({ id: "@pip", t: 1 });
  expect((await pip.get()).blackboard.coins).toBe(6);
  await pip.scene.loadSave(save);
  expect((await pip.get()).blackboard.coins).toBe(5);

  await pip.scene.patch({ shared: { raining: true } });
  expect(await pip.scene.put({ ...emptyShop(), seed: 2 }, { ifMatch: etag })).toMatchObject({ changed: true });
  expect(await pip.scene.get()).toMatchObject({ agents: 1, shared: { raining: true } });

  await pip.delete();
  await expect(pip.get()).rejects.toMatchObject({ status: 404 });
});

test("an update that would drop its data needs `force`", async () => {
  const wren = await companion("wren");
  await wren.patch({ blackboard: { line: "Good day" } });
  const update = { world: { ...emptyShop(), blackboard: { coins: 0 } }, agent: { archetype: "keeper" } };
  await expect(wren.put(update)).rejects.toMatchObject({ status: 409 });
  expect((await wren.put(update, { force: true })).blackboard).not.toHaveProperty("line");
});

test("its mirror says what GET says, and performs its orders", async () => {
  const odo = await companion("odo");
  const live = await watching(odo.scene);
  await odo.scene.advance(2.3);
  await eventually(() => live.t).toBe(2.3);
  expect(live.agent("odo")).toEqual(await odo.get());

  live.onOrder("speak", () => ({ blackboard: { line: "Who goes there?" } }));
  await live.send({ type: "offer", agent: "odo", body: { kind: "Commotion" } });
  await odo.scene.advance(0.1);
  await eventually(() => live.agent("odo").blackboard.line).toBe("Who goes there?");
});

test("a page watches it with a token for its scene of one", async () => {
  await companion("hob");
  const { token } = await client.createToken({ scene: "@hob" });
  const live = await watching(new TownsfolkClient({ url: server.url, token, WebSocket }).agent("hob").scene);
  expect([...live.agents.values()]).toEqual([expect.objectContaining({ id: "hob", blackboard: {} })]);
});

test("it counts against its home's cap", async () => {
  const home = client.scene("home");
  await home.put(shop());
  await home.patch({ interrupts: { maxConcurrent: 1 } });
  const isla = await companion("isla", { home: "home" });
  expect(await isla.offer({ kind: "Commotion" })).toMatchObject({ accepted: true });
  expect(await home.agent("mara").offer({ kind: "Commotion" })).toMatchObject({ reason: "GlobalCapReached" });
});

test("a traveller leaves one mirror and enters the other, there and back", async () => {
  const town = client.scene("town");
  await town.put(emptyShop());
  const finn = await companion("finn");
  const [atHome, inTown] = [await watching(finn.scene), await watching(town)];
  const whereabouts = () => [atHome.agents.has("finn"), inTown.agents.has("finn")];

  await finn.travel({ to: "town", at: [6.5, 2.5] });
  await eventually(whereabouts).toEqual([false, true]);
  expect(inTown.agent("finn")).toMatchObject({ at: [6.5, 2.5], blackboard: { coins: 5 } });
  await expect(finn.get()).rejects.toMatchObject({ status: 404, message: expect.stringContaining("town") });

  await inTown.send({ type: "travel", agent: "finn", body: { to: "@own" } });
  await eventually(whereabouts).toEqual([true, false]);
});

test("a traveller who is refused stays, and the mirror says why", async () => {
  const [east, west] = [client.scene("east"), client.scene("west")];
  await Promise.all([east.put(shop()), west.put(shop())]);
  const live = await watching(east);
  const refused = new Promise((resolve) =>
    live.on("event", (event) => event.type === "travel.refused" && resolve(event)),
  );
  await east.agent("mara").travel({ to: "west" });
  expect(await refused).toMatchObject({ agent: "mara", to: "west", message: expect.stringContaining("mara") });
  expect(live.agents.has("mara")).toBe(true);
});
