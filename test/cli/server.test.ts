import { once } from "node:events";
import { createServer } from "node:net";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { bundle, serve } from "../../scripts/local-server.ts";
import { TownsfolkClient } from "../../src/client/index.ts";
import { project, TEMPLATE_WORLD } from "../package/project.ts";
import { MAPPED, ROUND_THE_WALL } from "./maps.ts";

const KEY = "a-key-for-tests";
const WORLD = TEMPLATE_WORLD.replace("clock: {", "clock: { mode: manual,");

let server: Awaited<ReturnType<typeof serve>>;
let scenes = 0;

beforeAll(async () => {
  server = await serve({ script: await bundle(), port: 0, stateDir: project().cwd, key: KEY });
});
afterAll(() => server.stop());

/** A project with a scene of its own on the server, and a client to see that scene by. */
function linked(files = {}, env = {}) {
  const id = `scene${++scenes}`;
  const settings = { TOWNSFOLK_URL: server.url, TOWNSFOLK_SCENE: id, TOWNSFOLK_KEY: KEY, ...env };
  const scene = new TownsfolkClient({ url: server.url, token: KEY }).scene(id);
  return { ...project({ "world.yaml": WORLD, ...files }, settings), scene };
}

async function running() {
  const town = linked();
  await town.scene.put(WORLD);
  return town;
}

describe.concurrent("townsfolk push", () => {
  test("creates a scene with the file's comments, and then finds nothing to change", async () => {
    const { townsfolk, scene } = linked();
    expect((await townsfolk("push")).out).toMatch(/^world.yaml is applied to the scene "scene\d+" \(1 agent\)/);
    expect((await scene.source()).text).toBe(WORLD);
    expect((await townsfolk("push")).out).toContain("is already in");
  });

  test("sends the map, its tileset and its template", async () => {
    const stopped = `${MAPPED["town/world.yaml"]}clock: { mode: manual }`;
    const { townsfolk, scene } = linked({ ...MAPPED, "town/world.yaml": stopped });
    await townsfolk("push", "town/world.yaml");
    expect((await scene.agent("bo").get()).action.path).toEqual(ROUND_THE_WALL);
  });

  test("places the server's errors in the file", async () => {
    const { code, err } = await linked({ "world.yaml": "\narchetypes: { a: { job: none } }" }).townsfolk("push");
    expect([code, err]).toEqual([1, expect.stringMatching(/^world.yaml:2:20: error: .*\n {2}2 \| archetypes/)]);
  });

  test("says that an edited starting value changed no agent, and applies it with --reset", async () => {
    const { townsfolk, scene, write } = await running();
    const pushWith = (loaves, ...flags) => {
      write("world.yaml", WORLD.replace("loaves: 0", `loaves: ${loaves}`));
      return townsfolk("push", ...flags);
    };
    const mara = () => scene.agent("mara").get();
    expect((await pushWith(5)).out).toContain("warning StartingValueNotApplied: blackboard.loaves");
    expect((await mara()).blackboard.loaves).toBe(0);
    expect((await pushWith(6, "--reset")).out).not.toContain("warning");
    expect((await mara()).blackboard.loaves).toBe(6);
  });

  test("drops data only when forced", async () => {
    const { townsfolk, json, scene, write } = await running();
    await scene.advance(60);
    write("world.yaml", WORLD.replaceAll("loaves", "buns"));
    const keys = async () => Object.keys((await scene.agent("mara").get()).blackboard);
    expect(await townsfolk("push")).toMatchObject({ code: 1, err: expect.stringMatching(/loaves.*push --force/s) });
    expect((await json("push", "--force", "--dry-run")).dropped).toHaveLength(1);
    expect(await keys()).toContain("loaves");
    expect((await townsfolk("push", "--force")).out).toContain("Dropped ");
    expect(await keys()).not.toContain("loaves");
  });
});

