import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import market from "../../examples/market-street/world.yaml?raw";
import { createScene } from "../../src/index.ts";
import { project, TEMPLATE_WORLD } from "../package/project.ts";
import { MAPPED, ROUND_THE_WALL } from "./maps.ts";

const WORLD = `
clock: { dayLength: 240 }
interrupts: { log: true, kinds: { Greet: { tier: firm, agentCooldown: 60 } } }
jobs: { smith: { duties: [{ steps: [{ play: heat, for: 1 }, { play: strike, for: 3 }] }] } }
reactions: [{ on: Greet, steps: [{ play: wave, for: 2 }] }]
archetypes: { smith: { job: smith }, statue: {} }
agents: [{ id: bo, archetype: smith }, { id: hero, archetype: statue }]
`;

const VISIT = `
commands:
  - { t: 7.9, command: { type: offer, agent: bo, body: { kind: Greet } } }
  - { t: 12, command: { type: offer, agent: bo, body: { kind: Greet } } }
  - { t: 15, command: { type: pause, agent: hero } }
  - { t: 18, command: { type: travel, agent: hero, body: { to: museum } } }
until: 20
`;

const linesIn = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

describe.concurrent("townsfolk run", () => {
  test("says where each agent's time went, and why offers were declined", async () => {
    const { code, out } = await project({ "world.yaml": WORLD, "visit.yaml": VISIT }).townsfolk(
      "run",
      "--replay",
      "visit.yaml",
    );
    expect(code).toBe(0);
    expect(out).toMatch(/^Ran world.yaml to 10:00 on day 0: 20 s, \d+ events$/m);
    expect(out).toContain(`Where the time went
  bo    smith            90%  strike 70%, heat 20%
        reactions        10%  wave 10%
  hero  (nothing to do)  75%
        (paused)         15%
        (away)           10%

Offers
  Greet  accepted    1  success 1
         OnCooldown  1  `);
  });

  test("starts a real clock at --now, or at a recording's instant", async () => {
    const world = "clock: { timeZone: Asia/Tokyo }";
    const recording = createScene(world, { now: Date.parse("2026-03-07T03:00Z"), record: true }).recording();
    const { json, townsfolk } = project({ "world.yaml": world, "noon.json": JSON.stringify(recording) });
    expect((await json("run", "--now", "2026-03-07T09:00+09:00", "--for", "1h")).clock.time).toBe("10:00");
    expect((await json("run", "--replay", "noon.json", "--for", "1h")).clock.time).toBe("13:00");
    expect((await townsfolk("run", "--now", "9am")).err).toContain("an offset");
  });

  test("runs a game day by default, and its JSON has nothing else in it", async () => {
    const { json } = project({ "world.yaml": WORLD, "visit.yaml": VISIT });
    const { t, agents } = await json("run", "--agent", "bo");
    const actions = [
      { name: "strike", seconds: 180 },
      { name: "heat", seconds: 60 },
    ];
    expect([t, agents]).toEqual([
      240,
      [{ id: "bo", seconds: 240, paused: 0, away: 0, behaviours: [{ name: "smith", seconds: 240, actions }] }],
    ]);
    // The replay is cut short at 10 s, after one offer has been logged.
    expect(await json("run", "--replay", "visit.yaml", "--for", "30m5s")).toMatchObject({
      t: 10,
      offers: [{ kind: "Greet", accepted: 1, declined: [] }],
    });
  });

  test("gives a recorded scene's events again", async () => {
    const played = createScene(market.replace("seed: 7", "seed: 12"), { record: true });
    played.advance(12.3).offer("mara", { kind: "Commotion" });
    played.advance(900).apply({ type: "removeAgent", agent: "jasper" });
    const { townsfolk, read } = project({ "world.yaml": market, "visit.json": played.advance(900).recording() });
    await townsfolk("run", "--replay", "visit.json", "--seed", "12", "--events", "events.jsonl");
    expect(linesIn(read("events.jsonl"))).toEqual(played.events());
  });

  test.for([1_000, 2])("counts only the time that it ran, around a save from %i s", async (savedAt) => {
    const elsewhere = createScene(WORLD.replace("log: true,", "")).advance(savedAt);
    elsewhere.apply({ type: "removeAgent", agent: "hero" });
    elsewhere.apply({ type: "putAgent", agent: "al", body: { archetype: "smith" } });
    const commands = [{ t: 8, command: { type: "loadSave", body: elsewhere.save() } }];
    const { json } = project({ "world.yaml": WORLD, "study.json": { commands } });
    const { t, agents } = await json("run", "--replay", "study.json", "--for", "20s");
    expect(t).toBe(savedAt + 12);
    expect(Object.fromEntries(agents.map(({ id, seconds }) => [id, seconds]))).toEqual({ bo: 20, hero: 8, al: 12 });
  });

  test("walks on the map beside the world", async () => {
    const { townsfolk, read } = project(MAPPED);
    await townsfolk("run", "town/world.yaml", "--for", "0s", "--events", "events.jsonl");
    expect(linesIn(read("events.jsonl")).at(-1).path).toEqual(ROUND_THE_WALL);
  });

  test("fails on an error at run time, and shows its line", async () => {
    const world = TEMPLATE_WORLD.replace("loaves + 1", "1 / loaves");
    const { code, out } = await project({ "world.yaml": world }).townsfolk("run", "--for", "1h");
    expect(code).toBe(1);
    expect(out).toMatch(/^world.yaml:\d+:\d+: error: .* \(mara, at [\d.]+ s\)\n.*1 \/ loaves/);
  });

  test("reports a finding at its line, and fails for it only with --strict", async () => {
    const { townsfolk, json } = project({
      "sound.yaml": WORLD.replace("statue }", "statue, at: [3, 0] }"),
      "world.yaml": WORLD,
    });
    const { code, out } = await townsfolk("run");
    expect([code, out]).toEqual([
      0,
      expect.stringMatching(/^world.yaml:7:\d+: warning Overlap: .*"hero" stood in "bo"/),
    ]);
    expect((await json("run")).findings).toMatchObject([
      { code: "Overlap", agents: ["hero"], at: [0, 0], seconds: 240 },
    ]);
    expect((await townsfolk("run", "--strict")).code).toBe(1);
    expect((await townsfolk("run", "sound.yaml", "--strict")).code).toBe(0);
  });

  test("places a refused command in its recording", async () => {
    const { townsfolk } = project({ "world.yaml": WORLD, "visit.yaml": VISIT.replace("hero", "herro") });
    const { code, err } = await townsfolk("run", "--replay", "visit.yaml");
    expect([code, err]).toEqual([1, expect.stringMatching(/^visit.yaml:5:\d+: error: .*did you mean "hero"/)]);
  });

  test.for([
    ["--for", "8", "Give game time"],
    ["--events", "world.yaml", "ends in .jsonl"],
    ["--agent", "boo", 'did you mean "bo"'],
  ])("refuses %s %s", async ([option, value, advice]) => {
    const { townsfolk, read } = project({ "world.yaml": WORLD });
    expect(await townsfolk("run", option, value)).toMatchObject({ code: 2, err: expect.stringContaining(advice) });
    expect(read("world.yaml")).toBe(WORLD);
  });
});

test("the example village lives for 30 days with no finding", async () => {
  const world = fileURLToPath(new URL("../../examples/tavern/world.yaml", import.meta.url));
  const { code, out } = await project({}).townsfolk("run", world, "--for", "30d", "--strict");
  expect([code, out]).toEqual([0, expect.stringMatching(/^Ran .* on day 30/)]);
}, 180_000);
