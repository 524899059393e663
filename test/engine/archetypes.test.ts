import { describe, expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { act, jobOf, refusalOf, running, sceneOf, withAnn } from "./scene-of.ts";

const travel = (from, to, agent) => {
  const { id, traveller } = from.answer("travel", { agent, body: { to: "there" } });
  from.send("settleDeparture", { departure: id });
  return to.answer("arrive", { body: { traveller } });
};

describe("extends", () => {
  test("merges objects, replaces other values and whole sockets, and lets no default win", () => {
    const { smith } = loadWorld({
      blackboard: { bag: {} },
      archetypes: {
        smith: { extends: "worker", tags: ["smith"], senses: { sight: { angle: 90 } }, sockets: { hand: { wait: 1 } } },
        worker: { extends: "villager", blackboard: { bag: { nails: 2 } } },
        villager: {
          speed: 3,
          tags: ["folk"],
          blackboard: { bag: { bread: 1 } },
          senses: { sight: { range: 8 } },
          sockets: { hand: { idle: 1 } },
        },
      },
    }).definition.archetypes;
    expect(smith).toMatchObject({
      speed: 3,
      tags: ["smith"],
      blackboard: { bag: { bread: 1, nails: 2 } },
      senses: { sight: { range: 8, angle: 90 } },
    });
    expect(smith.sockets).toEqual({ hand: { wait: 1 } });
  });

  test.each([
    [{ a: { extends: "b" }, b: { extends: "a" } }, /a extends b extends a/],
    [
      { smith: { extends: "vilager" }, villager: {} },
      'archetypes.smith.extends: no archetype "vilager"; did you mean "villager"?',
    ],
  ])("refuses %j", (archetypes, message) =>
    expect(refusalOf(() => loadWorld({ archetypes })).message).toMatch(message),
  );

  test("refuses to copy a large archetype a thousand times", () => {
    const children = Array.from({ length: 1_000 }, (_, i) => [`a${i}`, { extends: "big" }]);
    const archetypes = { big: { blackboard: { text: "x".repeat(60_000) } }, ...Object.fromEntries(children) };
    expect(refusalOf(() => loadWorld({ blackboard: { text: "" }, archetypes })).message).toMatch(/inherit over/);
  });
});

describe("an agent's own settings", () => {
  const jobs = {
    work: jobOf(act("toil", 99)),
    guard: { shift: { from: "08:01", to: "09:00" }, ...jobOf({ goTo: [8, 0] }, act("watch", 99)) },
  };
  const own = { job: "guard", speed: 4, tags: ["guard"] };
  const world = (ann) => withAnn({ jobs, ann, schedules: { lazy: [{ play: "nap" }] } });

  test("replace its archetype's job, speed and tags", () => {
    const scene = sceneOf(world(own)).until(5);
    expect([scene.actions(), scene.agent().tags]).toEqual([["goTo 1-3", "watch 3-"], ["guard"]]);
  });

  test("may give it a schedule and no job, from a command too", () => {
    const scene = sceneOf(world({})).send("putAgent", {
      agent: "bo",
      body: { archetype: "person", job: null, schedule: "lazy" },
    });
    expect(scene.until(1).actionNames("bo")).toEqual(["nap"]);
  });

  test("follow an edit, and outlast a save and a scene that lacks the job", () => {
    const scene = sceneOf(world({})).send("updateWorld", { body: world(own) });
    scene.send("loadSave", { body: scene.scene.save() });
    const away = sceneOf({ archetypes: { person: {} } });
    travel(scene, away, "ann");
    expect(travel(away, scene, "ann")).toMatchObject(own);
    expect(scene.until(5).actionNames().at(-1)).toBe("watch");
  });

  test("must name what the world has", () => {
    expect(refusalOf(() => sceneOf(world({ schedule: "lasy" }))).message).toBe(
      'agents[0].schedule: no schedule "lasy"; did you mean "lazy"?',
    );
  });
});

describe("a tree", () => {
  test("changes tags and factions, which others notice", () => {
    const scene = running(
      [
        { wait: 1 },
        { addTag: "wanted" },
        { wait: 1 },
        { setFaction: { expr: "'out' + 'laws'" } },
        { wait: 1 },
        { removeTag: "wanted" },
      ],
      {
        behaviours: {
          react: {
            priority: 1,
            steps: [
              {
                select: [
                  act("fight", 9, { when: "sees('hostile')" }),
                  act("frown", 9, { when: "count('wanted') > 0" }),
                  act("stand", 9),
                ],
              },
            ],
          },
        },
        archetype: { behaviours: [] },
        archetypes: {
          guard: { behaviours: ["react"], hostile: ["outlaws"], senses: { sight: { range: 5, angle: 360 } } },
        },
        agents: [{ id: "bo", archetype: "guard", at: [1, 0] }],
      },
    ).until(4);
    expect(scene.actions("bo")).toEqual(["stand 0-1 cancelled", "frown 1-2.2 cancelled", "fight 2.2-"]);
    expect(scene.agent()).toMatchObject({ tags: [], faction: "outlaws" });
  });

  test("tags an entity, and spawns one with keys from expressions", () => {
    const spawn = { id: "chest", faction: "crown", blackboard: { label: "1 + 1" }, set: { coins: "1 + 1" } };
    const scene = running([{ spawn }, { addTag: "loot", of: "chest" }, { setFaction: { expr: null }, of: "chest" }]);
    expect(scene.entity("chest")).toMatchObject({ tags: ["loot"], blackboard: { label: "1 + 1", coins: 2 } });
    expect(scene.entity("chest")).not.toHaveProperty("faction");
  });

  test("plays a name that an expression gives", () => {
    expect(running({ play: { expr: "'sow_' + season" }, for: 1 }).actionNames()).toEqual(["sow_spring"]);
  });
});

describe("assign", () => {
  const beds = [
    { id: "cot", tags: ["beds"], at: [1, 0] },
    { id: "double", tags: ["beds"], at: [2, 0], capacity: 2 },
  ];
  const inn = (agents, more = {}) => ({
    blackboard: { bed: null },
    archetypes: { guest: { assign: { bed: "beds" }, on: { tidy: [{ reset: "all" }] } } },
    entities: beds,
    agents: agents.map((agent) => ({ archetype: "guest", ...agent })),
    ...more,
  });
  const bedsIn = ({ scene }) => scene.agents().agents.map(({ blackboard }) => blackboard.bed);

  test("gives each agent an entity while they last, and warns of too few", () => {
    const scene = sceneOf(inn([{ id: "g", count: 4 }]));
    expect(bedsIn(scene)).toEqual(["cot", "double", "double", null]);
    expect(scene.scene.world.warnings).toMatchObject([{ code: "TooFewToAssign", path: "archetypes.guest.assign.bed" }]);
  });

  test("leaves an entity to the agent that is listed with it", () => {
    expect(bedsIn(sceneOf(inn([{ id: "a" }, { id: "b", blackboard: { bed: "cot" } }])))).toEqual(["double", "cot"]);
  });

  test("frees an entity when its owner is removed, and keeps owners through a reset and a save", () => {
    const scene = sceneOf(inn([{ id: "g", count: 3 }]))
      .signal("tidy", {}, "g1")
      .advance(1);
    scene.send("loadSave", { body: scene.scene.save() }).send("removeAgent", { agent: "g2" });
    for (const agent of ["x", "y"]) scene.send("putAgent", { agent, body: { archetype: "guest" } });
    expect(bedsIn(scene)).toEqual(["cot", "double", "double", null]);
  });

  test("gives the owners of an entity that is removed another, while they last", () => {
    const scene = sceneOf(inn([{ id: "g", count: 2 }])).send("removeEntity", { entity: "cot" });
    expect(bedsIn(scene)).toEqual(["double", "double"]);
    scene.send("putEntity", { entity: "cot", body: { tags: ["beds"], at: [1, 0] } });
    expect(bedsIn(scene.send("removeEntity", { entity: "double" }))).toEqual(["cot", null]);
  });

  test("houses those whom an edit leaves without", () => {
    const agents = [{ id: "g", count: 4 }];
    const entities = [beds[1], { id: "bunk", tags: ["beds"], at: [3, 0], capacity: 2 }];
    expect(bedsIn(sceneOf(inn(agents)).send("updateWorld", { body: inn(agents, { entities }) }))).toEqual([
      "bunk",
      "double",
      "double",
      "bunk",
    ]);
  });

  test("gives a traveller an entity where it arrives", () => {
    const there = sceneOf(inn([{ id: "host" }]));
    expect(travel(sceneOf(inn([{ id: "g" }])), there, "g").blackboard.bed).toBe("double");
  });
});