describe.concurrent("townsfolk push --prefix", () => {
  const BUNS = WORLD.replaceAll("loaves", "buns");

  /** Three bakeries, of which only the second has baked, and a scene with another prefix. */
  async function bakeries(prefix, world) {
    const client = new TownsfolkClient({ url: server.url, token: KEY });
    for (const id of [`${prefix}-1`, `${prefix}-2`, `${prefix}-3`, `${prefix}x`]) await client.scene(id).put(WORLD);
    await client.scene(`${prefix}-2`).advance(60);
    return { ...linked({ "world.yaml": world }), sourceOf: async (id) => (await client.scene(id).source()).text };
  }

  test("updates every scene that can take the world, and lists those that refuse", async () => {
    const { townsfolk, json, write, sourceOf } = await bakeries("a", BUNS);
    const dry = await townsfolk("push", "--prefix", "a-", "--dry-run");
    expect(dry.out).toMatch(/a-1 +would change.*a-2 +refused +blackboard.loaves.*would be applied to 2 scenes/s);
    expect(await sourceOf("a-1")).toBe(WORLD);
    expect(await townsfolk("push", "--prefix", "a-")).toMatchObject({
      code: 1,
      out: expect.stringContaining("`renamed`"),
    });
    expect(await Promise.all(["a-1", "a-2", "ax"].map(sourceOf))).toEqual([BUNS, WORLD, WORLD]);

    write("world.yaml", `${BUNS}renamed: { keys: { loaves: buns } }`);
    expect(await json("push", "--prefix", "a-")).toMatchObject({ changed: { length: 3 }, refused: [] });
    expect((await json("push", "--prefix", "a-", "--dry-run")).unchanged).toEqual(["a-1", "a-2", "a-3"]);
  });

  test("reports a mistake in the world once, and refuses a prefix that is empty or fits nothing", async () => {
    const { townsfolk } = await bakeries("b", "archetypes: { a: { job: none } }");
    expect((await townsfolk("push", "--prefix", "b-")).err.match(/world.yaml:1:20/g)).toHaveLength(1);
    expect((await townsfolk("push", "--prefix", "")).code).toBe(2);
    expect(await townsfolk("push", "--prefix", "none-")).toMatchObject({
      code: 1,
      err: expect.stringContaining("no scene"),
    });
  });
});

test("townsfolk scenes lists the scenes that are not on the Worker's world", async () => {
  const own = await serve({ script: await bundle(), port: 0, stateDir: project().cwd, key: KEY });
  onTestFinished(own.stop);
  const { townsfolk, json, write } = linked({}, { TOWNSFOLK_URL: own.url });
  expect((await townsfolk("push", "--scene", "market")).out).toContain("ignores deploys");
  expect((await townsfolk("push", "--scene", "mill")).out).not.toContain("ignores deploys");
  expect((await townsfolk("scenes")).out).toMatch(
    /market +1 agent +another world.*\n +mill +1 agent\n2 scenes, 1 outdated/,
  );
  expect((await json("scenes", "--prefix", "m", "--outdated")).scenes).toMatchObject([{ id: "market" }]);
  write("world.yaml", `${WORLD}seed: 2`);
  expect((await townsfolk("push", "--prefix", "m", "--dry-run")).out).toContain("a world for 1 of them");
});

