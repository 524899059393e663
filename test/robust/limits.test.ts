import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { HOST_LIMITS, TOKEN_LIMITS } from "../../workers/core/limits.ts";
import { refusalOf } from "../document/refusal-of.ts";
import { Cloud } from "./simulation/cloud.ts";
import { putting, reading } from "./support/asks.ts";
import { keyed, maze, nested, rogueWorld, times } from "./support/worlds.ts";

const entity = (more) => ({ entities: [{ id: "e", at: [0, 0], ...more }] });
const crowd = (count, more = {}) => ({ archetypes: { a: {} }, agents: [{ id: "a", archetype: "a", count }], ...more });
const doing = (node) => ({ behaviours: { b: { priority: 1, steps: [node] } } });

/** For each limit, a world with that much in it. */
const WORLDS = {
  agents: crowd,
  entities: (n) => ({ entities: times(n, (i) => ({ id: `e${i}`, at: [0, 0] })) }),
  definitions: (n) => ({ archetypes: keyed(n, {}) }),
  tags: (n) => entity({ tags: Object.keys(keyed(n)) }),
  shifts: (n) => ({ jobs: { j: { shift: times(n, () => ({ from: "09:00", to: "10:00" })) } } }),
  marks: (n) => entity({ marks: times(n, (i) => ({ at: [i, 0] })) }),
  sideBySide: (n) => doing({ all: times(n, () => ({ wait: 1 })) }),
  nodes: (n) => doing({ each: times(n), do: { check: true } }),
  treeDepth: (n) => doing(nested(n - 1, (node) => ({ succeed: node }), { wait: 1 })),
  nameLength: (n) => entity({ id: "e".repeat(n) }),
  expressionLength: (n) => doing({ check: `'${"x".repeat(n - 2)}'` }),
  expressionDepth: (n) => doing({ check: `${"!".repeat(n)}time` }),
  valueSize: (n) => ({ shared: { text: "x".repeat(n - 2) } }),
  valueDepth: (n) => ({ shared: { box: nested(n, (value) => [value], 0) } }),
  keys: (n) => ({ blackboard: keyed(n) }),
  entityKeys: (n) => entity({ blackboard: keyed(n) }),
  mapSide: (n) => ({ map: { rows: times(n, () => ".".repeat(n)) } }),
  maps: (n) => ({ maps: keyed(n, { rows: ["."] }) }),
  portals: (n) => ({
    entities: [{ id: "e", at: [0, 0] }, ...times(n, (i) => ({ id: `e${i}`, at: [1, 0], portal: { to: "e" } }))],
  }),
  coordinate: (n) => entity({ at: [n, 0] }),
  history: (n) => ({ interrupts: { history: n } }),
};

test.each(Object.entries(WORLDS))("a world at the limit on %s runs, and one past it is refused", (name, worldOf) => {
  const limit = LIMITS[name];
  expect(Scene.create(loadWorld(worldOf(limit))).advance(0.1).tick).toBe(1);
  const { message } = refusalOf(() => loadWorld(worldOf(limit + 1)));
  expect(message.replaceAll(",", "")).toContain(String(limit));
});

const desk = { id: "desk", at: [0, 0], servicePoint: { kind: "Serve", radius: 1, auto: false } };
const players = times(LIMITS.queue + 1, (i) => ({ id: `p${i}`, at: [9, 9], player: true }));
const office = crowd(1, { interrupts: { kinds: { Serve: {} } }, entities: [desk, ...players] });

