import { expect, test } from "vitest";
import { region } from "./support/region.ts";
import { emptyScene, sceneOf } from "./support/scenes.ts";
import { manual, yard } from "./support/worlds.ts";

const empty = manual(yard({ agents: [] }));
const travel = (scene, agent, to) => scene.ok("POST", `/agents/${agent}/travel`, { to });
const idsIn = async (scene) => (await scene.get("/agents")).agents.map(({ id }) => id);
const load = async (scene, save) => (await scene.ok("PUT", "/save", save)).travellers;

/** Mara is holding a crate. */
async function withCrate(scene) {
  const world = yard();
  const here = await scene(
    manual({
      ...world,
      entities: [...world.entities, { id: "crate", at: [0, 0] }],
      jobs: { porter: { duties: [{ steps: [{ pickUp: "crate" }, { play: "hold", for: 100 }] }] } },
    }),
  );
  await here.advance(3);
  return here;
}

test("older saves of both scenes leave a traveller and its load where they now are, and name them", async () => {
  const { scene, wait } = region();
  const [here, there] = [await withCrate(scene), await scene(empty)];
  const saves = [await here.get("/save"), await there.get("/save")];
  await travel(here, "mara", there.id);
  await wait();
  await there.ok("PATCH", "/agents/mara", { blackboard: { coins: 9 } });
  for (const place of [here, there]) await place.rig("evict");

  for (let again = 0; again < 2; again++) {
    expect(await load(here, saves[0])).toEqual({ kept: [], leftOut: ["crate", "mara"] });
    expect(await load(there, saves[1])).toEqual({ kept: ["crate", "mara"], leftOut: [] });
  }
  expect([await idsIn(here), (await here.send("GET", "/entities/crate")).status]).toEqual([["tom"], 404]);
  expect(await there.get("/agents/mara")).toMatchObject({ blackboard: { coins: 9 }, carrying: ["crate"] });

  await travel(there, "mara", here.id);
  await wait();
  expect(await load(here, saves[0])).toEqual({ kept: [], leftOut: [] });
  expect((await here.get("/agents/mara")).blackboard.coins).toBe(0);
});

test("a traveller who is on its way when a save is loaded goes on, and arrives once", async () => {
  const { scene, wait } = region();
  const [here, there] = [await withCrate(scene), await scene(empty)];
  const save = await here.get("/save");
  await here.rig("set", { isCutOff: true });
  await travel(here, "mara", there.id);
  expect(await load(here, save)).toEqual({ kept: ["crate", "mara"], leftOut: [] });
  expect((await here.send("PATCH", "/agents/mara", {})).status).toBe(409);
  await here.rig("set", { isCutOff: false });
  await wait(10);
  expect([await idsIn(here), await idsIn(there)]).toEqual([["tom"], ["mara"]]);
});

test("an agent of its own that is away stays away when its save is loaded", async () => {
  const { scene, ownAgent, wait } = region();
  const [own, there] = [await ownAgent(empty), await scene(empty)];
  const save = await own.get("/save");
  await own.ok("POST", "/travel", { to: there.id });
  await wait();
  expect((await load(own, save)).leftOut).toEqual([own.name]);
  expect((await own.send("GET")).body.detail).toContain(there.id);
});

/** The long names make for a long save with few values to write. */
const wordy = {
  clock: { mode: "manual" },
  shared: { sign: "Mara’s 🍞" },
  blackboard: Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`key${i}`.padEnd(120, "s"), 0])),
  archetypes: { a: {} },
};

test("a save of over 17 million characters, with text past Latin-1, is exported and loaded", async () => {
  const scene = await sceneOf({ ...wordy, agents: [{ id: "a", archetype: "a", count: 1_000 }] });
  const save = JSON.stringify(await scene.get("/save"));
  expect(save.length).toBeGreaterThan(17e6);
  const other = await sceneOf(wordy);
  await other.ok("PUT", "/save", save);
  await other.rig("evict");
  expect(JSON.stringify(await other.get("/save")) === save).toBe(true);
});

test("a large save is read like a small one", async () => {
  const scene = await sceneOf({ ...wordy, agents: [{ id: "a", archetype: "a", count: 120 }] });
  const save = await scene.get("/save");
  const put = (body, headers?) => scene.send("PUT", "/save", body, headers);
  const edited = `\uFEFF// ["mine"\r\n${JSON.stringify(save, null, 1).replaceAll("\n", "\r\n")}`;
  expect((await put(Buffer.from(edited, "utf16le"))).body).toMatchObject({ agents: 120, shared: wordy.shared });

  const key = { "Idempotency-Key": "load" };
  const statuses = [await put(save, key), await put(save, key), await put({ ...save, t: 5 }, key)];
  expect(statuses.map(({ status }) => status)).toEqual([200, 200, 422]);

  expect((await put(JSON.stringify(save).slice(0, -99))).status).toBe(400);
  save.agents[100].archetype = "b";
  expect((await put(save)).body.errors).toMatchObject([{ path: "agents[100].archetype" }]);
  expect((await scene.get()).agents).toBe(120);
});

test("a world of 9 MiB with text past Latin-1 is stored, read back, and taken along to an agent's own object", async () => {
  const { scene, place, wait } = region();
  const id = emptyScene().id;
  const lines = Array.from({ length: 150 }, (_, i) => [`line${i}`, "’".padEnd(62_000, "x")]);
  const world = manual(yard({ shared: Object.fromEntries(lines), public: [], agents: [{ id, archetype: "porter" }] }));
  const [here, own] = [await scene(world), await place(`@${id}`)];
  await travel(here, id, "@own");
  await wait();
  expect(JSON.stringify(await own.get("/world")) === JSON.stringify(world)).toBe(true);
});