describe.concurrent("townsfolk offer", () => {
  test("exits with 0 when accepted, 3 when declined and 1 when refused", async () => {
    const { townsfolk, scene } = await running();
    const accepted = await townsfolk("offer", "mara", "Greet", "--target", "3,-4.5", "--source", "ana");
    expect(accepted).toEqual({ code: 0, out: "mara accepted Greet\n", err: "" });
    expect((await scene.agent("mara").get()).interrupt).toMatchObject({ target: [3, -4.5], source: "ana" });
    const declined = await townsfolk("offer", "mara", "Greet", "--json");
    expect([declined.code, JSON.parse(declined.out).reason]).toEqual([3, "AlreadyInterrupted"]);
    const refused = await townsfolk("offer", "mara", "Gret");
    expect([refused.code, refused.err]).toEqual([1, expect.stringContaining('did you mean "Greet"')]);
  });

  test("says how to make a scene that is not there", async () => {
    const result = await linked().townsfolk("offer", "mara", "Greet");
    expect(result).toMatchObject({ code: 1, err: expect.stringContaining("`townsfolk push`") });
  });

  test("exits with 4 for no key or a wrong one, and reads the right one from .dev.vars", async () => {
    const { townsfolk, scene, write } = linked({}, { TOWNSFOLK_KEY: "" });
    await scene.put(WORLD);
    const offer = () => townsfolk("offer", "mara", "Greet");
    expect(await offer()).toMatchObject({ code: 4, err: expect.stringContaining("there is no key") });
    write(".dev.vars", "TOWNSFOLK_KEY=wrong");
    expect(await offer()).toMatchObject({ code: 4, err: expect.stringContaining("check TOWNSFOLK_KEY") });
    write(".dev.vars", `\uFEFF# local\r\nTOWNSFOLK_KEY="${KEY}"\r\n`);
    expect((await offer()).code).toBe(0);
  });

  test("exits with 4 for the inspector's address in place of the server's", async () => {
    const result = await linked().townsfolk("offer", "a", "B", "--url", `${server.url}/inspector#scene=town`);
    expect(result).toMatchObject({ code: 4, err: expect.stringContaining("check --url") });
  });

  test("exits with 4 when nothing answers", async () => {
    const mute = createServer((socket) => socket.once("data", () => socket.destroy())).listen(0, "127.0.0.1");
    await once(mute, "listening");
    const result = await linked().townsfolk("offer", "a", "B", "--url", `http://127.0.0.1:${mute.address().port}`);
    mute.close();
    expect(result).toMatchObject({ code: 4, err: expect.stringContaining("start the server with `townsfolk dev`") });
  });
});

describe("townsfolk tail", () => {
  test("prints the last events that match", async () => {
    const { townsfolk, scene } = await running();
    await scene.advance(20);
    const { out } = await townsfolk("tail", "--no-follow", "-n", "2", "--type", "action.started", "--agent", "mara");
    expect(out).toMatch(/^ +[\d.]+ mara +action.started +name=bake play=bake\n.*name=knead play=knead\n$/);
  });

  test("warns of an agent that is not there", async () => {
    const result = await (await running()).townsfolk("tail", "--no-follow", "--agent", "marra");
    expect(result).toEqual({ code: 0, out: "", err: '--agent: warning: no agent "marra"; did you mean "mara"?\n' });
  });

  test("follows each event once, in order, until the scene is deleted", async () => {
    const { start, scene } = await running();
    const tail = start("tail", "--json");
    await tail.prints(/action.started/);
    for (let i = 0; i < 10; i++) await scene.advance(5);
    const { events } = await scene.events();
    await tail.prints(new RegExp(`"seq":${events.at(-1).seq},`));
    await scene.delete();
    const { code, out } = await tail.ended;
    const lines = out.trimEnd().split("\n");
    expect(lines.map((line) => JSON.parse(line))).toEqual([...events, { error: expect.any(String), findings: [] }]);
    expect(code).toBe(1);
  });
});

