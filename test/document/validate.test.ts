import { describe, expect, test } from "vitest";
import { z } from "zod";
import { AgentPatch, COMMANDS, Signal } from "../../schemas/commands.ts";
import { Offer } from "../../schemas/interrupts.ts";
import { Node } from "../../schemas/node.ts";
import { Save } from "../../schemas/save.ts";
import { World } from "../../schemas/world.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { Problems } from "../../src/core/problems.ts";
import { readDocument } from "../../src/document/read.ts";
import { salvage, validate } from "../../src/document/validate.ts";
import { bakery } from "./bakery.ts";
import { refusalOf } from "./refusal-of.ts";

const errorsOf = (schema, value, root?) =>
  refusalOf(() => validate(schema, value, root)).errors.map(({ path, message }) => `${path}: ${message}`);

test("a clean world comes out just as zod gives it, key order included", () => {
  expect(JSON.stringify(validate(World, bakery))).toBe(JSON.stringify(World.parse(bakery)));
});

test("the result shares nothing with the input or with other results", () => {
  const first = validate(World, bakery);
  expect(first.blackboard.met).not.toBe(bakery.blackboard.met);
  expect(first.shared).not.toBe(validate(World, bakery).shared);
});

describe("tidying", () => {
  test.each([
    ["clock: { mode: ｍａｎｕａｌ }", "clock: { mode: manual }"],
    ['version: "1"', "version: 1"],
    ['clock: { tick: "0.5", mode: MANUAL }', "clock: { tick: 0.5, mode: manual }"],
    ['interrupts: { log: "true", enabled: no }', "interrupts: { log: true, enabled: false }"],
    ["interrupts: { kinds: { Wave: } }", "interrupts: { kinds: { Wave: {} } }"],
    ["jobs:\nagents:\nclock:\nmap:\nshared:", "{}"],
    ["jobs: []\nagents: {}", "{}"],
    ["reactions: [{ on: a, steps: }]", "reactions: [{ on: a, steps: [] }]"],
    ["reactions: { on: 7, steps: { play: a } }", 'reactions: [{ on: "7", steps: [{ play: a }] }]'],
    ["behaviors: { a: {} }", "behaviours: { a: {} }"],
    ["archetypes: { a: { behaviors: b, needs: c } }", "archetypes: { a: { behaviours: [b], needs: [c] } }"],
    ["mappings: { a: { requires: x > 1 } }", "mappings: { a: { requires: [x > 1] } }"],
    ["trees: { a: { abort: lower_priority } }", "trees: { a: { abort: lowerPriority } }"],
    [
      'trees: { a: [{ reset: ALL }, { reset: b }, { elect: "true" }] }',
      "trees: { a: [{ reset: all }, { reset: [b] }, { elect: true }] }",
    ],
    ['entities: [{ id: 7, at: { x: "1", y: 2 }, marks: b }]', 'entities: [{ id: "7", at: [1, 2], marks: [b] }]'],
    ["agents: [{ id: a, archetype: b, at: { y: 2, x: 1 } }]", "agents: [{ id: a, archetype: b, at: [1, 2] }]"],
    ["map:\n  rows: |\n    ..#\n    #..\n", 'map: { rows: ["..#", "#.."] }'],
  ])("%j means %j", (written, clean) => {
    const value = readDocument(written);
    expect(validate(World, value)).toEqual(World.parse(readDocument(clean)));
    expect(value).toEqual(readDocument(written));
  });

  test("data and expressions are left as written", () => {
    const node = { when: null, for: "5", set: { behaviors: "true", a: null, b: { x: 1, y: 2 } } };
    expect(validate(Node, node)).toEqual(node);
  });

  test("names that JavaScript objects already have are ordinary names", () => {
    const text = '{"constructor":{},"toString":{},"__proto__":{}}';
    const world = validate(World, { jobs: JSON.parse(text), shared: { all: JSON.parse(text) } });
    expect(Object.keys(world.jobs)).toEqual(["constructor", "toString", "__proto__"]);
    expect(JSON.stringify(world.shared.all)).toBe(text);
    expect(errorsOf(AgentPatch, JSON.parse(text))).toHaveLength(3);
  });
});

