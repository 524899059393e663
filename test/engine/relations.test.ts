import { expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { act, jobOf, refusalOf, running, sceneOf, withAnn } from "./scene-of.ts";

const PLAYER = { at: [1, 0], player: true };
const BOND = "relations[signal.who].bond";

const town = (more = {}) =>
  withAnn({
    relations: { bond: 0, gifts: [] },
    archetype: {
      on: {
        greet: [{ set: { [BOND]: `${BOND} + 1` } }],
        give: [{ add: { "relations[signal.who].gifts": "signal.what" } }],
        probe: [{ emit: "probe", data: { all: "relations[signal.who]" } }],
      },
    },
    agents: [{ id: "bo", archetype: "person" }],
    ...more,
  });

const greet = (scene, who, agent = "ann") => scene.signal("greet", { who }, agent).advance(0.1);
const about = (scene, who, agent = "ann") =>
  scene.signal("probe", { who }, agent).advance(0.1).events("emitted").at(-1).data.all;
const afterPatsVisit = () => greet(sceneOf(town()).put("pat", PLAYER), "pat").remove("pat");

test("each agent holds its own keys about each player and agent", () => {
  const scene = sceneOf(town()).put("pat", PLAYER).put("__proto__", PLAYER);
  for (const who of ["pat", "pat", "bo", "__proto__"]) greet(scene, who);
  scene.signal("give", { who: "pat", what: "rose" }).advance(0.1);
  expect(Object.entries(scene.agent().relations)).toEqual([
    ["pat", { bond: 2, gifts: ["rose"] }],
    ["bo", { bond: 1, gifts: [] }],
    ["__proto__", { bond: 1, gifts: [] }],
  ]);
  expect([about(scene, "pat", "bo").bond, scene.agent("bo").relations]).toEqual([0, undefined]);
});

test("an absent player's read as the defaults, cannot be written, and come back with the player", () => {
  const scene = afterPatsVisit();
  expect([about(scene, "pat").bond, about(scene, null).bond, scene.agent().relations]).toEqual([0, 0, undefined]);
  expect(greet(scene, "pat").events("error")[0].message).toContain('"pat" is not an agent or a player in the scene');
  expect(about(scene.put("pat", PLAYER), "pat").bond).toBe(1);
});

test("a guard that reads a relation sleeps, and wakes when it is written or its subject comes or goes", () => {
  const jobs = { work: jobOf({ select: [act("wave", 99, { when: "relations['pat'].bond > 0" }), act("stand", 99)] }) };
  const scene = sceneOf(town({ jobs })).put("pat", PLAYER).advance(1);
  expect(scene.scene.nextDueTick()).toBe(990);
  scene.send("patchAgent", { agent: "ann", body: { relations: { pat: { bond: 3 } } } }).advance(1);
  scene.patch("pat", { player: false }).advance(1).patch("pat", { player: true }).advance(1).remove("pat").advance(1);
  expect(scene.actionNames()).toEqual(["stand", "wave", "stand", "wave", "stand"]);
});

test("a patch is refused whole if a key is unknown or its subject is away", () => {
  const relations = { bo: { bond: 1, bnod: 1 }, pat: { bond: 1 } };
  const { errors } = afterPatsVisit().refusal("patchAgent", { agent: "ann", body: { relations } });
  expect(errors.map(({ path }) => path)).toEqual(["relations.bo.bnod", "relations.pat"]);
});

test("a save and a traveller hold those of absent players, and a forgotten player has none", () => {
  const scene = afterPatsVisit();
  const loaded = sceneOf(town()).send("loadSave", { body: scene.scene.save() });
  const leave = (from) => from.answer("travel", { agent: "ann", body: { to: "on" } }).traveller;
  const arrive = (traveller, world) => sceneOf({ ...world, agents: [] }).send("arrive", { body: { traveller } });
  const arrived = arrive(leave(arrive(leave(scene), { archetypes: { person: {} } })), town());
  for (const each of [loaded, arrived]) expect(about(each.put("pat", PLAYER), "pat").bond).toBe(1);
  expect(about(loaded.send("forgetPlayer", { player: "pat" }), "pat").bond).toBe(0);
});

test("a live update keeps them, follows a rename, and needs force to drop a key", () => {
  const edited = (more) => ({
    body: town({ relations: { trust: 0, gifts: [], mood: "calm" }, archetype: {}, ...more }),
  });
  const scene = afterPatsVisit();
  expect(scene.refusal("updateWorld", edited({})).errors[0].path).toBe("relations.bond");
  scene.send("updateWorld", edited({ renamed: { keys: { bond: "trust" } } })).put("pat", PLAYER);
  expect(scene.agent().relations).toEqual({ pat: { trust: 1, gifts: [], mood: "calm" } });
});

test("a host can unload an absent player's and load them again, but not into a later agent with the same id", () => {
  const scene = greet(greet(sceneOf(town()).put("pat", PLAYER), "pat"), "pat", "bo").remove("pat");
  const relations = scene.answer("unloadRelations", { subjects: ["pat"] }).get("pat");
  expect(scene.scene.checkpoint()).not.toContain("pat");
  scene.send("putAgent", { agent: "bo", body: { archetype: "person" } });
  scene.put("pat", PLAYER).send("loadRelations", { subject: "pat", relations });
  expect(["ann", "bo"].map((id) => about(scene, "pat", id).bond)).toEqual([1, 0]);
});

test("a plan counts on changing a relation, and planning changes nothing", () => {
  const flatter = { do: act("flatter"), changes: [{ key: "relations[pat].bond", add: 1 }] };
  const world = { relations: { bond: 0 }, mappings: { flatter }, entities: [{ id: "pat", ...PLAYER }] };
  const scene = running({ achieve: "relations[pat].bond >= 3" }, world);
  expect(scene.agent().relations).toBeUndefined();
  expect([scene.advance(9).result, scene.agent().relations.pat.bond]).toEqual(["success 3", 3]);
});

test("`relations` gives way to a world's own key", () => {
  const world = { relations: { bond: 0 }, blackboard: { relations: {} } };
  expect(running({ set: { "relations['pat'].any": 1 } }, world).keys().relations).toEqual({ pat: { any: 1 } });
});

test("an unknown key is refused at load, with its place", () => {
  const steps = [
    { check: "relations[self].bnod" },
    { set: { "relations[self].x": 1, "relations[self]": 1 } },
    { check: "relations" },
    { set: { "relations[self].bond": 1 }, of: "self" },
  ];
  const { errors } = refusalOf(() => loadWorld(town({ jobs: { work: jobOf(...steps) } })));
  expect(errors.map(({ message }) => message)).toEqual([
    'no relation key "bnod"; did you mean "bond"?',
    expect.stringContaining('no relation key "x"'),
    expect.stringContaining("one key at a time"),
    expect.stringContaining("needs an id and a key"),
    expect.stringContaining("only its own relations"),
  ]);
});