describe.concurrent("townsfolk why, recording, rollback and history", () => {
  test("explain a moment in game time, and refuse one that is not kept", async () => {
    const { townsfolk, json, scene } = await running();
    const { day, time } = (await scene.advance(30)).clock;
    const then = await scene.agent("mara").why();
    await scene.advance(100);
    expect(await json("why", "mara", "--at", `day ${day} ${time}`)).toEqual(then);
    expect((await townsfolk("why", "mara", "--at", "30s")).out).toContain(then.summary);
    expect(await townsfolk("why", "mara", "--at", "day 9 14:00")).toMatchObject({
      code: 1,
      err: expect.stringContaining("is not kept; the history runs from day 0"),
    });
  });

  test("replay a part, which counts the action that was under way and only its own time", async () => {
    const { townsfolk, json, scene } = await running();
    await scene.advance(33);
    const { behaviour, action } = await scene.agent("mara").get();
    await scene.advance(100);
    await townsfolk("recording", "part.json", "--from", "33s", "--to", "33.2s");
    expect(await json("run", "--replay", "part.json")).toMatchObject({
      t: 33.2,
      seconds: 0.3,
      agents: [{ behaviours: [{ name: behaviour, actions: [{ name: action.name, seconds: 0.3 }] }] }],
      findings: [],
    });
  });

  test("roll back, and say how to undo that", async () => {
    const { townsfolk, scene } = await running();
    await scene.advance(100);
    const [, id] = /rollback --undo (\S+)/.exec((await townsfolk("rollback", "--to", "40s")).out);
    expect((await scene.get()).t).toBe(40);
    expect((await townsfolk("history")).out).toContain(`--undo ${id}`);
    await townsfolk("rollback", "--undo", id);
    expect((await scene.get()).t).toBe(100);
  });
});

describe.concurrent("townsfolk save and load", () => {
  test("take a scene back to where it was", async () => {
    const { townsfolk, json, scene } = await running();
    await scene.advance(40);
    expect(await json("save", "dawn.json")).toMatchObject({ file: "dawn.json", t: 40, agents: 1 });
    await scene.advance(100);
    expect((await townsfolk("load", "dawn.json")).out).toContain("(1 agent, at 40 s)");
    expect((await scene.agent("mara").get()).blackboard.loaves).toBe(2);
  });

  test("replace no file unless forced, and load nothing but a save", async () => {
    const { townsfolk, read } = await running();
    expect(await townsfolk("save", "world.yaml")).toMatchObject({ code: 1, err: expect.stringContaining("--force") });
    expect(read("world.yaml")).toBe(WORLD);
    expect(await townsfolk("load", "world.yaml")).toMatchObject({ code: 1, out: "" });
  });
});

describe("townsfolk dev --url", () => {
  test("with --reset, gives living agents each starting value that is saved", async () => {
    const { start, scene, write } = await running();
    const dev = start("dev", "--url", server.url, "--reset");
    await dev.prints(/is already in/);
    write("world.yaml", WORLD.replace("loaves: 0", "loaves: 5"));
    await dev.prints(/world.yaml is applied/);
    expect((await scene.agent("mara").get()).blackboard.loaves).toBe(5);
    await dev.stop();
  });

  test.for(["module", "commonjs"])("applies a change to a file that a %s world is made from", async (type) => {
    const { start, write, scene } = linked({
      ...MAPPED,
      "package.json": { type },
      "weather.ts": "export const sky = ;",
      "wind.json": { knots: 1 },
      "world.ts": `import { sky } from "./weather.ts";
        import wind from "./wind.json";
        export default { shared: { [sky]: wind.knots }, map: { tiled: "town/maps/village.tmj" } };`,
    });
    const dev = start("dev", "world.ts", "--url", server.url, "--force");
    await dev.prints(/did not run: .*weather.ts:1/);
    write("weather.ts", 'export const sky = "clear";');
    await dev.prints(/is applied/);
    write("wind.json", { knots: 30 });
    await dev.prints(/is applied/);
    write("weather.ts", 'export const sky = "raining";');
    await dev.prints(/is applied/);
    expect((await scene.get()).shared).toEqual({ raining: 30 });
    write("town/parts/town tiles.tsx", '<tileset name="open" tilewidth="16" tileheight="16"/>');
    await dev.prints(/is applied/);
    expect((await scene.map()).rows).toEqual(["...", "..."]);
    expect((await dev.stop()).out).not.toContain(KEY);
  });
});
