import { expect, test } from "vitest";
import { editText } from "../../inspector/text/edit-text.ts";
import { readDocument } from "../../src/document/read.ts";

const shop = `# The shop
interrupts:
  kinds:
    Wave: { weight: 0.6,   agentCooldown: 5 }    # too light
jobs:
  keeper:
    shift: { from: "09:00", to: "17:00" }
    duties:
      # First thing
      - name: restock   # slowly
        steps: [{ goTo: shelf, for: 5 }]
      - { name: sweep, steps: [] }
needs:
`;
const duties = ["jobs", "keeper", "duties"];

test("changing a weight changes those characters and no others", () => {
  const edited = editText(shop, { type: "set", at: ["interrupts", "kinds", "Wave", "weight"], value: 0.9 });
  expect(edited).toBe(shop.replace("0.6", "0.9"));
});

test("a new key joins its object in the style that the object has", () => {
  expect(editText(shop, { type: "set", at: ["interrupts", "kinds", "Wave", "tier"], value: "firm" })).toBe(
    shop.replace("agentCooldown: 5", "agentCooldown: 5, tier: firm"),
  );
  expect(editText(shop, { type: "set", at: [...duties, 0, "when"], value: "!raining" })).toBe(
    shop.replace("for: 5 }]\n", 'for: 5 }]\n        when: "!raining"\n'),
  );
});

test("a section that is empty or missing is made on the way", () => {
  expect(editText(shop, { type: "set", at: ["needs", "hunger"], value: {} })).toContain("needs:\n  hunger: {}\n");
  expect(editText(shop, { type: "insert", at: ["entities", 0], value: { id: "well" } })).toBe(
    `${shop}entities:\n  - { id: well }\n`,
  );
});

test("a job that is built from nothing is laid out as one would write it", () => {
  const edits = [
    { type: "set", at: ["jobs", "keeper"], value: { duties: [] } },
    { type: "insert", at: [...duties, 0], value: { steps: [] } },
    { type: "insert", at: [...duties, 0, "steps", 0], value: { goTo: [1, 2] } },
  ];
  expect(editText("version: 1\n", ...edits)).toBe(`version: 1
jobs:
  keeper:
    duties:
      - steps:
          - { goTo: [1, 2] }
`);
});

test("a moved item takes its comments and its layout along", () => {
  expect(editText(shop, { type: "move", at: [...duties, 0], to: [...duties, 2] })).toContain(`    duties:
      - { name: sweep, steps: [] }
      # First thing
      - name: restock   # slowly
        steps: [{ goTo: shelf, for: 5 }]
needs:`);
});

test("an item moved between brackets unfolds them, to keep its comment", () => {
  const text = "a:\n  - x # why\n  - y\nb: [z]\n";
  expect(editText(text, { type: "move", at: ["a", 0], to: ["b", 1] })).toBe("a:\n  - y\nb:\n  - z\n  - x # why\n");
});

test("a removed item takes only its own comments away", () => {
  const edited = editText(shop, { type: "remove", at: [...duties, 0] });
  expect(edited.match(/#.*/g)).toEqual(["# The shop", "# too light"]);
  expect(editText(shop, { type: "remove", at: ["interrupts"] })).toMatch(/^# The shop\njobs:/);
});

test("a single step becomes a list when a second is added", () => {
  const edited = editText("steps: { play: wave }\n", { type: "insert", at: ["steps", 1], value: { wait: 1 } });
  expect(edited).toBe("steps:\n  - { play: wave }\n  - { wait: 1 }\n");
});

test("an edit of an anchor reaches its aliases, and an edit through an alias changes that place alone", () => {
  const text = "a: &usual { for: 1 }\nb: *usual\n";
  expect(editText(text, { type: "set", at: ["a", "for"], value: 2 })).toBe("a: &usual { for: 2 }\nb: *usual\n");
  expect(editText(text, { type: "set", at: ["b", "for"], value: 2 })).toBe("a: &usual { for: 1 }\nb: { for: 2 }\n");
  expect(readDocument(editText(text, { type: "remove", at: ["a"] }))).toEqual({ b: { for: 1 } });
});

test("a removed anchor passes to its first alias, and nothing else changes", () => {
  const job = (name, shift) =>
    `  # About ${name}\n  ${name}:\n${shift && `    shift: ${shift}\n`}    weight:   1 # ${name}\n`;
  const day = '&day { from: "09:00" }';
  const text = `jobs:\n${job("a", day)}${job("b", "*day")}${job("c", "*day")}`;
  expect(editText(text, { type: "remove", at: ["jobs", "a", "shift"] })).toBe(
    `jobs:\n${job("a", "")}${job("b", day)}${job("c", "*day")}`,
  );
});

test("a JSON world stays JSON, with its comments", () => {
  const text = '{\n  // luck\n  "seed": 1,\n  "jobs": { "a": {} }\n}';
  expect(editText(text, { type: "set", at: ["seed"], value: 2 })).toBe(text.replace("1", "2"));
  expect(editText(text, { type: "rename", at: ["jobs", "a"], name: "b" })).toBe(text.replace('"a"', '"b"'));
});

test.each(["true", "5", "a: b", "# no", "*star", "", " x", "a, b", "two\nlines", "__proto__", "'angry'", "<<"])(
  "the text %j is read back as that text, as a value and as a key",
  (text) => {
    const edited = editText("a: { b: 1 }\n", { type: "set", at: ["a", text], value: text });
    expect(Object.entries(readDocument(edited).a)).toEqual([...Object.entries({ b: 1, [text]: text })]);
  },
);
