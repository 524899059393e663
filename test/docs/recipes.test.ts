import { afterEach, expect, onTestFinished, test } from "vitest";
import { bundle, serve } from "../../scripts/local-server.ts";
import { TownsfolkClient } from "../../src/client/index.ts";
import { createScene } from "../../src/index.ts";
import { project } from "../package/project.ts";
import { blocksOf, PAGES } from "./pages.ts";

const page = PAGES.filter(({ file }) => file === "docs/recipes.md");
const blocks = (info) => blocksOf(info, page).map(({ code }) => code);
const [SCHEDULE, SHOP, INTERIORS, QUEUE, COMPANION, MONSTERS, FARM] = blocks("yaml");
const [FARM_WORKER] = blocks("ts");

const HOUR = 60;
const DAY = 24 * HOUR;

const started = [];

function start(world) {
  started.push(createScene(world));
  return started.at(-1);
}

afterEach(() => {
  for (const scene of started.splice(0)) expect([scene.warnings, scene.events({ type: "error" })]).toEqual([[], []]);
});

const put = (scene, entity, at, body = {}) =>
  scene.apply({ type: "putEntity", entity, body: { at, player: true, ...body } });
const signal = (scene, agent, name, player) => scene.apply({ type: "signal", agent, body: { name, data: { player } } });
const emitted = (scene) => scene.events({ type: "emitted" }).map(({ data }) => data);
const distance = ({ at }, [x, y]) => Math.hypot(at[0] - x, at[1] - y);

test("villagers share a schedule that changes with the weekday and the weather", () => {
  const scene = start(SCHEDULE);
  function doing(day, time, raining = false) {
    scene.apply({ type: "patchScene", body: { clock: { day, time } } });
    scene.advance(1).apply({ type: "patchScene", body: { shared: { raining } } });
    const agents = scene.advance(30).agents();
    return agents.map(({ action, at }) => `${action.play} ${at.map(Math.round)}`);
  }
  expect(doing(0, "10:00")).toEqual(["work 20,2", "work 2,18"]);
  expect(doing(0, "23:00")).toEqual(["sleep 0,0", "sleep 4,0"]);
  expect(doing(1, "10:00", true)).toEqual([expect.stringMatching("shelter"), expect.stringMatching("shelter")]);
  expect(doing(5, "10:00")).toEqual([expect.stringMatching("browse"), expect.stringMatching("browse")]);
});

test("the shop sells what it has, in its hours, and restocks", () => {
  const scene = start(SHOP);
  put(scene, "ana", [3, 0]);
  function buy(item) {
    const { message } = scene.offer("odo", { kind: "Buy", source: "ana", data: { item } });
    scene.advance(5);
    return message ?? "sold";
  }
  expect(["rope", "rope", "dragon"].map(buy)).toEqual(["sold", "I have none of that.", "I have none of that."]);
  scene.advance(9 * HOUR);
  expect(buy("bread")).toBe("We open at nine.");
  scene.advance(15 * HOUR);
  expect(buy("rope")).toBe("sold");
  expect(emitted(scene)).toEqual([
    { to: "ana", item: "rope" },
    { to: "ana", item: "rope" },
  ]);
});

test("Ann's door is locked at night to those without a key, but only from outside", () => {
  const scene = start(INTERIORS);
  const pass = () => scene.apply({ type: "pass", entity: "ana", body: {} }).map;
  put(scene, "ana", [6.5, 1]);
  expect([scene.advance(HOUR).agent("ann").map, pass()]).toEqual(["street", "house"]);
  expect([scene.advance(13 * HOUR).agent("ann").map, pass()]).toEqual(["house", "street"]);
  expect(pass).toThrow('"door" is shut');
  put(scene, "ana", [6.5, 1], { blackboard: { keys: ["house"] } });
  expect(pass()).toBe("house");
});