/** A world, how many of a command fit in it, and the `i`th of them. */
const COMMANDS = {
  agents: [crowd(LIMITS.agents - 1), 1, (i) => ({ type: "putAgent", agent: `b${i}`, body: { archetype: "a" } })],
  entities: [
    WORLDS.entities(LIMITS.entities - 1),
    1,
    (i) => ({ type: "putEntity", entity: `f${i}`, body: { at: [0, 0] } }),
  ],
  sockets: [crowd(1), LIMITS.sockets, (i) => ({ type: "plug", agent: "a1", socket: `s${i}`, body: { wait: 1 } })],
  inbox: [crowd(1), LIMITS.inbox, () => ({ type: "signal", agent: "a1", body: { name: "poke" } })],
  queue: [office, LIMITS.queue, (i) => ({ type: "joinQueue", entity: "desk", customer: `p${i}` })],
  entityKeys: [
    entity({}),
    LIMITS.entityKeys,
    (i) => ({ type: "patchEntity", entity: "e", body: { blackboard: { [`k${i}`]: 1 } } }),
  ],
  storedValues: [
    crowd(300, { blackboard: { text: 0 } }),
    LIMITS.storedValues / 60_000,
    (i) => ({ type: "patchAgent", agent: `a${i + 1}`, body: { blackboard: { text: "x".repeat(60_000 - 2) } } }),
  ],
};

test.each(Object.entries(COMMANDS))("the command that would pass the limit on %s changes nothing", (name, row) => {
  const [world, fitting, commandOf] = row;
  const scene = Scene.create(loadWorld(world));
  for (let i = 0; i < fitting; i++) scene.apply(commandOf(i));
  const before = scene.checkpoint();
  expect(refusalOf(() => scene.apply(commandOf(fitting))).message).toContain(String(LIMITS[name]));
  expect(scene.checkpoint() === before).toBe(true);
});

test("a world with many keys has room for fewer agents, and says so", () => {
  const most = LIMITS.keySlots / 1_000;
  const worldOf = (count) => crowd(count, { blackboard: keyed(1_000) });
  expect(loadWorld(worldOf(most)).agents).toHaveLength(most);
  expect(refusalOf(() => loadWorld(worldOf(most + 1))).message).toMatch(`at most ${most}`);
});

test("neither a live update nor a save gets more agents into a world with many keys", () => {
  const most = LIMITS.keySlots / 1_000;
  const roomy = Scene.create(loadWorld(crowd(most)));
  roomy.apply({ type: "putAgent", agent: "extra", body: { archetype: "a" } });
  const crowded = crowd(most, { blackboard: keyed(1_000) });
  expect(refusalOf(() => roomy.apply({ type: "updateWorld", body: crowded })).message).toMatch(`over ${most}`);
  const load = () => Scene.create(loadWorld(crowded)).apply({ type: "loadSave", body: roomy.save() });
  expect(refusalOf(load).message).toMatch(`at most ${most}`);
});

test("a scene whose blackboards are full turns away a traveller who would overfill them", () => {
  const [world, fitting, fill] = COMMANDS.storedValues;
  const [home, full] = [Scene.create(loadWorld(world)), Scene.create(loadWorld(world))];
  for (let i = 0; i < fitting; i++) full.apply(fill(i));
  home.apply({ type: "putAgent", agent: "pedlar", body: { archetype: "a", blackboard: { text: "wares" } } });
  const { traveller } = home.apply({ type: "travel", agent: "pedlar", body: { to: "full" } });
  expect(refusalOf(() => full.apply({ type: "arrive", body: { traveller } })).message).toMatch("blackboards are full");
});

test("among more portals than a search may weigh, the way is on foot", () => {
  const pads = times(600, (i) => ({ id: `e${i}`, at: [i / 600, 0], portal: { to: `e${(i + 1) % 600}` } }));
  const { length, beyond } = Scene.create(loadWorld({ entities: pads })).path([0, 0], [50, 0]);
  expect([length, beyond]).toEqual([50, undefined]);
});

test("a way longer than the limit counts as none", () => {
  const scene = Scene.create(loadWorld({ map: { rows: maze(255) } }));
  const rows = 2 * Math.floor(LIMITS.pathCells / 256);
  expect(scene.path([0.5, 0.5], [0.5, rows - 3.5]).points.length).toBeGreaterThan(0.9 * LIMITS.pathCells);
  expect(scene.path([0.5, 0.5], [0.5, rows + 4.5]).points).toBeNull();
});

