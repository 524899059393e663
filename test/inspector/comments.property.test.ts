import fc from "fast-check";
import { expect, test } from "vitest";
import { childrenOf, topRows } from "../../inspector/editor/outline.ts";
import { addRow, duplicateRow, endOf, moveRow, pointBeside, removeRow } from "../../inspector/editor/row-edits.ts";
import { isA } from "../../inspector/editor/schema.ts";
import { wrapRow } from "../../inspector/editor/wrap.ts";
import { editText } from "../../inspector/text/edit-text.ts";
import { editData } from "../../inspector/text/edits.ts";
import { NODE_KINDS } from "../../schemas/node-kinds.ts";
import { readDocument } from "../../src/document/read.ts";

// Each comment names its node, and a node's name is its first key. So the lines alone show where a comment has gone.
const yaml = `# A heading
jobs:
  baker:
    duties:
      - steps:
          # about n1
          - name: n1 # about n1
            select:
              # about n2
              # about n2
              - { name: n2, when: tired, wait: 1 }
              - name: n3 # about n3
                when: hungry
                sequence:
                - { name: n4, goTo: &oven [1, 2] } # about n4
                # about n5
                - name: n5
                  forever: { name: bare, idle: 1 }
          - { name: bare, all: [{ name: bare, goTo: *oven }, { name: bare, race: [] }] }
      - steps: [
          # about n6
          { name: n6, play: wave },
          { name: n7, goTo: *oven } # about n7
        ]
`;
const json = `// A heading
{ "jobs": { "baker": { "duties": [{ "steps": [
  // about n1
  { "name": "n1", "select": [
    { "name": "n2", "when": "tired", "wait": 1 }, // about n2
    // about n3
    { "name": "n3", "sequence": [{ "name": "bare", "idle": 1 }] }
  ] },
  { "name": "n4", "all": [] } // about n4
] }] } } }
`;

const allRows = (rows) => rows.flatMap((row) => [row, ...allRows(childrenOf(row))]);
const nodesOf = (world) => allRows(topRows(world)).filter((row) => row.position && isA("Node", row.schema));

function changeOf(world, [action, first, second, zone]) {
  const nodes = nodesOf(world);
  const [row, target] = [nodes[first % nodes.length], nodes[second % nodes.length]];
  if (!row) return undefined;
  const gap = (zone === 2 && target.childList && endOf(target.childList)) || pointBeside(target, zone % 2);
  if (action === "wrap") return wrapRow(world, row, { name: "bare", ...NODE_KINDS[zone ? "retry" : "select"].blank });
  if (action === "add") return addRow(new Set(), gap, { name: "bare", wait: 1 });
  if (action === "duplicate") return duplicateRow(new Set(), row);
  return action === "remove" ? removeRow(row) : moveRow(row, gap);
}

/** For each comment, the name in it and the name of the node that it stands above or beside. */
function commentsBeside(text) {
  return Array.from(text.matchAll(/(?:#|\/\/) about (\w+)/g), ({ 1: about, index }) => {
    const line = text.slice(text.lastIndexOf("\n", index) + 1).replace(/(?:#|\/\/) about \w+/g, "");
    return [about, /^[\s\-{]*"?name"?: "?(\w+)/.exec(line)?.[1]];
  });
}

const step = fc.tuple(fc.constantFrom("wrap", "add", "duplicate", "remove", "move"), fc.nat(99), fc.nat(99), fc.nat(2));

test.each([
  ["YAML", yaml],
  ["JSON", json],
])("in %s a comment stays with its node: it is moved, wrapped, copied and removed with it", (_, start) => {
  const written = commentsBeside(start).map(([about]) => about);
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 4 }), (steps) => {
    let text = start;
    for (const each of steps) {
      const before = readDocument(text);
      const { edits = [] } = changeOf(before, each) ?? {};
      text = editText(text, ...edits);
      const world = readDocument(text);
      expect(world).toEqual(edits.reduce(editData, before));
      const expected = nodesOf(world).flatMap(({ value }) => written.filter((about) => about === value.name));
      expect(commentsBeside(text).sort(), text).toEqual(expected.sort().map((name) => [name, name]));
      expect(text).toMatch(/^\S+ A heading\n/);
    }
  });
  fc.assert(property, { seed: Number(process.env.SEED ?? 6), numRuns: Number(process.env.RUNS ?? 60) });
});
