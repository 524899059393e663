import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { LIMITS } from "../../src/core/limits.ts";
import { readDocument } from "../../src/document/read.ts";
import { bakery } from "./bakery.ts";
import { refusalOf } from "./refusal-of.ts";

const refused = (input, format?) => refusalOf(() => readDocument(input, format));
const utf16 = (text) => Buffer.from(text, "utf16le");

describe.each([
  ["json", JSON.stringify(bakery, null, 2)],
  ["yaml", stringify(bakery)],
])("%s", (format, text) => {
  test.each([
    ["as text", text],
    ["as UTF-8", Buffer.from(text)],
    ["as text with a byte-order mark", `\uFEFF${text}`],
    ["as UTF-8 with a byte-order mark", Buffer.from(`\uFEFF${text}`)],
    ["with CRLF", text.replaceAll("\n", "\r\n")],
    ["with CR", text.replaceAll("\n", "\r")],
    ["as UTF-16LE", utf16(`\uFEFF${text}`)],
    ["as UTF-16BE", utf16(`\uFEFF${text}`).swap16()],
    ["as UTF-16LE with no mark", utf16(text)],
    ["as UTF-16BE with no mark", utf16(text).swap16()],
  ])("reads the same %s, whether or not it is told the format", (_, input) => {
    expect(readDocument(input, format)).toEqual(bakery);
    expect(readDocument(input)).toEqual(bakery);
  });

  test("nesting is read up to the limit and refused past it", () => {
    const nested = (depth) => `${"[".repeat(depth)}1${"]".repeat(depth)}`;
    expect(JSON.stringify(readDocument(nested(LIMITS.documentDepth), format))).toBe(nested(LIMITS.documentDepth));
    expect(refused(nested(LIMITS.documentDepth + 1), format).kind).toBe("tooLarge");
    expect(refused('{"a":'.repeat(200_000), format).kind).toBe("tooLarge");
  });

  test("a duplicate key is refused with both its lines, however it is escaped", () => {
    const refusal = refused('{"jobs": [0, {\n  "a": 1,\n  "\\u0061": 2}]}', format);
    expect(refusal.message).toBe('line 3, column 3: duplicate key "a", first given on line 2; remove or rename one');
    expect(refusal).toMatchObject({ kind: "unreadable", errors: [{ path: "jobs[1].a", line: 3 }] });
  });

  test("a number too large to hold is refused", () => {
    expect(refused('{"speed": [1e999]}', format).errors).toMatchObject([{ path: "speed[0]", line: 1 }]);
  });

  test.each(['{"__proto__": {"x": 1}}', '{"__proto__": {"x": 1},}'])("__proto__ is an own key of %s", (input) => {
    const read = readDocument(input, format);
    expect(Object.entries(read)).toEqual([["__proto__", { x: 1 }]]);
    expect(read.x).toBeUndefined();
  });
});

test.each([
  ["", "is empty"],
  ["# only a comment", "holds no data"],
  [Buffer.from("a: 1\nname: café\n", "latin1"), "line 2, column 10: a character here is not valid UTF-8"],
  [Buffer.from([0x61, 0, 0, 0]), "save the file as UTF-8"],
])("%j is refused: %s", (input, message) => {
  expect(refused(input).message).toContain(message);
});

test("UTF-8 with one stray NUL is refused at that place, and never read as UTF-16", () => {
  for (const text of ["seed: 12\n", "seed: 123\n"]) {
    for (let at = 0; at < text.length; at++) {
      const damaged = Buffer.from(`${text.slice(0, at)}\0${text.slice(at)}`);
      expect(refused(damaged).message).toContain(`line 1, column ${at + 1}: this is not text`);
    }
  }
});

test("a replacement character that is really in the file is text like any other", () => {
  expect(readDocument(Buffer.from("name: \uFFFD"))).toEqual({ name: "\uFFFD" });
});

describe("JSON", () => {
  test("may have comments and trailing commas", () => {
    expect(readDocument('// a street\n{"a": [1, 2,], /* "b": */ "c": "http://x",}')).toEqual({
      a: [1, 2],
      c: "http://x",
    });
  });

  test.each(["NaN", "Infinity"])("has no %s, though Python writes it", (word) => {
    expect(refused(`{"a": ${word}}`).message).toContain(`"${word}" is not a finite number`);
  });

  test.each(["", "// a comment\n"])("has a limit on lists and objects, after %j", (start) => {
    expect(refused(`${start}[${"[],".repeat(LIMITS.jsonCollections)}1]`).kind).toBe("tooLarge");
  });

  test.each([
    ['{"a": 1\n "b": 2}', "line 2, column 2", "a comma is missing"],
    ['{"a": tru}', "line 1, column 7", "double quotes"],
    ["{'a': 1}", "line 1, column 2", "double quotes"],
    ['{"a": [1', "line 1, column 9", 'a closing "]" is missing'],
    ['{"a": "C:\\maps"}', "line 1, column 7", "backslash"],
    ["{} {}", "line 1, column 4", "already ended"],
  ])("that is broken is never taken for YAML: %j", (text, place, fix) => {
    expect(refused(text).message).toContain(`${place}: not valid JSON`);
    expect(refused(text).message).toContain(fix);
  });
});

