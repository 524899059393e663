import { expect, onTestFinished, test, vi } from "vitest";
import { Draft } from "../../inspector/editor/draft.ts";
import { commaList, DATA, EXPRESSION, NUMBER } from "../../inspector/text/notation.ts";
import { formatOf } from "../../src/document/text.ts";

function draftOf(text) {
  const draft = new Draft();
  draft.receive({ text, etag: "1" });
  return draft;
}
const seed = (value) => ({ edits: [{ type: "set", at: ["seed"], value }], select: ["seed"] });

test("undo and redo go through the edits, and a new edit ends what could be redone", () => {
  const draft = draftOf("seed: 1\n");
  draft.change(seed(2));
  draft.change(seed(3));
  draft.undo();
  draft.undo();
  expect([draft.text.value, draft.selected.value, draft.isChanged.value]).toEqual(["seed: 1\n", "", false]);
  draft.redo();
  expect(draft.world).toEqual({ seed: 2 });
  draft.change(seed(4));
  expect(draft.redoSteps.isEmpty.value).toBe(true);
});

test("a run of typing is read once it ends, and is undone as one", () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const draft = draftOf("seed: 1\n");
  draft.type("seed: 12\n");
  draft.type("seed: 123\n");
  expect([draft.world, draft.isChanged.value]).toEqual([{ seed: 1 }, true]);
  vi.runAllTimers();
  expect(draft.world).toEqual({ seed: 123 });
  draft.type("seed: 1234\n");
  draft.undo();
  expect(draft.world).toEqual({ seed: 123 });
  draft.undo();
  expect(draft.world).toEqual({ seed: 1 });
});

test("unreadable text is kept, names its line, and takes no edit from a form", () => {
  const draft = draftOf("seed: 1\n");
  expect(draft.world).toEqual({ seed: 1 });
  draft.type("seed: 1\nseed: 2\n");
  draft.settle();
  expect(draft.parsed.value).toMatchObject({ world: { seed: 1 }, unreadable: { line: 2 } });
  expect(() => draft.change(seed(3))).toThrow("duplicate key");
  expect(draft.text.value).toBe("seed: 1\nseed: 2\n");
});

test("edits that are discarded can be had back", () => {
  const draft = draftOf("seed: 1\n");
  draft.change(seed(2));
  draft.receive({ text: "seed: 9\npublic: []\n", etag: "2" });
  draft.discard();
  expect(draft.text.value).toBe("seed: 9\npublic: []\n");
  draft.undo();
  expect(draft.world).toEqual({ seed: 2, public: [] });
});

test("undo leaves a value that someone else has changed since, and says which", () => {
  const draft = draftOf("seed: 1\n");
  draft.change(seed(2));
  draft.receive({ text: "seed: 2\n", etag: "2" });
  draft.receive({ text: "seed: 3\n", etag: "3" });
  expect(draft.undo()).toMatchObject([{ path: "seed" }]);
  expect(draft.world).toEqual({ seed: 3 });
});

test("an update that comes while the text is unreadable is merged once the text is mended", () => {
  const draft = draftOf("seed: 1\nshared: {}\n");
  draft.replace("seed: [\nshared: {}\n");
  draft.receive({ text: "seed: 1\nshared: { rain: true }\n", etag: "2" });
  expect(draft.isBehind.value).toBe(true);
  draft.replace("seed: 2\nshared: {}\n");
  expect([draft.text.value, draft.isBehind.value]).toEqual(["seed: 2\nshared: { rain: true }\n", false]);
});

test("a world that this draft sent is no conflict with its later edits", () => {
  const draft = draftOf("seed: 1\n");
  draft.change(seed(2));
  draft.sent.value = draft.text.value;
  draft.change(seed(3));
  expect(draft.receive({ text: "seed: 2\n", etag: "2" })).toBe(false);
  expect([draft.world, draft.conflicts.value]).toEqual([{ seed: 3 }, []]);
});

test("JSON on one line is shown as YAML, and a file from Windows with plain lines, neither as an edit", () => {
  const drafts = ['{"seed":1,"shared":{"rain":false}}', "\uFEFFseed: 1\r\nshared:\r\n  rain: false\r\n"].map(draftOf);
  for (const { text, isChanged } of drafts) {
    expect([text.value, isChanged.value]).toEqual(["seed: 1\nshared:\n  rain: false\n", false]);
  }
});

test.each([
  [200, "yaml"],
  [300, "json"],
  [400, "json"],
])("a map of side %i that came on one line is shown as %s, and its tiles stay on one line", (side, format) => {
  const world = { map: { tiled: { layers: [{ data: new Array(side * side).fill(1) }] } } };
  const { text, parsed } = draftOf(JSON.stringify(world));
  expect(parsed.value).toEqual({ world });
  expect(formatOf(text.value)).toBe(format);
  expect(text.value.split("\n").filter((line) => line.includes("1"))).toHaveLength(1);
});

test.each([
  [DATA, "3", 3],
  [DATA, '"3"', "3"],
  [DATA, "room #2", "room #2"],
  [DATA, "note: hi", "note: hi"],
  [DATA, "{ ann: [1, b] }", { ann: [1, "b"] }],
  [EXPRESSION, "'angry'", "'angry'"],
  [EXPRESSION, '"angry"', '"angry"'],
  [EXPRESSION, "[1, 2]", [1, 2]],
  [EXPRESSION, "10, 6", [10, 6]],
  [EXPRESSION, "min(a, 2), 6", ["min(a, 2)", 6]],
  [EXPRESSION, "'one, two'", "'one, two'"],
  [DATA, "10, 6", [10, 6]],
  [DATA, '"10, 6"', "10, 6"],
  [EXPRESSION, "!raining", "!raining"],
  [commaList(true), "Wave", "Wave"],
  [commaList(true), "2, 3.5", [2, 3.5]],
  [commaList(true), "[2, 3.5]", [2, 3.5]],
  [commaList(false), "hunger", ["hunger"]],
  [commaList(false), "[hunger, sleep]", ["hunger", "sleep"]],
  [
    commaList(false),
    "[0, 0], [1, 1]",
    [
      [0, 0],
      [1, 1],
    ],
  ],
  [
    commaList(false),
    "[[0, 0], [1, 1]]",
    [
      [0, 0],
      [1, 1],
    ],
  ],
])("%#: what is typed in a box is read as meant, and is shown so that it reads the same", (notation, typed, value) => {
  expect(notation.read(typed)).toEqual(value);
  expect(notation.read(notation.print(value))).toEqual(value);
});

test("a box says what it cannot read", () => {
  expect(() => NUMBER.read("0,5")).toThrow("such as 0.5");
  expect(() => DATA.read("{ a: 1")).toThrow("Close every bracket");
});
