import { expect, test } from "vitest";
import { account } from "./support/game-worker.ts";
import { until } from "./support/scenes.ts";

const json = JSON.stringify;
const farm = (key, more = {}) => ({
  clock: { mode: "manual" },
  blackboard: { [key]: 0 },
  archetypes: { cow: {} },
  agents: [{ id: "daisy", archetype: "cow" }],
  ...more,
});
const farms = (...args) => `{ templates: { "farm-*": ${json(farm(...args))} } }`;
const idsOf = async (client, query) => (await client.scenes(query)).scenes.map(({ id }) => id);

async function inGroups(items, work) {
  for (let i = 0; i < items.length; i += 20) await Promise.all(items.slice(i, i + 20).map(work));
}

test("a deploy renames a key in 200 players' scenes, and nothing is lost", async () => {
  const deploy = account();
  const players = Array.from({ length: 200 }, (_, i) => i + 1);
  const daisyOf = ({ client }, n) => client.scene(`farm-${n}`).agent("daisy");
  const first = await deploy(farms("coins"));
  await inGroups(players, (n) => daisyOf(first, n).patch({ blackboard: { coins: n } }));

  const second = await deploy(farms("gold", { renamed: { keys: { coins: "gold" } } }));
  await inGroups(players, async (n) => {
    const { gold, coins } = (await daisyOf(second, n).get()).blackboard;
    expect([gold, coins]).toEqual([n, undefined]);
  });
  expect(await idsOf(second.client, { prefix: "farm-", limit: 1_000 })).toHaveLength(200);
});

test("a rollback undoes a deployed world, which stays undone until another is deployed", async () => {
  const deploy = account();
  const anaAfter = async (...args) => (await deploy(farms(...args))).client.scene("farm-ana");
  const first = await anaAfter("coins");
  await first.agent("daisy").patch({ blackboard: { coins: 7 } });
  await first.advance(10);
  const careless = ["gold", { renamed: { keys: { coins: null } } }];
  await (await anaAfter(...careless)).rollback({ to: 9 });
  const woken = await anaAfter(...careless);
  expect((await woken.get()).outdated).toContain("a rollback has undone");
  expect((await woken.agent("daisy").get()).blackboard).toEqual({ coins: 7 });
  const mended = await anaAfter("gold", { renamed: { keys: { coins: "gold" } } });
  expect((await mended.agent("daisy").get()).blackboard).toEqual({ gold: 7 });
});

test("a scene that would lose data keeps its old world and says so, until a deploy says what to do", async () => {
  const deploy = account();
  await (await deploy(farms("coins"))).client
    .scene("farm-ana")
    .agent("daisy")
    .patch({ blackboard: { coins: 7 } });
  const careless = await deploy(farms("gold"));
  expect((await careless.client.scene("farm-ana").get()).outdated).toMatch(/blackboard.coins.*`renamed`/);
  const { token } = await careless.client.createToken({ scene: "farm-ana" });
  expect(await careless.as(token).scene("farm-ana").get()).not.toHaveProperty("outdated");

  const scene = (await deploy(farms("gold", { renamed: { keys: { coins: "gold" } } }))).client.scene("farm-ana");
  expect(await scene.get()).not.toHaveProperty("outdated");
  expect((await scene.agent("daisy").get()).blackboard.gold).toBe(7);
});

test("a template with a mistake makes no scene, and is named as the cause", async () => {
  const { client } = await account()(farms("coins", { archetypes: {} }));
  await expect(client.scene("farm-ana").get()).rejects.toThrow(/Worker bundles.*agents\[0\].archetype/);
  expect(await idsOf(client)).toEqual([]);
});

