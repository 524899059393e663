import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonSplitter, readSplitJson } from "../../src/document/split-json.ts";

function readInChunks(text, size) {
  const splitter = new JsonSplitter();
  for (let i = 0; i < text.length; i += size) splitter.add(text.slice(i, i + size));
  const { fields, lists } = readSplitJson(splitter.end());
  return { ...fields, ...Object.fromEntries(Object.entries(lists).map(([key, items]) => [key, [...items]])) };
}

const awkward = fc.string({ unit: fc.constantFrom(...'[]{},"\\/*\n’') });
const value = fc.oneof(awkward, fc.jsonValue({ maxDepth: 2 }), fc.array(fc.dictionary(awkward, fc.array(awkward))));

test("JSON reads the same wherever its chunks end", () => {
  const property = fc.property(fc.dictionary(awkward, value), fc.integer({ min: 1, max: 9 }), (object, size) => {
    const text = JSON.stringify(object, null, size % 2);
    expect(readInChunks(text, size)).toEqual(JSON.parse(text));
  });
  fc.assert(property, { seed: 1 });
});

test("marks in comments are passed over", () => {
  const text = '{ /*/ [" **/ "a": [1, // ], "\n 2, /**//* \\*/ ], "b": 3 }';
  expect(readInChunks(text, 1)).toEqual({ a: [1, 2], b: 3 });
});

test("an error in a long list says which item its position is counted from", () => {
  const item = JSON.stringify("x".repeat(70_000));
  expect(() => readInChunks(`{"a": [${item}, ${item}, oops]}`, 999)).toThrow(/counting from a\[2\], line 1/);
});