describe("YAML", () => {
  test.each([
    ["{ kind: Wave }", { kind: "Wave" }],
    ["[{ play: a }]", [{ play: "a" }]],
    ["on: no\nat: 9:00\nday: 2024-01-02", { on: "no", at: "9:00", day: "2024-01-02" }],
    ["%YAML 1.1\n---\non: 9:00", { on: "9:00" }],
    ["007: a\n1.0: b\nnull: c", { "007": "a", "1.0": "b", null: "c" }],
    ["---\na: !!str 1\n...\n---\n", { a: "1" }],
    ['"<<": 1', { "<<": 1 }],
    ['--- |\n"C:\\maps"', '"C:\\maps"\n'],
    ["a: &x 1\nb: &y [*x]\nc: &x 2\nd: [*x, *y]", { a: 1, b: [1], c: 2, d: [2, [1]] }],
  ])("reads %j", (text, value) => {
    expect(readDocument(text)).toEqual(value);
  });

  test("an object's own keys win over merged ones, and earlier merges over later", () => {
    const read = readDocument(
      "a: &a { x: 1, y: 1 }\nb: &b { y: 2, z: 2 }\nc: { x: 3, <<: [*a, *b] }\nd: { <<: *a, x: 4 }",
    );
    expect(read.c).toEqual({ x: 3, y: 1, z: 2 });
    expect(read.d).toEqual({ x: 4, y: 1 });
  });

  const crowd = (count) => `base: &base { tags: [a, b] }\nall:\n${"- *base\n".repeat(count)}`;

  test("one anchor may be used up to the limit, each use a copy", () => {
    const { base, all } = readDocument(crowd(LIMITS.yamlAliases));
    expect(all.at(-1)).toEqual(base);
    expect(all[0].tags).not.toBe(base.tags);
    expect(refused(crowd(LIMITS.yamlAliases + 1)).kind).toBe("tooLarge");
  });

  test("a document with too many tokens is sent to JSON", () => {
    expect(refused(`a: 1${"\n".repeat(LIMITS.yamlTokens)}`)).toMatchObject({
      kind: "tooLarge",
      message: expect.stringContaining("as JSON"),
    });
  });

  test("brackets count for more, since each takes more memory", () => {
    expect(refused(`a: [${"[],".repeat(LIMITS.yamlTokens / 6)}]`).kind).toBe("tooLarge");
  });

  test.each([
    ["commas", `a: [${",".repeat(LIMITS.yamlTokens - 100)}]`, "Unexpected ,"],
    ["escapes", `a: "${"\\q".repeat(2_000_000)}"`, "backslash"],
  ])("a flood of bad %s is refused at the first, and leaves stack traces on", (_, text, message) => {
    const { stackTraceLimit } = Error;
    expect(refused(text).message).toMatch(new RegExp(`^line 1, column [56]: .*${message}`));
    expect(Error.stackTraceLimit).toBe(stackTraceLimit);
  });

  const chain = (length, link) =>
    ["a0: &a0 [x]", ...Array.from({ length }, (_, i) => `a${i + 1}: &a${i + 1} ${link(`*a${i}`)}`)].join("\n");

  test.each([
    ["multiply", chain(30, (alias) => `[${Array(9).fill(alias)}]`)],
    ["repeat a long text", `a: &a ${"x".repeat(100_000)}\nb: [${Array(100).fill("*a")}]`],
    ["nest too deep", chain(200, (alias) => `[${alias}]`)],
  ])("aliases that %s are too large", (_, text) => {
    expect(refused(text).kind).toBe("tooLarge");
  });

  test.each([
    ["a: &a\n  b: *a", 2, "inside its own anchor"],
    ["a: &baker 1\nb: *bakr", 2, 'did you mean "baker"?'],
    ["a: 1\nb: .inf", 2, "not a finite number"],
    ["a: .nan", 1, "not a finite number"],
    ["a: 1\n---\nb: 2", 2, "a second YAML document"],
    ["a:\n\tb: 1", 2, "indent with spaces"],
    ["when: !raining", 1, "in quotes"],
    ["when: ! raining", 1, "in quotes"],
    ["when: a ? b : c", 1, "in quotes"],
    ["a: !!binary aGk=", 1, "for a tag"],
    ["a: {{ name }}", 1, "cannot be a key"],
    ["```yaml\na: 1\n```", 1, "Markdown fence"],
    ["```yaml\n# a town\na: 1\n```", 3, "Markdown fence"],
    ["a:\u00a01\nb: 2", 1, "no-break spaces"],
    ["a: 1\nb: [[1,,2]]", 2, "Unexpected ,"],
    ['a: 1\nb: "C:\\maps"', 2, "write a backslash as"],
    ["a: 1\n]]", 2, "not valid YAML"],
    ["<<: 1", 1, "merges objects only"],
    ['1: a\n"1": b', 2, "duplicate key"],
  ])("refuses %j on line %d: %s", (text, line, message) => {
    expect(refused(text)).toMatchObject({
      kind: "unreadable",
      errors: [{ line, message: expect.stringContaining(message) }],
    });
  });
});