test("only an authorised use of an id that fits makes a scene, in the place that `locate` gives", async () => {
  const { url, client, as } = await account()(`{
    templates: { "farm-*": (id) => id === "farm-none" ? undefined : { shared: { id } }, "farm-big-*": { shared: { id: "big" } } },
    locate: (id) => ({ locationHint: id.endsWith("ana") ? "weur" : "apac" }),
  }`);
  const statusOf = (call) =>
    call.then(
      () => 200,
      ({ status }) => status,
    );
  const ana = as((await client.createToken({ scene: "farm-ana" })).token);
  const refused = [
    as("wrong").scene("farm-bo").get(),
    ana.scene("farm-bo").get(),
    ana.scene("farm-ana").patch({ shared: {} }),
    ...["farm-none", "farm-", "barn"].map((id) => client.scene(id).get()),
  ];
  expect(await Promise.all(refused.map(statusOf))).toEqual([401, 403, 403, 404, 404, 404]);
  await client.scene("farm-cy").delete();
  expect(await idsOf(client)).toEqual([]);

  await fetch(`${url}/hints`);
  const live = ana.scene("farm-ana").live();
  await live.ready;
  live.close();
  expect((await client.scene("farm-big-1").get()).shared).toEqual({ id: "big" });
  await fetch(`${url}/rpc`, { method: "POST", body: json({ scene: "farm-z", method: "summary", args: [] }) });
  const hints = new Set((await (await fetch(`${url}/hints`)).json()).map(String));
  expect([...hints]).toEqual(["farm-ana,weur", "farm-big-1,apac", "farm-z,apac"]);

  await client.scene("farm").put({});
  await client.scene("farn").put({});
  expect(await idsOf(client, { prefix: "farm-" })).toEqual(["farm-ana", "farm-big-1", "farm-z"]);
  expect(await client.scenes({ prefix: "farm", after: "farm", limit: 1 })).toEqual({
    scenes: [{ id: "farm-ana" }],
    next: "farm-ana",
  });
  expect(await idsOf(client, { prefix: "farm_" })).toEqual([]);
});

test("handlers get the Worker's env, and command their own scene; a token sees none of their errors", async () => {
  const steps = [
    { order: "speak", with: { topic: "'rain'" } },
    { emit: "spoke", data: { line: "line" } },
    { idle: 1e6 },
  ];
  const inn = {
    ...farm("line"),
    clock: {},
    shared: { heard: "" },
    jobs: { host: { duties: [{ steps }] } },
    archetypes: { cow: { job: "host" } },
  };
  const { client, as } = await account()(`{
    worlds: { inn: ${json(inn)} },
    orders: {
      async speak(order, { env, scene, attempt }) {
        if (attempt === 1) throw new Error("the model is down");
        const { archetype } = await scene.agent(order.agent);
        return { blackboard: { line: [scene.id, archetype, order.with.topic, env.TOWNSFOLK_HTTP_WEBHOOKS].join() } };
      },
    },
    events: { emitted: (event, { scene }) => scene.apply({ type: "patchScene", body: { shared: { heard: event.data.line } } }) },
  }`);
  const scene = client.scene("inn");
  await until(async () => (await scene.get()).shared.heard === "inn,cow,rain,true");
  expect((await scene.get()).handlers[0]).toEqual({
    name: "orders.speak",
    pending: 0,
    failed: 1,
    dropped: 0,
    lastError: "Error: the model is down",
  });
  expect(
    await as((await client.createToken({ scene: "inn" })).token)
      .scene("inn")
      .get(),
  ).not.toHaveProperty("handlers");
});

test("a batch is all or nothing, by HTTP and by RPC", async () => {
  const world = farm("coins", {
    interrupts: { kinds: { Moo: { tier: "urgent", weight: 1 } } },
    reactions: [{ on: "Moo", steps: [{ wait: 1 }] }],
  });
  const { url, client, as } = await account()(`{ worlds: { farm: ${json(world)} } }`);
  const scene = client.scene("farm");
  const pay = (coins, agent = "daisy") => ({ type: "patchAgent", agent, body: { blackboard: { coins } } });
  const moo = { type: "offer", agent: "daisy", body: { kind: "Moo" } };
  const rpc = async (...args) =>
    (await fetch(`${url}/rpc`, { method: "POST", body: json({ scene: "farm", method: "batch", args }) })).json();

  const before = await scene.events();
  await expect(scene.batch([pay(1), moo, pay(2, "dasy")])).rejects.toMatchObject({
    status: 404,
    errors: [{ path: "commands[2]" }],
  });
  await expect(scene.batch([pay(1), { type: "setLeases" }])).rejects.toMatchObject({ status: 422 });
  expect(await rpc([pay(1), { ...moo, body: { kind: "Baa" } }])).toBe(422);
  expect([await scene.events(), (await scene.agent("daisy").get()).blackboard.coins]).toEqual([before, 0]);

  const { rowsWritten } = (await scene.get()).usage;
  const results = await scene.batch([...Array.from({ length: 500 }, (_, i) => pay(i)), moo], { views: false });
  expect(results.slice(-2)).toMatchObject([null, { accepted: true }]);
  expect((await scene.get()).usage.rowsWritten - rowsWritten).toBeLessThan(5);
  expect(await rpc([pay(9), { type: "elect", agent: "daisy" }])).toMatchObject([{ blackboard: { coins: 9 } }, null]);

  const { token } = await client.createToken({ scene: "farm", player: "ana", scopes: ["offer"], kinds: ["Moo"] });
  await expect(as(token).scene("farm").batch([moo])).rejects.toMatchObject({ status: 403 });
});
