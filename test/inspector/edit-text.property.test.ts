import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeData } from "../../inspector/diff/merge-data.ts";
import { mergeText } from "../../inspector/diff/merge-text.ts";
import { commentsIn } from "../../inspector/text/comments.ts";
import { startsWith, valueAt } from "../../inspector/text/data.ts";
import { editText } from "../../inspector/text/edit-text.ts";
import { editData } from "../../inspector/text/edits.ts";
import { readDocument } from "../../src/document/read.ts";

const awkward = `# one
seed: 7   # two
empty:
jobs:
    baker:   # three
        duties:
        - name: bake
          # four
          steps:
          - - { wait: 1 }
            - goTo: oven   # five
              for: 2
          - [a, b,]
          -
            play: knead
        # six
        - { name: 'rest', steps: [
            { idle: 1 },   # seven
            { idle: 2 }
          ] }

rows: |
  #..
  #.#
pairs: [a: 1, { b: }]
last: [[1, 2], []]`;

function placesIn(value, keys = []) {
  if (typeof value !== "object" || value === null) return [keys];
  const inner = Object.entries(value).map(([key, item]) => [Array.isArray(value) ? Number(key) : key, item]);
  return [keys, ...inner.flatMap(([key, item]) => placesIn(item, [...keys, key]))];
}

const values = [3, "x > 1", "a: b", null, [], { wait: 1 }, [{ play: "p".repeat(60) }, { do: ["q".repeat(90)] }]];

function editOf(data, [type, first, second, value]) {
  const pick = (places, n) => places[n % places.length];
  const places = placesIn(data).slice(1);
  const gaps = places.flatMap((keys) => {
    const list = valueAt(data, keys);
    return Array.isArray(list) ? [...list, 0].map((_, index) => [...keys, index]) : [];
  });
  const at = pick(places, first);
  if (!at || gaps.length === 0) return { type: "set", at: ["list"], value: [value] };
  const to = pick(gaps, second);
  if (type === "insert") return { type, at: to, value };
  if (type === "remove") return { type, at };
  if (type === "rename" && typeof at.at(-1) === "string") return { type, at, name: `${at.at(-1)} ${second}` };
  if (type === "move" && typeof at.at(-1) === "number" && !startsWith(to, at)) return { type, at, to };
  return { type: "set", at: type === "add" && typeof at.at(-1) === "string" ? at.with(-1, "new") : at, value };
}

const choice = fc.tuple(
  fc.constantFrom("set", "add", "insert", "remove", "rename", "move", "move"),
  fc.nat(999),
  fc.nat(999),
  fc.constantFrom(...values),
);
const wordsOf = (text) =>
  commentsIn(text)
    .map((comment) => comment.text)
    .sort();

test.each([
  ["YAML", awkward],
  ["JSON", JSON.stringify(readDocument(awkward), null, 2)],
])("any run of edits to %s gives the data that was meant, and only a removal loses a comment", (format, start) => {
  const property = fc.property(fc.array(choice, { minLength: 1, maxLength: 4 }), (choices) => {
    let text = start;
    for (const chosen of choices) {
      const data = readDocument(text);
      const edit = editOf(data, chosen);
      const edited = editText(text, edit);
      expect(readDocument(edited)).toEqual(editData(data, edit));
      if (format === "YAML" && edit.type !== "remove") expect(wordsOf(edited)).toEqual(wordsOf(text));
      text = edited;
    }
  });
  fc.assert(property, { seed: 6, numRuns: 100 });
});

test("the merge of any two runs of edits says what the merge of their data does, anchors or not", () => {
  const start = `${awkward}\nday: &day { from: 1, to: [2] } # eight\nnight: *day\nlate: { <<: *day, to: 3 }\n`;
  const edited = (choices) =>
    choices.reduce((text, chosen) => editText(text, editOf(readDocument(text), chosen)), start);
  const run = fc.array(choice, { minLength: 1, maxLength: 3 });
  const property = fc.property(run, run, fc.constantFrom("mine", "theirs"), (first, second, side) => {
    const texts = [start, edited(first), edited(second)];
    const meant = mergeData(...texts.map((text) => readDocument(text)), () => side);
    expect(readDocument(mergeText(...texts, () => side).text)).toEqual(meant.value);
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 6), numRuns: Number(process.env.RUNS ?? 25) });
});