describe("errors", () => {
  test.each([
    ["agnets: []", 'agnets: no key "agnets"; did you mean "agents"?'],
    ["clock: { mode: manul }", 'clock.mode: no choice "manul"; did you mean "manual"?'],
    ["clock: { tick: fast }", 'clock.tick: expected a number, but found "fast"'],
    ['clock: { tick: "" }', 'clock.tick: expected a number, but found ""'],
    ["clock: { tick: 0 }", "clock.tick: 0 is too small; it must be at least 0.01"],
    ["interrupts: { history: 1.5 }", "interrupts.history: expected a whole number, but found 1.5"],
    [
      "entities: [{ id: 123456789012345678 }]",
      "entities[0].id: a number this long loses its last digits; put it in quotes",
    ],
    ["version: 2", "version: expected 1, but found 2"],
    ["[1]", ": expected an object, but found the list [1]"],
    ["behaviours: {}\nbehaviors: {}", 'behaviors: "behaviors" and "behaviours" are the same key; keep one'],
    ['jobs: { "": {} }', 'jobs[""]: "" is too short; its length must be at least 1'],
    ["agents: [{ id: a }]", 'agents[0].archetype: "archetype" is missing; add it, as text'],
    ["agents: [{ id: a, archtype: b }]", 'agents[0].archtype: no key "archtype"; did you mean "archetype"?'],
    ["mappings: { a: { utility: [{}] } }", 'mappings.a.utility[0].score: "score" is missing; add it, as a JSON value'],
    ["entities: [{ id: a, at: [1] }]", "entities[0].at: expected [x, y], but found the list [1]"],
    ["entities: [{ id: a, size: 2 }]", "entities[0].size: expected [a number, a number], but found 2"],
    ["needs: { a: { curve: [] } }", "needs.a.curve: this list of 0 is too short; its length must be at least 1"],
    [
      "webhooks: [{ url: here }]",
      'webhooks[0].url: expected a URL such as "https://example.com/hook", but found "here"',
    ],
  ])("%j is refused with its place and fix", (written, error) => {
    expect(errorsOf(World, readDocument(written))).toEqual([error]);
  });

  test.each([
    ["trees: { a: { sequnce: [] } }", 'trees.a.sequnce: no key "sequnce"; did you mean "sequence"?'],
    ["trees: { a: { rot: [] } }", 'trees.a.rot: no key "rot"; did you mean "root"?'],
    ["trees: { a: { params: {} } }", 'trees.a.root: "root" is missing; add it, as an object or a list'],
    ["trees: { a: { root: [[{ goto: b }]] } }", 'trees.a.root[0][0].goto: no key "goto"; did you mean "goTo"?'],
    ["trees: { a: [wave] }", 'trees.a[0]: expected an object or a list, but found "wave"'],
    ["jobs: { a: { shift: { from: 9am } } }", 'jobs.a.shift.to: "to" is missing; add it, as text'],
    ["entities: [{ id: a, marks: [{ at: [1, b] }] }]", 'entities[0].marks[0].at[1]: expected a number, but found "b"'],
    ["agents: [{ id: a, archetype: b, at: true }]", "agents[0].at: expected text or [x, y], but found true"],
  ])("%j gets the error of the branch that was meant", (written, error) => {
    expect(errorsOf(World, readDocument(written))).toEqual([error]);
  });

  test("a union of commands is told apart by type", () => {
    expect(errorsOf(z.union(Object.values(COMMANDS)), { type: "elect" })).toEqual([
      'agent: "agent" is missing; add it, as text',
    ]);
  });

  test("all are reported together, under the root", () => {
    const { kind, errors } = refusalOf(() => validate(Offer, { teir: "firm", weight: "high" }, "body"));
    expect(kind).toBe("invalid");
    expect(errors.map(({ path }) => path)).toEqual(["body.teir", "body.kind", "body.weight"]);
  });

  test("they stop at the limit", () => {
    expect(errorsOf(World, { agents: Array(5_000).fill({}) })).toHaveLength(LIMITS.problems);
  });

  test("a list past its limit is refused for that, with its items unread", () => {
    expect(errorsOf(World, { agents: Array(LIMITS.agents + 1).fill({}) })).toEqual([
      `agents: this list of ${LIMITS.agents + 1} is too long; its length must be at most ${LIMITS.agents}`,
    ]);
  });

  test.each(["", "a", "ab", "abc", "abcd", "abcde", "🐑", "🐑🐑", "🐑🐑🐑🐑", "🐑🐑🐑🐑🐑"])(
    "the text %j is refused exactly when zod refuses it",
    (text) => {
      for (const schema of [z.string(), z.string().min(2).max(4), z.string().max(4).startsWith("ab"), z.email()])
        expect(salvage(schema, text, new Problems())).toBe(schema.safeParse(text).data);
    },
  );

  test("a schema's own wording and refinements are kept", () => {
    expect(errorsOf(Save, { format: "townsfolk-save", version: 2, t: 0 })[0]).toContain("a newer Townsfolk");
    const Range = z.object({ min: z.number(), max: z.number() }).refine(({ min, max }) => min <= max, "swap them");
    expect(errorsOf(Range, { min: "2", max: 1 })[0]).toContain("swap them");
  });
});

