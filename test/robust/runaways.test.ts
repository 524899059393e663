import { describe, expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { refusalOf } from "../document/refusal-of.ts";
import { maze, nested, rogueWorld, times } from "./support/worlds.ts";

const fail = () => {
  throw new Error("oops");
};
const changing = (change) => ({ update: ({ state }) => Object.assign(state, change(state)) && "running" });
const extensions = {
  tasks: {
    throws: { update: fail },
    throwsAtEnd: { update: () => "success", end: fail },
    recurses: { update: (task) => extensions.tasks.recurses.update(task) },
    waits: { update: async () => "success" },
    hoards: changing((state) => ({ text: `${state.text}`.repeat(4) })),
    ties: changing((state) => ({ self: state })),
  },
  functions: { broken: fail },
  behaviours: { faulty: { priority: fail } },
};

const ENDLESS = { repeat: 1e9, do: { check: true } };
const counters = { x: { do: { wait: 1 }, changes: [{ key: "x", add: 1 }] } };
const rocks = times(300, (i) => ({ id: `rock${i}`, at: [i, 0], tags: ["rock"] }));

/** Runs a world for five seconds, in which the bystander must not miss a beat. */
function run(world) {
  const scene = Scene.create(loadWorld(world, extensions));
  const errors = scene.keptEvents().filter(({ type }) => type === "error");
  scene.listen((event) => event.type === "error" && errors.push(event));
  scene.advance(5.5);
  expect(scene.agent("bystander").blackboard.beats).toBe(5);
  expect(Scene.restore(scene.world, scene.checkpoint()).advance(0.1).t).toBe(5.6);
  return { scene, errors };
}

describe("a runaway ends in an error that names its place, and the other agents go on", () => {
  const x = (value) => ({ blackboard: { x: value } });
  const grow = (node) => [{ repeat: 1e9, do: node }];
  // biome-ignore format: one runaway to a line
  test.each([
    ["an endless instant loop", [ENDLESS], {}, /loop that takes no time/],
    ["an endless retry", [{ retry: 1e9, do: { check: false } }], {}, /loop that takes no time/],
    ["loops inside loops", [nested(20, (node) => ({ repeat: 9, do: node }), { check: true })], {}, /loop that takes no time/],
    ["an endless loop in a handler", [{ wait: 9 }], { rogue: { on: { spawned: [ENDLESS] } } }, /loop that takes no time/],
    ["an endless loop in a finally", [{ wait: 1, finally: [ENDLESS] }], {}, /loop that takes no time/],
    ["searches inside searches", [{ check: "nearest('rock', nearest('rock', nearest('rock', false)))" }], { entities: rocks }, /ran out of steps/],
    ["a socket that runs itself", [{ plug: { hand: { socket: "hand" } } }, { socket: "hand" }], {}, /runs itself/],
    ["text that doubles", grow({ set: { x: "x + x" } }), x("ab"), /larger than the limit/],
    ["a list that doubles", grow({ set: { x: "[x, x]" } }), x([]), /larger than the limit/],
    ["a list that deepens", grow({ set: { x: "[x]" } }), x([]), /nests more than/],
    ["a number that squares", grow({ set: { x: "x * x" } }), x(2), /finite/],
    ["values that grow in a whole crowd", grow({ set: { x: "x + x" } }), { ...x("ab"), count: 400 }, /blackboards are full/],
    ["a signal storm", [{ wait: 9 }], { rogue: { on: { spawned: [{ signal: "echo" }], echo: [{ signal: "echo" }, { signal: "echo" }] } } }, /signals waiting/],
    ["a storm of spawning and despawning", grow([{ spawn: { id: "'spark'", at: [0, 0] } }, { despawn: "'spark'" }]), {}, /loop that takes no time/],
    ["a task that throws", [{ task: "throws" }], {}, /threw: oops/],
    ["a task that throws as it ends", [{ task: "throwsAtEnd" }], {}, /threw: oops/],
    ["a task that overflows the stack", [{ task: "recurses" }], {}, /call stack/],
    ["a task that is async", [{ task: "waits" }], {}, /cannot be async/],
    ["a task whose state grows", [{ task: "hoards" }], {}, /larger than the limit/],
    ["a task whose state holds itself", [{ task: "ties" }], {}, /circular/],
    ["a function that throws", [{ check: "broken()" }], {}, /threw: oops/],
    ["a behaviour that throws", [{ wait: 9 }], { rogue: { behaviours: ["faulty", "misbehave"] } }, /threw: oops/],
  ])("%s", (_, steps, more, cause) => {
    const { errors } = run(rogueWorld(steps, more));
    expect(errors).toContainEqual(expect.objectContaining({ message: expect.stringMatching(cause), at: expect.stringMatching(/\w/) }));
    expect(errors.filter(({ agent }) => agent === "bystander")).toEqual([]);
  });
});

describe("what could spin is held to a little work on each tick", () => {
  const turn = (key) => ({ priority: `x == ${key} ? 2 : 0`, activate: [{ set: { x: 1 - key } }, { elect: true }] });
  const rivals = { behaviours: { ping: turn(0), pong: turn(1) }, rogue: { behaviours: ["ping", "pong"] } };
  const offers = { interrupts: { kinds: { Nag: { tier: "urgent", weight: 2 } } } };
  const nag = [{ offer: "Nag" }];

  test.each([
    ["`forever` over an instant node", [{ forever: { check: true } }], {}],
    ["steps that take no time", [{ check: true }], {}],
    ["a step that calls an election", [{ elect: true }], {}],
    ["elections that call elections", [], { ...rivals, blackboard: { x: 0 } }],
    [
      "an interrupt that offers itself",
      nag,
      { ...offers, reactions: [{ on: "Nag", steps: [{ check: true, finally: nag }] }] },
    ],
    [
      "a signal that answers itself",
      [],
      { rogue: { on: { spawned: [{ signal: "echo" }], echo: [{ signal: "echo" }] } } },
    ],
  ])("%s", (_, steps, more) => {
    const { scene, errors } = run(rogueWorld(steps, more));
    expect(errors).toEqual([]);
    expect(scene.steps / scene.tick).toBeLessThan(100);
  });
});

describe("work is counted, so that the host can end a slice", () => {
  const list = times(10_000);
  const flap = { set: { enabled: "!get(door, 'enabled')" }, of: "door" };
  const setOut = (goTo) => ({ race: [{ goTo }, { check: true }] });
  const map = { rows: maze(127) };

  test.each([
    ["searching long lists", [{ repeat: 1e9, do: { check: "!has(list, -1)" } }], { blackboard: { list } }],
    ["plotting long walks", [{ repeat: 1e9, do: setOut(["random() * 100", 126.5]) }], { map }],
    [
      "opening and shutting a door",
      [{ repeat: 1e9, do: [flap, { succeed: setOut([9.5, 0.5]) }] }],
      { map, entities: [{ id: "door", at: [1.5, 0.5], blocks: true }] },
    ],
    [
      "planning for what no plan reaches",
      [{ retry: 1e9, do: { achieve: "x == 0.5" } }],
      { blackboard: { x: 0 }, mappings: counters },
    ],
    [
      "looking about in a dense crowd",
      [{ goTo: ["random() * 3", "random() * 3"] }],
      { count: 400, rogue: { senses: { sight: { range: 9, angle: 1 } } } },
    ],
  ])("%s", (_, steps, more) => {
    const scene = Scene.create(loadWorld(rogueWorld(steps, more)));
    const isPaused = scene.agent("rogue1").paused;
    expect(isPaused || !scene.advanceTo(10, 100_000)).toBe(true);
    expect(scene.agent("bystander").action.name).toBe("wait");
  });
});

test("a tick is bounded however many agents loop in it", () => {
  const count = 2_000;
  const scene = Scene.create(loadWorld(rogueWorld([ENDLESS], { count })));
  expect(scene.steps).toBeLessThan((count * LIMITS.updateSteps) / 10);
  expect(scene.agent("bystander").action.name).toBe("wait");
});

test("agents that spawn agents stop at the limit", () => {
  const scene = Scene.create(loadWorld(rogueWorld([{ spawn: { archetype: "rogue", at: [0, 0] } }]))).advance(1.6);
  expect(scene.summary().agents).toBe(LIMITS.agents);
  expect(scene.keptEvents().find(({ type }) => type === "error").message).toMatch(/at most 20000 agents/);
  expect(scene.agent("bystander").blackboard.beats).toBe(1);
});

test("large events push out older ones rather than fill memory", () => {
  const steps = [{ repeat: 1_000, do: { emit: "essay", data: { text: "text" } } }, { wait: 9 }];
  const { scene } = run(rogueWorld(steps, { blackboard: { text: "x".repeat(60_000) } }));
  expect(JSON.stringify(scene.keptEvents()).length).toBeLessThan(1.1 * LIMITS.eventsSize);
});

test("a large default is stored once, however many agents have it", () => {
  const { scene } = run(rogueWorld([{ wait: 9 }], { count: 1_000, blackboard: { lines: "x".repeat(60_000) } }));
  expect(scene.checkpoint().length).toBeLessThan(1_000 * 1_000);

  scene.apply({ type: "patchAgent", agent: "rogue2", body: { blackboard: { lines: "y".repeat(60_000) } } });
  const save = JSON.stringify(scene.save());
  expect(save.length).toBeLessThan(1_000 * 1_000);
  scene.apply({ type: "loadSave", body: JSON.parse(save) });
  expect(["rogue1", "rogue2"].map((id) => scene.agent(id).blackboard.lines[0])).toEqual(["x", "y"]);
});

describe("what would explode at load is refused", () => {
  const doubling = (make) => Object.fromEntries(times(40, (i) => [`t${i}`, make(i && `t${i - 1}`)]));
  const pair = (use) => (use ? [{ use }, { use }] : { wait: 1 });
  const squaring = (use) => ({ params: { n: 1 }, root: use ? { use, with: { n: "n + n" } } : { wait: "n" } });
  const aliases = times(12, (i) => `  k${i}: &k${i} [${times(9, () => (i ? `*k${i - 1}` : "lol"))}]`);

  test.each([
    ["`use` that doubles", { trees: doubling(pair) }, /more than 50000 nodes/],
    [
      "`each` inside `each`",
      rogueWorld([nested(12, (node) => ({ each: times(10), do: node }), { wait: 1 })]),
      /more than/,
    ],
    [
      "`each` that makes nothing",
      rogueWorld([nested(12, (node) => ({ each: times(10), do: node }), { each: [], do: [] })]),
      /more than/,
    ],
    ["an argument that doubles", { trees: doubling(squaring) }, /arguments/],
    ["trees that use each other", { trees: { a: { use: "b" }, b: { use: "a" } } }, /cannot use itself/],
    ["YAML aliases of aliases", `shared:\n${aliases.join("\n")}`, /aliases/],
  ])("%s", (_, world, cause) => {
    expect(refusalOf(() => loadWorld(world)).message).toMatch(cause);
  });
});
