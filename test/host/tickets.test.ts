import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { bundle, WORKER } from "../../scripts/local-server.ts";
import { TownsfolkClient } from "../../src/client/index.ts";
import { call, emptyScene, key, sceneOf, until, woundSceneOf } from "./support/scenes.ts";
import { Watcher, watch } from "./support/sockets.ts";

const world = {
  clock: { mode: "manual" },
  blackboard: { secret: 1 },
  archetypes: { a: {} },
  agents: [{ id: "a", archetype: "a" }],
};

const withTicket = (ticket) => ({ as: "", query: `ticket=${ticket}` });
const ticketFor = async (scene, as = key) => withTicket((await scene.ok("POST", "/tickets", undefined, { as })).ticket);
const closeCode = (scene, options) => new Watcher(scene.base, options).closed;

test("a ticket opens one socket, with the powers of whoever asked for it", async () => {
  const scene = await sceneOf(world);
  const tickets = [await ticketFor(scene), await ticketFor(scene, await scene.token({}))];
  const watchers = [await watch(scene, tickets[0]), await watch(scene, tickets[1])];
  expect(watchers.map(({ last }) => last.agents[0].blackboard)).toEqual([{ secret: 1 }, {}]);
  expect(await closeCode(scene, tickets[0])).toBe(4401);
  await scene.rig("evict");
  expect(await closeCode(scene, tickets[1])).toBe(4401);
});

test("a ticket is good for ten seconds, in its own scene, and for nothing but a socket", async () => {
  const scene = await woundSceneOf(world);
  const { ticket } = await scene.ok("POST", "/tickets");
  expect(await closeCode(await sceneOf(world), withTicket(ticket))).toBe(4403);
  expect((await scene.send("GET", "", undefined, { as: ticket })).status).toBe(401);
  expect(await closeCode(scene, withTicket(await scene.token({})))).toBe(4401);
  await scene.wait(9);
  await scene.wait(1);
  expect(await closeCode(scene, withTicket(ticket))).toBe(4401);
});

test("any token gets a ticket for its own scene, and a ticket for no scene stores nothing", async () => {
  const scene = emptyScene();
  const as = await scene.token({ player: "ana", scopes: ["move"] });
  expect((await emptyScene().send("POST", "/tickets", undefined, { as })).status).toBe(403);
  expect(await closeCode(scene, await ticketFor(scene, as))).toBe(4404);
  expect((await scene.peek()).isEmpty).toBe(true);
});

test("a page of another origin can read why it gets no ticket", async () => {
  const headers = { Origin: "https://other.example", "Rig-Env": '{"TOWNSFOLK_ORIGINS":"https://game.example"}' };
  const answer = await call("POST", "/v1/scenes/town/tickets", undefined, headers);
  expect([answer.status, answer.headers.get("Access-Control-Allow-Origin")]).toEqual([403, headers.Origin]);
});

test("a token's changes of area are spaced out, and the last one takes effect", async () => {
  const scene = await woundSceneOf(world);
  const watcher = await watch(scene, { as: await scene.token({}) });
  const [everything, nothing] = [null, [50, 50, 60, 60]];
  for (let i = 1; i <= 29; i++) {
    watcher.send({ type: "watch", area: i % 2 ? nothing : everything });
    await watcher.flush();
  }
  expect([watcher.all("frame").length, watcher.copy.agents.length]).toEqual([20, 1]);
  await scene.wait(0.2);
  await until(() => watcher.copy.agents.length === 0);
});

test("a Tail Worker sees a key that is sent as a subprotocol, but never the client's", async () => {
  const secret = "open-sesame";
  const tail = `const seen = [];
    export default { tail: (events) => void seen.push(JSON.stringify(events)), fetch: () => new Response(seen.join()) };`;
  const modules = (contents) => [{ type: "ESModule", path: "worker.js", contents }];
  const miniflare = new Miniflare({
    cf: false,
    workers: [
      { ...WORKER, modules: modules(await bundle()), bindings: { TOWNSFOLK_KEY: secret }, tails: ["tail"] },
      { name: "tail", compatibilityDate: WORKER.compatibilityDate, modules: modules(tail) },
    ],
  });
  onTestFinished(() => miniflare.dispose());
  const { origin } = await miniflare.ready;
  const log = async () => (await (await miniflare.getWorker("tail")).fetch("http://tail/")).text();
  const scene = new TownsfolkClient({ url: origin, token: secret, WebSocket }).scene("town");
  await scene.put(world);

  const live = scene.live();
  await live.ready;
  live.close();
  await until(async () => (await log()).includes("/live?"));
  expect(await log()).not.toContain(secret);

  const old = new WebSocket(`${origin.replace("http", "ws")}/v1/scenes/town/live`, [
    "townsfolk.v1",
    `bearer.${secret}`,
  ]);
  old.on("message", () => old.close());
  await until(async () => (await log()).includes(secret));
});
