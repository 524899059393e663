import { expect, test } from "vitest";
import { loadWorld } from "../../src/world/load.ts";
import { act, refusalOf, running, worldRunning } from "./scene-of.ts";

const parts = { tags: ["stool"], seat: {}, gathering: {}, slots: [{ do: act("drink", 9) }] };
const entities = [
  { id: "stool", at: [5, 0], ...parts },
  { id: "stool2", at: [1, 0], ...parts },
];
const nodes = { sit: { for: 9 }, join: { for: 9 }, useSlot: {} };
const used = (tree, world = {}) =>
  running(tree, { entities, ...world })
    .advance(1)
    .scene.entities()
    .filter(({ usedBy }) => usedBy.length > 0)
    .map(({ id }) => id);

test.each(Object.entries(nodes))("%s takes the id of a name that is both, unless it says `tag`", (kind, rest) => {
  expect(used({ [kind]: "stool", ...rest })).toEqual(["stool"]);
  expect(used({ [kind]: { id: "stool" }, ...rest })).toEqual(["stool"]);
  expect(used({ [kind]: { tag: "stool" }, ...rest })).toEqual(["stool2"]);
});

test("the choice can be passed to a tree, whole or as a name", () => {
  const trees = {
    whole: { params: { what: null }, root: { useSlot: "what" } },
    named: { params: { what: null }, root: { useSlot: { tag: "what" } } },
  };
  expect(used({ use: "whole", with: { what: { tag: "stool" } } }, { trees })).toEqual(["stool2"]);
  expect(used({ use: "named", with: { what: "stool" } }, { trees })).toEqual(["stool2"]);
});

test.each([{}, { tags: "stool" }, { id: "stool", tag: "stool" }, { tag: 3 }])("%j is refused", (sit) => {
  expect(refusalOf(() => loadWorld(worldRunning({ sit }, { entities }))).message).toContain("{ tag: NAME }");
});