describe("data", () => {
  test.each([Number.NaN, Number.POSITIVE_INFINITY, () => 1, 1n, new Date(0), new Map(), Symbol(), undefined])(
    "that is not JSON is refused (%#)",
    (value) =>
      expect(errorsOf(Signal, { name: "a", data: { b: [value] } })[0]).toMatch(/^data\.b\[0\]: expected a JSON/),
  );

  test("loses its undefined members", () => {
    expect(validate(Signal, { name: "a", data: { b: undefined }, c: undefined })).toStrictEqual({
      name: "a",
      data: {},
    });
  });

  test("that contains itself is refused, as is a node that does", () => {
    const loop = {};
    Object.assign(loop, { do: loop, invert: loop });
    expect(errorsOf(Signal, { name: "a", data: loop })).toEqual([expect.stringContaining("contains itself")]);
    expect(errorsOf(Node, loop)).toEqual([expect.stringContaining("contains itself")]);
  });
});

describe("salvage", () => {
  function salvaged(text) {
    const problems = new Problems();
    return { world: salvage(World, readDocument(text), problems), paths: problems.errors.map(({ path }) => path) };
  }

  test("reads a misspelt key as its nearest free key, and drops other unknown keys", () => {
    const { world, paths } = salvaged("archetypes: { a: { jbo: baker, tags: [b], tagz: [c], colour: red } }");
    expect(world).toEqual(World.parse({ archetypes: { a: { job: "baker", tags: ["b"] } } }));
    expect(paths).toEqual(["archetypes.a.jbo", "archetypes.a.tagz", "archetypes.a.colour"]);
  });

  test("gives a bad optional value its default", () => {
    expect(salvaged("clock: { tick: -1, mode: manual }").world.clock).toMatchObject({ tick: 0.1, mode: "manual" });
  });

  test("keeps the indexes of a list and the names of a record", () => {
    const { world, paths } = salvaged("jobs: { baker: 1 }\nagents: [1, { id: b, archetype: c }]");
    expect(world.agents[1].id).toBe("b");
    expect(world.jobs.baker.duties).toEqual([]);
    expect(paths).toEqual(["jobs.baker", "agents[0]"]);
  });

  test("gives nothing for a value of the wrong form altogether", () => {
    expect(salvaged("hello")).toEqual({ world: undefined, paths: [""] });
  });
});
