import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { without } from "../../src/core/value.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { clientKeyFor } from "../../workers/core/idempotency.ts";
import { SceneStore } from "../../workers/storage/scene-store.ts";
import { refusalOf } from "../document/refusal-of.ts";
import { checkHoldings } from "../properties/invariants.ts";
import { plain, putting, reading } from "./support/asks.ts";
import { cloudFrom, fixture, fixtureText, RELEASES } from "./support/fixtures.ts";
import { extensions } from "./support/inn.ts";

const NEWER = 1_000;
/** Where a release's recorded events show a fault. In 0.1.0 the thief flees through the guard who chases it. */
const CORRECTED = { "0.1.0": { from: 9.4, agents: ["thief", "guard"] } };

test("this release has fixtures of its own", () => {
  const { version } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  expect(RELEASES).toContain(version.replace(/\d+$/, "0"));
});

// A later release may add fields to what is read, so these match and need not equal.
describe.each(RELEASES)("what %s stored", (release) => {
  const [checkpoint, save, traveller, storage, expected] = [
    "checkpoint",
    "save",
    "traveller",
    "storage",
    "expected",
  ].map((name) => fixture(release, name));
  const world = loadWorld(fixtureText(release, "world.yaml"), extensions);

  test("a checkpoint goes on exactly", () => {
    const scene = Scene.restore(world, JSON.stringify(checkpoint));
    expect(plain(scene.agents().agents)).toMatchObject(expected.agents);
    expect(plain(scene.entities())).toMatchObject(expected.entities);
    checkHoldings(scene);
    const events = plain(scene.advance(30).keptEvents());
    const { from = Infinity, agents = [] } = CORRECTED[release] ?? {};
    const comparable = (all) =>
      all.flatMap((event) => (event.t < from ? event : agents.includes(event.agent) ? [] : without(event, "seq")));
    expect(comparable(events)).toMatchObject(comparable(expected.nextEvents));
  });

  test("a save loads whole", () => {
    const scene = Scene.create(world);
    scene.apply({ type: "loadSave", body: save });
    expect(plain(scene.save())).toMatchObject({ ...save, version: expect.any(Number) });
    checkHoldings(scene.advance(30));
  });

  test("a traveller arrives with its blackboard and its cooldowns", () => {
    const scene = Scene.create(world);
    const { id, blackboard } = traveller.agent;
    scene.apply({ type: "removeAgent", agent: id });
    scene.apply({ type: "arrive", body: { traveller } });
    expect(scene.agent(id).blackboard).toMatchObject(blackboard);
    expect(scene.apply({ type: "offer", agent: id, body: { kind: "Watch" } }).reason).toBe("OnCooldown");
  });

  test("a scene's storage replays its journal, and keeps its idempotency keys", async () => {
    const cloud = cloudFrom(storage);
    const { agents, keyed } = storage.expected;
    expect(new SceneStore(cloud.object("inn").rows).read().journal.length).toBeGreaterThan(10);
    expect((await cloud.call("inn", reading("agents"))).body.agents).toMatchObject(agents);
    expect(cloud.logs).toEqual([]);

    const other = { ...keyed.ask, command: { ...keyed.ask.command, agent: "later" } };
    const send = (ask) => cloud.call("inn", ask, clientKeyFor(keyed.key, ask, undefined));
    expect(await send(keyed.ask)).toEqual({ status: 200, body: keyed.answer });
    expect((await send(other)).status).toBe(422);
  });

  test("a scene's history reaches back to its first wake under this release", async () => {
    const cloud = cloudFrom(storage);
    const past = async (read) => (await cloud.call("inn", { type: "readPast", read })).body;
    const then = (await cloud.call("inn", reading("agents"))).body;
    const { to } = await past({ of: "history" });
    await cloud.call("inn", { type: "advance", seconds: 30 });
    cloud.object("inn").stop();
    expect(await past({ of: "moment", at: to, read: { of: "agents" } })).toEqual(then);
  });

  test("by alarms alone, its posts are sent, its journey ends and its lease is renewed", async () => {
    const cloud = cloudFrom(storage);
    await cloud.wait(100_000);
    expect(cloud.posts.map(({ body }) => JSON.parse(body).data.agent)).toEqual(
      expect.arrayContaining(["gossip1", "cook"]),
    );
    const clerkIn = async (scene) => (await cloud.call(scene, reading("agent", { id: "clerk" }))).status;
    expect([await clerkIn("inn"), await clerkIn("@clerk")]).toEqual([404, 200]);
    expect((await cloud.call("@rover", reading("agent", { id: "rover" }))).body.interrupt.kind).toBe("Riot");
  });

  test.each([
    ["storage", /^\{"version":\d+/],
    ["checkpoint", /(?<=\n)\{"version":\d+/],
  ])("with a newer %s, a scene is refused and left untouched, however often it is asked", async (_, version) => {
    const cloud = cloudFrom(storage, (text) => text.replace(version, `{"version":${NEWER}`));
    const rows = () => [...cloud.object("inn").stored].map(([row, bytes]) => [row, Buffer.from(bytes).toString()]);
    const before = rows();
    for (const ask of [reading("scene"), reading("save"), putting({}), reading("scene"), reading("scene")]) {
      expect(await cloud.call("inn", ask)).toMatchObject({
        status: 409,
        detail: expect.stringMatching(/newer Townsfolk/),
      });
    }
    expect(rows()).toEqual(before);
  });

  test("a newer save, traveller or world is refused, and changes nothing", () => {
    const scene = Scene.create(world);
    const before = scene.checkpoint();
    for (const command of [
      { type: "loadSave", body: { ...save, version: NEWER } },
      { type: "arrive", body: { traveller: { ...traveller, version: NEWER } } },
      { type: "updateWorld", body: { ...world.document, version: NEWER } },
    ]) {
      expect(refusalOf(() => scene.apply(command)).message).toMatch(/version/);
    }
    expect(scene.checkpoint()).toBe(before);
  });
});
