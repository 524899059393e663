import fc from "fast-check";
import { expect, test } from "vitest";
import { Draft } from "../../inspector/editor/draft.ts";
import { childrenOf, rowAround, topRows } from "../../inspector/editor/outline.ts";
import {
  addRow,
  duplicateRow,
  endOf,
  moveRow,
  nudgeRow,
  pointBeside,
  removeRow,
} from "../../inspector/editor/row-edits.ts";
import { detailOf, labelOf } from "../../inspector/editor/row-labels.ts";
import { isA } from "../../inspector/editor/schema.ts";
import { wrapRow } from "../../inspector/editor/wrap.ts";
import { idsIn } from "../../inspector/world-facts.ts";
import { NODE_KINDS } from "../../schemas/node-kinds.ts";
import { World } from "../../schemas/world.ts";
import { validate } from "../../src/document/validate.ts";

const town = `
jobs:
  baker:
    duties:
      - name: bake
        steps:
          - { goTo: oven, for: 5 }
          - select: [{ when: tired, wait: 1 }, { forever: { repeat: 2, do: { play: knead } } }]
            finally: [{ emit: done }]
      - { on: Serve, steps: { play: serve } }
    offShift: [{ idle: 9 }]
behaviors:
  flee: { priority: 1 }
trees:
  greet: { params: { who: null }, root: [{ look: who }] }
entities: [{ id: oven, at: [1, 1] }]
`;
const steps = "jobs.baker.duties[0].steps";

function draftOf(text = town) {
  const draft = new Draft();
  draft.receive({ text, etag: null });
  return Object.assign(draft, { row: (path) => rowAround(draft.world, path) });
}
const lines = (row, indent = "") => [
  `${indent}${labelOf(row)} ${detailOf(row)}`.trimEnd(),
  ...childrenOf(row).flatMap((child) => lines(child, `${indent}  `)),
];
const allRows = (rows) => rows.flatMap((row) => [row, ...allRows(childrenOf(row))]);

test("a job is outlined as its duties, their steps, and its hooks", () => {
  expect(lines(draftOf().row("jobs"))).toEqual([
    "Jobs 1",
    "  baker",
    "    bake",
    "      goTo oven · for 5",
    "      select",
    "        wait 1 · when tired",
    "        forever",
    "          repeat 2",
    "            play knead",
    "        finally 1",
    "          emit done",
    "    Serve",
    "      play serve",
    "    offShift 1",
    "      idle 9",
  ]);
});

test("the other spelling of behaviours, and a tree with parameters, are outlined as they are written", () => {
  expect(lines(draftOf().row("behaviors"))).toEqual(["Behaviors 1", "  flee priority 1"]);
  expect(draftOf().row("trees.greet.root[0].look").id).toBe("trees.greet.root[0]");
});

test.each([
  ["behaviours.flee.priority", "behaviors.flee"],
  [`${steps}[1].select[1].forever[0].do[0].play`, `${steps}[1].select[1].forever.do`],
  ['jobs["baker"].duties[1].steps[0]', "jobs.baker.duties[1].steps"],
  ['jobs["\\q"]', "jobs"],
])("the server's path %s leads to the row %s", (path, id) => {
  expect(draftOf().row(path).id).toBe(id);
});

test("a place that is in no section is among the settings", () => {
  expect(labelOf(draftOf().row("clock.tick"))).toBe("Settings");
});

test("something can be added to every section of an empty world, and is then selected", () => {
  const draft = draftOf("version: 1\n");
  const added = topRows(draft.world)
    .slice(1)
    .map(({ id }) => {
      draft.change(addRow(new Set(), endOf(draft.row(id).childList)));
      return draft.row(draft.selected.value).id;
    });
  expect(added.join(" ")).toBe(
    "interrupts.kinds.kind jobs.job schedules.schedule needs.need reactions[0] lines.line behaviours.behaviour rules[0] trees.tree mappings.mapping " +
      "actionTypes.action-type archetypes.archetype maps.map entities[0] agents[0] facts.fact webhooks[0]",
  );
});

test("a duplicate gets a name or an id of its own", () => {
  const draft = draftOf();
  for (const path of ["jobs.baker", "entities[0]"])
    draft.change(duplicateRow(new Set(idsIn(draft.world, true)), draft.row(path)));
  expect(Object.keys(draft.world.jobs)).toEqual(["baker", "baker2"]);
  expect(draft.world.entities.map(({ id }) => id)).toEqual(["oven", "oven2"]);
});

test("a duplicate's name keeps its spaces", () => {
  const draft = draftOf("jobs: { night watch: {} }\n");
  draft.change(duplicateRow(new Set(idsIn(draft.world, true)), draft.row('jobs["night watch"]')));
  expect(Object.keys(draft.world.jobs)).toEqual(["night watch", "night watch2"]);
});

