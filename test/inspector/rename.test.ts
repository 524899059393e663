import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { completionsAfter } from "../../inspector/editor/code/completion.ts";
import { NAMESPACES, namesOf } from "../../inspector/editor/references.ts";
import { renameKey } from "../../inspector/editor/rename.ts";
import { editText } from "../../inspector/text/edit-text.ts";
import { editData } from "../../inspector/text/edits.ts";
import { readDocument } from "../../src/document/read.ts";
import { createScene } from "../../src/index.ts";

const rename = (text, keys, name) => editText(text, ...renameKey(readDocument(text), keys, name).edits);

// In each world, OLD marks the name and its uses, and "old" is something else that is spelt the same.
test.each([
  [
    ["needs", "old"],
    `needs: { OLD: { electWhen: "needs.OLD > needs.older && old" } } # old
archetypes: { old: { needs: [OLD], blackboard: { old: old } } }
agents: [{ needs: { OLD: 1 } }]
mappings: { eat: { changes: [{ key: needs.OLD }] } }
trees: { t: [{ set: { needs.OLD: "'needs.old'" } }, { play: old }, { spawn: { needs: { OLD: 0 } } }] }`,
  ],
  [
    ["interrupts", "kinds", "old"],
    `interrupts: { kinds: { OLD: {} } }
reactions: [{ on: [OLD, other], when: "interrupt.last == 'OLD' || interrupt.count.OLD", steps: { emit: old } }]
jobs: { j: { on: { old: [{ offer: OLD }] }, duties: { on: &k OLD, steps: { use: ask, with: { what: OLD, say: old } } } } }
trees: { ask: { params: { what: OLD, say: old }, root: [{ offer: what }, { play: say }, { each: [OLD], do: { offer: item } }] } }
entities: [{ id: old, servicePoint: { kind: *k } }]`,
  ],
  [
    ["blackboard", "old"],
    `blackboard: { OLD: 0, stats: { old: 1 } }
shared: { old: 0 }
public: [OLD]
lines: { hi: [{ text: ["old is {OLD}", { id: old, text: "{OLD + 1}" }] }] }
archetypes: { a: { blackboard: { OLD: 1 } } }
trees:
  t: [{ set: { OLD: OLD + shared.old + stats.old + old(1) } }, { check: "nearest('old', it.OLD) && get(a, 'OLD')" }, { reset: [OLD] }]
  u: { params: { old: OLD }, root: { wait: old } }`,
  ],
  [
    ["entities", 0, "id"],
    `entities: [{ id: OLD, at: [0, 0] }, { id: b, marks: [OLD], goalItem: OLD, faction: old }]
agents: [{ id: c, at: OLD }]
trees: { t: [{ goTo: OLD, when: "OLD.water > distance('OLD')", play: old }, { route: [b, OLD] }, { spawn: { at: OLD } }] }`,
  ],
  [
    ["agents", 0, "id"],
    `agents: [{ id: OLD, count: 2 }]
entities: [{ id: bar, servicePoint: { staff: [OLD1, OLD2, old3] } }]`,
  ],
  [
    ["lines", "old"],
    `lines: { OLD: old, other: old, third: [{ text: [old, { id: old, text: old }] }] }
trees: { t: [{ say: OLD, to: old }, { talk: old, lines: [OLD] }, { ask: OLD, choices: [{ id: old, text: old }] }] }`,
  ],
  [
    ["facts", "old"],
    `facts: { OLD: {} }
lines: { hi: [{ when: "knows('OLD', 'old')", text: "old {subjectOf('OLD')}" }] }
trees: { t: [{ fact: OLD, about: "'old'" }, { forget: OLD }] }`,
  ],
  [
    ["relations", "old"],
    `relations: { OLD: 0 }
public: [OLD, relations.OLD, shared.old]
lines: { hi: "old {relations[listener].OLD} {old}" }
trees: { t: { set: { "relations[all[0]].OLD": "relations[relations.old.OLD].OLD + old + it.old" } } }`,
  ],
  [
    ["blackboard", "old"],
    `blackboard: { OLD: 0 }
lines: { hi: "old {OLD} {{old}} {relations[listener].old}", ho: [{ text: { id: old, text: "{OLD + 1}" } }] }
trees: { t: { ask: hi, choices: [{ id: old, text: "old {OLD}" }] } }`,
  ],
  [["behaviors", "old"], "behaviors: { OLD: {} }\narchetypes: { a: { behaviors: OLD, job: old } }"],
])("renaming %j changes each use, and nothing else", (keys, world) => {
  expect(rename(world.replaceAll("OLD", "old"), keys, "fresh")).toBe(world.replaceAll("OLD", "fresh"));
});

