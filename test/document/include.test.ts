import { expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { withGivenFiles } from "../../src/space/given-files.ts";
import { sentWithFiles } from "../../workers/core/sent-world.ts";

const WORLD = "include: [people.yaml, story/wave.yaml]\nagents: [{ id: ada, archetype: idler }]\n";
const FILES = {
  "people.yaml": "version: 1\narchetypes: { idler: {} }\nagents:\n  - { id: bo, archetype: idler }\n",
  "story/wave.yaml": "version: 1\ninclude: ../people.yaml\ninterrupts: { kinds: { Wave: {} } }\nagents:\n",
};

const joined = (world, files) => withGivenFiles(world, files, (whole) => whole);

function refusalOf(files, world = WORLD) {
  try {
    createScene(world, { files: { ...FILES, ...files } });
  } catch (error) {
    return error;
  }
}

test("lists are joined in order, and a file that is named twice counts once", () => {
  const scene = createScene(WORLD, { files: FILES });
  expect([scene.agent("ada").archetype, scene.agent("bo").archetype]).toEqual(["idler", "idler"]);
  expect(joined(WORLD, FILES)).toMatchObject({
    agents: [{ id: "ada" }, { id: "bo" }],
    included: [
      { file: "people.yaml", keys: ["version", "archetypes", "agents"] },
      { file: "story/wave.yaml", keys: ["version", "interrupts", "agents"] },
    ],
  });
});

test("sections are joined name by name, however each file spells and saves them", () => {
  const world = { include: ["a.json", "b.yml"], behaviours: { a: {} }, interrupts: { kinds: { A: {} } }, public: "a" };
  const files = {
    "a.json": { behaviors: { constructor: {} }, interrupts: { kinds: { B: {} } }, public: ["b"], jobs: [] },
    "b.yml": Buffer.from("\uFEFFbehaviours: { __proto__: {} }\r\npublic: {}\r\n", "utf16le"),
  };
  const whole = joined(world, files);
  expect(Object.keys(whole.behaviours)).toEqual(["a", "constructor", "__proto__"]);
  expect([Object.keys(whole.interrupts.kinds), whole.public]).toEqual([
    ["A", "B"],
    ["a", "b"],
  ]);
  expect(world.behaviours).toEqual({ a: {} });
});

test.each([
  ["archetypes: { idler: {} }\nagents:\n  - { id: bo, archetype: idlr }", /^people.yaml:3: agents\[0\].archetype: /],
  ["archetypes: { idler: {} }\nagnts: []\njbs: { a: {} }", /^people.yaml:3: jbs: .*"jobs"/],
  ["archetypes: { idler: {} }\ninterrupts:\n  kinds: { Wave: {} }", /^story\/wave.yaml:3: .*also given in people.yaml/],
  ["agents:\n  - [", /^people.yaml:2: not valid YAML/],
  ["\ninclude: [peple.yaml]", /^people.yaml:2: include\[0\]: .*did you mean "people.yaml"/],
  ["include: [jobs.ts]", /^people.yaml:1: include\[0\]: give the name of a YAML or JSON file/],
  ["\n\nmap: { tiled: inn.tmx }", /^people.yaml:3: map.tiled: /],
  ["- { id: bo }", /^people.yaml:1: an included file is an object/],
])("an error names its file and line: %j", (people, message) => {
  expect(refusalOf({ "people.yaml": people }).message).toMatch(message);
});

test("a bundled world's error names its file and line", () => {
  const files = { ...FILES, "people.yaml": "archetypes:\n  idler: { job: nap }" };
  expect(() => sentWithFiles(WORLD, files, {}).json).toThrow(/^people.yaml:2: archetypes.idler.job: /);
});

test("a world whose files were not given is refused, and not run in part", () => {
  expect(() => createScene("include: [people.yaml]")).toThrow(/include: these files were not given/);
});

test("too many files are refused", () => {
  const files = Object.fromEntries(Array.from({ length: 257 }, (_, index) => [`${index}.json`, {}]));
  expect(refusalOf(files, { include: Object.keys(files) }).message).toMatch(/may include 256 files/);
});