test("a node moves down, into the one above, and out again", () => {
  const draft = draftOf();
  draft.selected.value = `${steps}[0]`;
  const places = ["down", "in", "up", "out", "up"].map((direction) => {
    draft.change(nudgeRow(draft.row(draft.selected.value), direction));
    return draft.selected.value.replace(steps, "");
  });
  expect(places).toEqual(["[1]", "[0].select[2]", "[0].select[1]", "[1]", "[0]"]);
  expect(draft.world).toEqual(draftOf().world);
});

test("a node cannot go into itself or among duties", () => {
  const { row } = draftOf();
  expect(moveRow(row(`${steps}[1]`), endOf(row(`${steps}[1].select[1]`).childList))).toBeUndefined();
  expect(moveRow(row(`${steps}[0]`), endOf(row("jobs.baker").childList))).toBeUndefined();
});

test("wherever a node is dropped, it arrives there, is selected, and no other is lost", () => {
  const nodes = (draft) => allRows(topRows(draft.world)).filter((row) => row.position && isA("Node", row.schema));
  const words = (row) => `${labelOf(row)} ${detailOf(row)}`;
  const drops = fc.array(fc.tuple(fc.nat(99), fc.nat(99), fc.nat(2)), { minLength: 1, maxLength: 3 });
  const property = fc.property(drops, (choices) => {
    const draft = draftOf();
    for (const [from, to, zone] of choices) {
      const before = nodes(draft);
      const [row, target] = [before[from % before.length], before[to % before.length]];
      const change = moveRow(row, zone === 2 ? target.childList && endOf(target.childList) : pointBeside(target, zone));
      if (!change) continue;
      draft.change(change);
      expect(words(draft.row(draft.selected.value))).toBe(words(row));
      expect(nodes(draft).map(words).sort()).toEqual(before.map(words).sort());
      validate(World, draft.world);
    }
  });
  fc.assert(property, { seed: 6, numRuns: 120 });
});

test("removing a decorator's only child leaves the decorator", () => {
  const draft = draftOf();
  draft.change(removeRow(draft.row(`${steps}[1].select[1].forever`)));
  expect(draft.row(`${steps}[1].select[1]`).value).toEqual({ forever: [] });
});

test("a node is wrapped where it stands", () => {
  const draft = draftOf();
  draft.change(wrapRow(draft.world, draft.row(`${steps}[0]`), NODE_KINDS.retry.blank));
  expect(draft.text.value).toContain("- retry: 2\n            do:\n              - { goTo: oven, for: 5 }\n");
});

test.each([
  ["select", { when: "tired", cooldown: 3, wait: 1 }, { when: "tired", cooldown: 3, succeed: [{ wait: 1 }] }],
  ["select", { socket: "extra" }, { when: 'plugged("extra")', succeed: [{ socket: "extra" }] }],
  ["scored", { score: 2, wait: 1 }, { score: 2, succeed: [{ wait: 1 }] }],
  ["random", { weight: 2, wait: 1 }, { weight: 2, succeed: [{ wait: 1 }] }],
  ["sequence", { when: "tired", wait: 1 }, { succeed: [{ when: "tired", wait: 1 }] }],
])("a wrapper takes over what a %s reads on %j", (kind, child, wrapped) => {
  const draft = draftOf(JSON.stringify({ trees: { main: { [kind]: [child] } } }));
  draft.change(wrapRow(draft.world, draft.row(`trees.main.${kind}[0]`), NODE_KINDS.succeed.blank));
  expect(draft.world.trees.main[kind]).toEqual([wrapped]);
});

test("a branch whose guard is in the tree that it uses is not wrapped", () => {
  const draft = draftOf("trees: { main: { select: [{ use: nap }] }, nap: { when: tired, wait: 1 } }\n");
  expect(() => wrapRow(draft.world, draft.row("trees.main.select[0]"), NODE_KINDS.retry.blank)).toThrow("tree nap");
});

test("a copy of a crowd makes no id that is taken", () => {
  const draft = draftOf("agents: [{ id: folk, count: 25 }, { id: folk263 }]\n");
  draft.change(duplicateRow(new Set(idsIn(draft.world, true)), draft.row("agents[0]")));
  expect(draft.world.agents[1].id).toBe("folk27");
});

test.each(["trees.main.fallback[0]", "trees.main.fallback[0].sequence[0]"])(
  "%s is not hidden from its abort",
  (path) => {
    const draft = draftOf("trees: { main: { fallback: [{ abort: both, sequence: [{ check: alarm }] }] } }\n");
    expect(() => wrapRow(draft.world, draft.row(path), NODE_KINDS.succeed.blank)).toThrow("`abort`");
  },
);
