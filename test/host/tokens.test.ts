import { expect, test } from "vitest";
import { stateOf, until, woundSceneOf } from "./support/scenes.ts";
import { Watcher, watch } from "./support/sockets.ts";
import { manual, yard } from "./support/worlds.ts";

const GRANT = {
  ...{ player: "ana", scopes: ["watch", "move", "offer", "signal", "pause", "queue"] },
  ...{ kinds: ["Watch"], signals: ["tip", "ask"], at: [0, 1], reach: 4, speed: 5 },
};
const offer = (body = {}, agent = "mara") => ({ type: "offer", agent, body: { kind: "Watch", ...body } });
const signal = (name, agent?) => ({ type: "signal", agent, body: { name } });

async function playing(grant = {}, world = yard()) {
  const scene = await woundSceneOf(manual(world));
  await scene.ok("PUT", "/agents/far", { archetype: "porter", at: [50, 50] });
  await scene.ok("PUT", "/entities/bo", { at: [1, 1], player: true });
  const as = await scene.token({ ...GRANT, ...grant });
  return { scene, as, ana: await watch(scene, { as }) };
}

test("a token offers, signals, pauses and queues as its player", async () => {
  const { scene, as, ana } = await playing();
  expect((await scene.offer("mara", { kind: "Watch", target: "ana" }, { as })).accepted).toBe(true);
  expect((await scene.get("/agents/mara")).interrupt.source).toBe("ana");
  expect((await ana.command(signal("tip", "mara"))).status).toBe(202);
  expect((await ana.command({ type: "pause", agent: "tom" })).body.pausedBy).toBe("ana");
  expect((await ana.command({ type: "unpause", agent: "tom" })).body.paused).toBe(false);
  expect((await ana.command({ type: "joinQueue", entity: "counter", customer: "ana" })).body.queue).toEqual(["ana"]);
  await scene.ok("DELETE", "/entities/counter/queue/ana", undefined, { as });
  expect((await scene.ok("PATCH", "/entities/ana", { at: [1, 1] }, { as })).at).toEqual([1, 1]);
});

test.each([
  ["offer a kind that it does not list", offer({ kind: "Riot" })],
  ["set a tier", offer({ tier: "urgent" })],
  ["set a weight", offer({ weight: 0 })],
  ["name another source", offer({ source: "bo" })],
  ["offer to an agent out of reach", offer({}, "far")],
  ["send an agent out of reach", offer({ target: [90, 90] })],
  ["send an agent to marks out of reach", offer({ marks: "dock" })],
  ["offer to a group", { type: "offerToGroup", body: { kind: "Watch", agents: ["mara"] } }],
  ["cancel an interrupt", { type: "cancelInterrupt", agent: "mara" }],
  ["send a signal that it does not list", signal("spawned", "mara")],
  ["signal everyone", signal("tip")],
  ["signal an agent out of reach", signal("tip", "far")],
  ["pause in another's name", { type: "pause", agent: "mara", body: { by: "bo" } }],
  ["pause for ever", { type: "pause", agent: "mara", body: { ttl: 1e6 } }],
  ["pause an agent out of reach", { type: "pause", agent: "far" }],
  ["queue another player", { type: "joinQueue", entity: "counter", customer: "bo" }],
  ["take another player out of a queue", { type: "leaveQueue", entity: "counter", customer: "bo" }],
  ["move another player", { type: "patchEntity", entity: "bo", body: { at: [1, 2] } }],
  ["jump", { type: "patchEntity", entity: "ana", body: { at: [30, 2] } }],
  ["change anything else of its player", { type: "patchEntity", entity: "ana", body: { blackboard: { gold: 9 } } }],
  ["write an agent's blackboard", { type: "patchAgent", agent: "mara", body: { blackboard: { coins: 9 } } }],
  ["stop the clock", { type: "patchScene", body: { clock: { paused: true } } }],
])("a token cannot %s", async (_, command) => {
  const { scene, ana } = await playing();
  const before = await stateOf(scene);
  expect((await ana.command(command)).status).toBe(403);
  expect(await stateOf(scene)).toEqual(before);
});

test("a token cannot take over or end a pause that is not its own", async () => {
  const { scene, ana } = await playing();
  await scene.ok("PUT", "/agents/mara/pause", { by: "bo" });
  await scene.ok("PATCH", "/agents/tom", { paused: true });
  for (const agent of ["mara", "tom"]) {
    for (const type of ["pause", "unpause"]) expect((await ana.command({ type, agent })).status).toBe(409);
  }
});

test("a token's signal says which player sent it, whatever the token claims", async () => {
  const world = yard();
  world.archetypes.porter.on.tip = [{ set: { line: "signal.player" } }];
  const { scene, ana } = await playing({}, world);
  await ana.command({ type: "signal", agent: "mara", body: { name: "tip", data: { player: "bo" } } });
  await scene.advance(0.1);
  expect((await scene.get("/agents/mara")).blackboard.line).toBe("ana");
});

test("a token for something that is no player cannot move it", async () => {
  const { scene, ana } = await playing({ player: "dock" });
  ana.send({ type: "move", at: [6, 1] });
  expect((await until(() => ana.all("error")[0])).status).toBe(403);
  expect((await scene.get("/entities/dock")).at).toEqual([6, 0]);
});