/** The `renamed` after a need has had each of these names in turn. At each "apply" the scene takes the draft. */
function renamedAfter(steps) {
  let [text, name] = ["needs: { a: { level: 0.1 } }\narchetypes: { p: { needs: [a] } }\n", "a"];
  let running = readDocument(text);
  const scene = createScene(running);
  scene.apply({ type: "putAgent", agent: "ann", body: { archetype: "p", needs: { a: 0.9 } } });
  for (const step of [...steps.split(" "), "apply"]) {
    const draft = readDocument(text);
    if (step === "apply") running = draft;
    else [text, name] = [editText(text, ...renameKey(draft, ["needs", name], step, running).edits), step];
    scene.apply({ type: "updateWorld", body: running });
  }
  expect(scene.agent("ann").needs).toEqual({ [name]: 0.9 });
  return running.renamed?.needs;
}

test.each([
  ["b", { a: "b" }],
  ["b c", { a: "c" }],
  ["b a", undefined],
  ["b apply c", { a: "b", b: "c" }],
  ["b apply c b", { a: "b" }],
  ["b apply a", { b: "a" }],
  ["b apply c apply a", { b: "c", c: "a" }],
  ["b apply c a", { b: "a" }],
])("a need keeps its level through the names %s", (steps, renamed) => expect(renamedAfter(steps)).toEqual(renamed));

test("a name that is another thing's old name is refused", () => {
  const text = "blackboard: { gold: 0, tin: 0 }\nrenamed: { keys: { coins: gold } }";
  expect(() => rename(text, ["blackboard", "tin"], "coins")).toThrow("old name");
});

test("a name that is not one word is quoted in an expression", () => {
  const text = rename("needs: { rest: { electWhen: needs.rest > 0 } }", ["needs", "rest"], "bed rest");
  expect(readDocument(text)).toEqual({ needs: { "bed rest": { electWhen: "needs['bed rest'] > 0" } } });
});

test.each(["market-street", "deathmatch", "units", "homestead"])(
  "%s still loads with every name changed",
  (example) => {
    let world = readDocument(readFileSync(new URL(`../../examples/${example}/world.yaml`, import.meta.url)));
    const warnings = createScene(world).warnings.length;
    const names = Object.entries(NAMESPACES).flatMap(([namespace, { declaredAt }]) =>
      declaredAt ? namesOf(world, namespace).map((name) => [...declaredAt, name]) : [],
    );
    const ids = ["entities", "agents"].flatMap((section) =>
      (world[section] ?? []).map((_, index) => [section, index, "id"]),
    );
    for (const [index, keys] of [...names, ...ids].entries()) {
      world = renameKey(world, keys, `name${index}_`).edits.reduce(editData, world);
    }
    const scene = createScene(world).advance(20);
    expect(scene.warnings).toHaveLength(warnings);
    expect(scene.events().filter(({ type }) => type === "error")).toEqual([]);
  },
);

test.each([
  ["seed: 1\n", "archetypes", "seed"],
  ["jobs:\n  a:\n    weight: 1\n    ", "duties", "weight"],
  ["jobs:\n  a:\n    duties:\n      - steps:\n          - ", "goTo", "duties"],
  ["reactions: [{ steps: [{ goTo: well, ", "look", "goTo"],
  ["reactions: [{ steps: [{ look: ", "interruptTarget", "interrupt.target"],
  ["interrupts:\n  kinds:\n    A: { tier: ", "urgent", "tier"],
  ["archetypes:\n  a:\n    needs:\n      - ", "rest", "job"],
  ["archetypes:\n  a: { needs: [", "rest", "job"],
  ['{ "clock": { "', "dayLength", "seed"],
])("after %j, completion offers %s and not %s", (before, offered, other) => {
  const editor = { draft: { world: { needs: { rest: {} } } }, sceneIds: () => [] };
  const labels = completionsAfter(before, editor).map(({ label }) => label);
  expect(labels).toContain(offered);
  expect(labels).not.toContain(other);
});