test("an agent among more interest spots than the limit is asked by that many", () => {
  const entities = times(200, (i) => ({ id: `spot${i}`, at: [0, 0], interestSpot: { kind: "Watch", radius: 1 } }));
  const scene = Scene.create(loadWorld(rogueWorld([], { interrupts: { kinds: { Watch: {} } }, entities })));
  expect(scene.events({ agent: "rogue1" }).events.filter(({ kind }) => kind)).toHaveLength(LIMITS.visits);
});

test("the request after the last that may wait is refused, and the rest are answered", async () => {
  const cloud = new Cloud();
  await cloud.call("town", putting({}));
  const outcomes = await cloud.send(times(HOST_LIMITS.queue + 1, () => ({ scene: "town", ask: reading("orders") })));
  expect(outcomes.map(({ answer }) => answer.status ?? 200)).toEqual([...times(HOST_LIMITS.queue, () => 200), 429]);
});

test("a crowd of 10,000 is created, stored, run ahead, woken, exported and loaded within a Worker's memory", async () => {
  const heap = ["--max-old-space-size=120", "--max-semi-space-size=2"];
  const script = ["--import", "tsx", "test/robust/support/large-crowd.ts", "10000"];
  const { stdout } = await promisify(execFile)(process.execPath, [...heap, ...script]);
  expect(stdout).toContain("10000");
});

test.each(["keys", "text"])(
  "a save that is large for its %s is exported and loaded within a Worker's memory",
  async (kind) => {
    const heap = ["--max-old-space-size=120", "--max-semi-space-size=2"];
    const script = ["--import", "tsx", "test/robust/support/large-save.ts", kind];
    const { stdout } = await promisify(execFile)(process.execPath, [...heap, ...script]);
    expect(stdout).toContain("loaded");
  },
);

test("the largest crowd that keeps history is read and rolled back within a Worker's memory", async () => {
  const heap = ["--max-old-space-size=120", "--max-semi-space-size=2"];
  const script = ["--import", "tsx", "test/robust/support/large-history.ts"];
  const { stdout } = await promisify(execFile)(process.execPath, [...heap, ...script]);
  expect(stdout).toContain("rolled back");
});

test("the relations of 100,000 players are loaded, stored and exported within a Worker's memory", async () => {
  const heap = ["--max-old-space-size=120", "--max-semi-space-size=2"];
  const script = ["--import", "tsx", "test/robust/support/many-players.ts"];
  const { stdout } = await promisify(execFile)(process.execPath, [...heap, ...script]);
  expect(stdout).toContain("200000 pairs");
});

test("docs/limits.md has every limit, with its value", () => {
  const UNITS = { KiB: 2 ** 10, MiB: 2 ** 20, million: 1e6, billion: 1e9, s: 1e3, h: 3.6e6 };
  const numbersIn = (cell) =>
    [...cell.matchAll(/(\d[\d,]*)(?: (KiB|MiB|million|billion|s|h)\b)?/g)].map(
      ([, digits, unit]) => Number(digits.replaceAll(",", "")) * (UNITS[unit] ?? 1),
    );
  const page = readFileSync(new URL("../../docs/limits.md", import.meta.url), "utf8");
  const rows = [...page.matchAll(/^\|[^|]*\|([^|]*)\|[^|]*\| *`([\w.]+)` *\|$/gm)];
  const named = (prefix, limits) =>
    Object.entries(limits).map(([name, value]) => [
      prefix + name,
      typeof value === "number" ? [value] : Object.values(value),
    ]);
  expect(Object.fromEntries(rows.map(([, cell, name]) => [name, numbersIn(cell)]))).toEqual(
    Object.fromEntries([...named("", LIMITS), ...named("host.", HOST_LIMITS), ...named("token.", TOKEN_LIMITS)]),
  );
});