test("a token sees public keys and no others: in reads, answers, snapshots, frames and events", async () => {
  const world = yard();
  world.archetypes.porter.on.ask.push({ set: { coins: "secret * 2" } });
  const { scene, as, ana } = await playing({}, world);
  const { epoch } = ana.last;
  await scene.ok("PATCH", "/agents/mara", { blackboard: { secret: "hush now", mood: "glad" } });
  await scene.ok("PATCH", "/entities/counter", { blackboard: { secret: "hush" } });
  await scene.ok("PATCH", "", { shared: { vault: "hush now", raining: true } });
  await Promise.all([ana.command(signal("tip", "mara")), ana.command(signal("ask", "mara"))]);
  await scene.advance(1);
  await ana.command({ type: "pause", agent: "mara" });
  await ana.command({ type: "joinQueue", entity: "counter", customer: "ana" });
  const resumed = await watch(scene, { as, query: `epoch=${epoch}&seq=0` });
  const read = await stateOf(scene, { as });
  const singles = [await scene.get("/agents/mara", { as }), await scene.get("/entities/dock", { as })];

  const hiding = (await scene.events()).filter((event) => JSON.stringify(event).includes("hush"));
  expect(hiding.map(({ type }) => type)).toEqual(expect.arrayContaining(["emitted", "order.issued"]));
  expect(JSON.stringify([read, singles, ana.messages, resumed.messages])).not.toMatch(
    /hush|secret|vault|usage|"error"/,
  );
  expect(ana.copy.agents.find(({ id }) => id === "mara").blackboard).toEqual({ mood: "glad" });
  expect(ana.copy.view.shared).toEqual({ raining: true });
  expect(ana.copy.orders).toEqual([]);
  for (const events of [read.events, ana.events, resumed.events]) {
    expect(events.find(({ type }) => type === "emitted").data).toEqual({ text: "ta" });
  }
});

test("a key that stops being public is taken from open sockets", async () => {
  const { scene, ana } = await playing();
  await scene.ok("PUT", "", manual(yard({ public: [] })));
  await ana.flush();
  expect(ana.copy.agents.map(({ blackboard }) => blackboard)).toEqual([{}, {}, {}]);
});

test("a token with no scope to watch is sent no scene, and one with no other scope cannot act", async () => {
  const { scene, ana: watcher } = await playing({ scopes: ["watch"] });
  const blind = new Watcher(scene.base, { as: await scene.token({ ...GRANT, scopes: ["offer"] }) });
  await new Promise((resolve) => blind.ws.on("open", resolve));
  await blind.command(offer());
  await scene.advance(1);
  await blind.flush();
  expect(blind.messages.map(({ type, status }) => `${type} ${status}`)).toEqual(["answer 200", "answer 403"]);

  watcher.send({ type: "move", at: [0, 2] });
  expect((await watcher.command(offer())).status).toBe(403);
  expect(watcher.all("error")).toMatchObject([{ status: 403 }]);
});

test("moves are held to the token's speed, however they are cut up", async () => {
  const { scene, ana } = await playing();
  for (let x = 1; x <= 8; x++) ana.send({ type: "move", at: [x, 1] });
  await ana.flush();
  expect(ana.all("correction").map(({ at }) => at)).toEqual(Array(3).fill([5, 1]));
  await scene.wait(0.4);
  ana.send({ type: "move", at: [7, 1] });
  ana.send({ type: "move", at: [1, 2], player: "bo" });
  await ana.flush();
  expect([(await scene.get("/entities/ana")).at, (await scene.get("/entities/bo")).at]).toEqual([
    [7, 1],
    [1, 1],
  ]);
});

test("a player's rate is shared by its sockets, requests and tokens, and what passes it reaches no storage", async () => {
  const { scene, ana } = await playing();
  await scene.wait(1);
  const answers = await Promise.all(Array.from({ length: 25 }, () => ana.command(signal("tip", "mara"))));
  expect(answers.filter(({ status }) => status === 202)).toHaveLength(20);

  const { rowsWritten } = await scene.peek();
  const refused = await scene.send("POST", "/agents/mara/signals", { name: "tip" }, { as: await scene.token(GRANT) });
  expect([refused.status, refused.headers.get("Retry-After")]).toEqual([429, "1"]);
  expect((await scene.peek()).rowsWritten).toBe(rowsWritten);
  await scene.wait(0.2);
  expect((await ana.command(signal("tip", "mara"))).status).toBe(202);
});

test("a flood closes the socket", async () => {
  const { ana } = await playing();
  for (let i = 0; i < 400; i++) ana.send({ type: "move", at: [0, 1] });
  expect(await ana.closed).toBe(4429);
});

test("a token's messages and bodies are held to 16 KiB", async () => {
  const { scene, as, ana } = await playing();
  const big = offer({ data: "x".repeat(17_000) });
  expect((await scene.send("POST", "/agents/mara/interrupts", big.body, { as })).status).toBe(413);
  await expect(ana.command(big)).rejects.toThrow("closed with 4413");
});

test("a token stops working when it expires: for a message, a request, and a socket that only watches", async () => {
  const { scene, as, ana } = await playing({ ttl: 600 });
  const silent = await watch(scene, { as });
  await scene.wait(900);
  expect((await ana.command(offer())).status).toBe(401);
  expect((await scene.send("GET", "", undefined, { as })).status).toBe(401);
  await scene.advance(1);
  expect(await Promise.all([ana.closed, silent.closed])).toEqual([4401, 4401]);
  expect(silent.last.t).toBe(0);
});