test("customers stand in line, and are served in order with a player among them", () => {
  const scene = start(QUEUE).advance(60);
  const inLine = scene.agents().filter(({ action }) => action?.name === "waitForService");
  const gaps = inLine.slice(1).map((customer, i) => customer.at[0] - inLine[i].at[0]);
  expect(gaps.length).toBeGreaterThan(1);
  expect(Math.min(...gaps)).toBeGreaterThan(0.5);

  put(scene, "ana", [1, 1]);
  const served = scene.advance(60).events({ type: "service.served" });
  const expected = [...inLine.map(({ id }) => id), "ana"];
  expect(served.map(({ customer }) => customer).filter((id) => expected.includes(id))).toEqual(expected);
  expect(scene.advance(DAY).agents().length).toBeLessThanOrEqual(6);
});

test("Pip follows his leader and nobody else, and waits at home in between", () => {
  const scene = start(COMPANION);
  const pipAfter = (seconds) => scene.advance(seconds).agent("pip");
  put(scene, "ana", [20, 0]);
  put(scene, "bo", [0, 9]);
  signal(scene, "pip", "whistle", "ana");
  signal(scene, "pip", "whistle", "bo");
  signal(scene, "pip", "dismiss", "bo");
  expect(distance(pipAfter(10), [20, 0])).toBeLessThanOrEqual(2);
  scene.apply({ type: "removeEntity", entity: "ana" });
  expect(pipAfter(30).at).toEqual([0, 0]);
  put(scene, "ana", [-9, 0]);
  expect(distance(pipAfter(10), [-9, 0])).toBeLessThanOrEqual(2);
  signal(scene, "pip", "dismiss", "ana");
  expect(pipAfter(30).at).toEqual([0, 0]);
});

test("a wolf bites, gives up far from its den and heals, and is replaced when killed", () => {
  const scene = start(MONSTERS);
  signal(scene, "wolf1", "hit");
  for (let x = 18; x > 0; x--) {
    put(scene, "ana", [x, 0], { faction: "players" });
    scene.advance(0.5);
  }
  expect(emitted(scene)).toContainEqual({ who: "ana" });
  expect(scene.advance(10).actionsOf("wolf1")).toContain("leash");
  expect(scene.agent("wolf1").blackboard.health).toBe(3);
  expect(distance(scene.agent("wolf1"), [20, 0])).toBeLessThan(5);

  for (let hits = 0; hits < 3; hits++) signal(scene, "wolf1", "hit");
  expect([scene.advance(1).agents().length, scene.advance(90).agents().length]).toEqual([2, 3]);
});

test("each player's farm is made on first use, and has a harvest of its own", async () => {
  const { townsfolk, write, read, node } = project();
  await townsfolk("init");
  write("farm.yaml", FARM);
  write("src/index.ts", FARM_WORKER);
  write("wrangler.toml", `rules = [{ type = "Text", globs = ["**/*.yaml"] }]\n${read("wrangler.toml")}`);
  write(
    "play.mjs",
    `import { startWorker } from "townsfolk/testing";
     const worker = await startWorker();
     const [ana, bo] = ["farm-ana", "farm-bo"].map((id) => worker.client.scene(id));
     await ana.advance(200);
     console.log(JSON.stringify([(await ana.get()).shared, (await bo.get()).shared]));
     await worker.stop();`,
  );
  expect((await node("play.mjs")).out).toContain('[{"turnips":3},{"turnips":0}]');
});

test("yesterday's refusal is explained, and replayed from a recording", async () => {
  const key = "a-key-for-tests";
  const server = await serve({ script: await bundle(), port: 0, stateDir: project().cwd, key });
  onTestFinished(() => server.stop());
  const scene = new TownsfolkClient({ url: server.url, token: key }).scene("town");
  await scene.put(SHOP);
  await scene.advance(10.25 * HOUR);
  await scene.agent("odo").offer({ kind: "Buy", source: "ana", data: { item: "bread" } });
  await scene.advance(DAY);

  const { townsfolk } = project({ "world.yaml": SHOP }, { TOWNSFOLK_URL: server.url, TOWNSFOLK_KEY: key });
  const outputs = [];
  for (const line of blocks("sh")[0].trim().split("\n")) {
    const [, , ...args] = line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
    const { code, out, err } = await townsfolk(...args);
    expect([code, err]).toEqual([0, ""]);
    outputs.push(out);
  }
  expect(outputs[0]).toContain("jobs.grocer.offShift");
  expect(outputs[2]).toContain(blocks("text")[0]);
});
