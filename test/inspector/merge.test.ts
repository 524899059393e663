import fc from "fast-check";
import { expect, test } from "vitest";
import { differences, editsBetween } from "../../inspector/diff/differences.ts";
import { mergeText } from "../../inspector/diff/merge-text.ts";
import { editText } from "../../inspector/text/edit-text.ts";
import { editData } from "../../inspector/text/edits.ts";
import { applySplices, splicesBetween } from "../../inspector/text/lines.ts";
import { readDocument } from "../../src/document/read.ts";

const base = `map:
  rows:
    - "...."
    - "...."
    - "...."
trees:
  main:
    - { goTo: well, for: 1 } # thirsty
    - { wait: 2 }
entities:
  - { id: well, at: [1, 1] }
  - { id: oak, at: [2, 2] }
  - { id: gate, at: [3, 3] }
`;
const edited = (...pairs) => pairs.reduce((text, [from, to]) => text.replace(from, to), base);

test.each([
  ["two keys on one line", ["goTo: well", "goTo: oak"], ["for: 1", "for: 5"]],
  ["neighbouring lines", ["[1, 1]", "[1, 9]"], ["[2, 2]", "[2, 9]"]],
  ["a removal and a change further on", ["  - { id: well, at: [1, 1] }\n", ""], ["[3, 3]", "[3, 9]"]],
  ["an insertion and a change beside it", ["    - { goTo", "    - { idle: 1 }\n    - { goTo"], ["for: 1", "for: 5"]],
  [
    "two rows of a map that were alike",
    ['rows:\n    - "...."', 'rows:\n    - "#..."'],
    ['"...."\ntrees', '"...#"\ntrees'],
  ],
  ["a comment and a value", ["trees:", "# Shared\ntrees:"], ["wait: 2", "wait:   3"]],
])("%s are merged, whichever came first", (_, one, other) => {
  const both = { text: edited(one, other), conflicts: [] };
  expect(mergeText(base, edited(one), edited(other))).toEqual(both);
  expect(mergeText(base, edited(other), edited(one))).toEqual(both);
});

test("two additions at the end of one list are both kept", () => {
  const [mine, theirs] = ["  - { id: a }\n", "  - { id: b } # new\n"];
  expect(mergeText(base, base + mine, base + theirs).text).toBe(base + mine + theirs);
});

test("a reworded comment survives a change to the value on its line", () => {
  const { text } = mergeText(base, edited(["for: 1", "for: 5"]), edited(["thirsty", "parched"]));
  expect(text).toBe(edited(["for: 1", "for: 5"], ["thirsty", "parched"]));
});

test.each([
  [["[2, 2]", "[2, 8]"], ["[2, 2]", "[2, 9]"], "entities.oak.at"],
  [["  - { id: oak, at: [2, 2] }\n", ""], ["[2, 2]", "[2, 9]"], "entities.oak"],
  [["wait: 2", "wait: 4"], ["wait: 2", "wait: 3"], "trees.main[1].wait"],
])("%j and %j conflict at %s, and nowhere else", (one, other, path) => {
  const apart = ["[3, 3]", "[7, 7]"];
  const [mine, theirs] = [edited(one, apart), edited(other)];
  expect(mergeText(base, mine, theirs).conflicts).toMatchObject([{ path }]);
  expect(readDocument(mergeText(base, mine, theirs, () => "theirs").text)).toEqual(readDocument(edited(other, apart)));
});

test("whatever two people do to different entities, the merge has the work of both", () => {
  const ids = ["a", "b", "c", "d", "e", "f"];
  const start = `entities:\n${ids.map((id) => `  - { id: ${id}, at: [0, 0] } # ${id}\n`).join("")}`;
  function act(text, [id, action]) {
    const index = readDocument(text).entities.findIndex((entity) => entity.id === id);
    const at = ["entities", index];
    const edits = {
      remove: { type: "remove", at },
      drag: { type: "set", at: [...at, "at"], value: [1, 1] },
      add: { type: "insert", at, value: { id: `${id}2` } },
    };
    return editText(text, edits[action]);
  }
  const work = fc.array(fc.tuple(fc.constantFrom("remove", "drag", "add"), fc.boolean()), {
    minLength: 5,
    maxLength: 5,
  });
  const lines = (text) => text.split("\n").sort();
  const property = fc.property(work, (choices) => {
    const all = choices.map(([action, isMine], index) => [ids[index], action, isMine]);
    const [mine, theirs] = [true, false].map((side) => all.filter((each) => each[2] === side).reduce(act, start));
    const { text, conflicts } = mergeText(start, mine, theirs);
    expect([lines(text), conflicts]).toEqual([lines(all.reduce(act, start)), []]);
  });
  fc.assert(property, { seed: 6, numRuns: 25 });
});

test("the edits between two lists, and the splices between two texts, turn the first into the second", () => {
  const list = fc.array(
    fc.record({ id: fc.constantFrom(..."abcd"), n: fc.nat(2) }, { requiredKeys: ["n"], noNullPrototype: true }),
  );
  const property = fc.property(list, list, (before, after) => {
    expect(editsBetween(before, after).reduce(editData, before)).toEqual(after);
    const [from, to] = [before, after].map((items) => JSON.stringify(items, null, 1));
    expect(applySplices(from, splicesBetween(from, to))).toBe(to);
  });
  fc.assert(property, { seed: 6 });
});

test("a review names the innermost changes, and one insertion is one change", () => {
  const before = { kind: { weight: 0.6 }, at: [1, 2], steps: [{ wait: 1 }, { wait: 2 }] };
  const after = { kind: { weight: 0.9 }, at: [1, 3], steps: [{ idle: 1 }, { wait: 1 }, { wait: 2 }] };
  expect(differences(before, after)).toEqual([
    { keys: ["kind", "weight"], before: 0.6, after: 0.9 },
    { keys: ["at"], before: [1, 2], after: [1, 3] },
    { keys: ["steps", 0], after: { idle: 1 } },
  ]);
});

test("a review matches items by id, and tells of a new order once", () => {
  const [a, b, c] = [..."abc"].map((id) => ({ id, n: 1 }));
  expect(differences([a, b, c], [{ ...c, n: 2 }, b])).toEqual([
    { keys: [] },
    { keys: ["a"], before: a },
    { keys: ["c", "n"], before: 1, after: 2 },
  ]);
});
