import { describe, expect, test } from "vitest";
import { project, TEMPLATE_WORLD } from "../package/project.ts";
import { MAPPED } from "./maps.ts";

const MISSPELT = "interrupts:\n  kinds: { Greet: {} }\nreactions:\n  - on: Gret\n    steps: [{ play: wave, for: 1 }]\n";
const UNHANDLED = "interrupts:\n  kinds: { Greet: {} }\n";
const WITH_TASK = "behaviours: { look: { priority: 1, steps: [{ task: search }] } }";
const EXTENSIONS = 'export const extensions = { tasks: { search: { update: (): string => "success" } } };';

describe.concurrent("townsfolk check", () => {
  test("passes a good world", async () => {
    const result = await project({ "world.yaml": TEMPLATE_WORLD }).townsfolk("check");
    expect(result).toEqual({ code: 0, out: "world.yaml: 0 errors, 0 warnings\n", err: "" });
  });

  test("shows an error with its line and its source, however the file was saved", async () => {
    const fromNotepad = Buffer.from(`\uFEFF${MISSPELT.replaceAll("\n", "\r\n")}`, "utf16le");
    const { code, out } = await project({ "world.yaml": fromNotepad }).townsfolk("check");
    expect(code).toBe(1);
    expect(out.split("\n")).toEqual([
      expect.stringMatching(/^world.yaml:4:5: error: reactions\[0\].on.*"Gret"; did you mean "Greet"\?$/),
      "  4 |   - on: Gret",
      "    |     ^",
      "",
      "world.yaml: 1 error, 0 warnings",
      "",
    ]);
  });

  test("names the included file that an error or a warning is in", async () => {
    const { townsfolk, write } = project({
      "world.yaml": "include: [parts/greet.yaml]\nreactions: [{ on: Greet, steps: [{ play: nod, for: 1 }] }]",
      "parts/greet.yaml": MISSPELT,
    });
    expect((await townsfolk("check")).out).toMatch(/^parts\/greet.yaml:4:5: error: reactions\[0\].on.*\n {2}4 \|/);
    write("parts/greet.yaml", "\ninterrupts: { kinds: { Greet: {}, Wave: {} } }");
    expect((await townsfolk("check")).out).toMatch(/^parts\/greet.yaml:2:35: warning NoHandlerForKind/);
    write("parts/greet.yaml", "jobs: {}\n\tneeds: {}");
    expect((await townsfolk("check")).out).toMatch(/^parts\/greet.yaml:2:1: error: not valid YAML/);
    write("parts/greet.yaml", "include: ../world.yaml");
    expect((await townsfolk("check")).out).toMatch(/^parts\/greet.yaml:1:1: error: .*the world's own file/);
  });

  test("fails on a warning only with --strict", async () => {
    const { townsfolk } = project({ "world.yaml": UNHANDLED });
    expect(await townsfolk("check")).toMatchObject({
      code: 0,
      out: expect.stringContaining("2:12: warning NoHandler"),
    });
    expect((await townsfolk("check", "--strict")).code).toBe(1);
  });

  test("goes through every file, and gives JSON", async () => {
    const { json } = project({ "a.json": '{\n  "seed": ]\n}', "b.yaml": UNHANDLED, "c.ts": "export const x = 1;" });
    expect(await json("check", "a.json", "gone.yaml", "b.yaml", "c.ts", ".")).toMatchObject({
      ok: false,
      findings: [
        { file: "a.json", severity: "error", line: 2, column: 11 },
        { file: "gone.yaml", message: "cannot read gone.yaml: no such file or folder" },
        { file: "b.yaml", severity: "warning", code: "NoHandlerForKind", path: "interrupts.kinds.Greet", line: 2 },
        { file: "c.ts", message: "c.ts must export an object, as its default or as `world`" },
        { file: ".", message: "cannot read .: it is a folder" },
      ],
    });
  });

  test("shows only the part of a long line that is wrong", async () => {
    const world = { shared: { story: "x".repeat(5_000) }, agnets: [], blackboard: { more: "y".repeat(5_000) } };
    const [{ excerpt }] = (await project({ "world.json": world }).json("check")).findings;
    const [source, caret] = excerpt.split("\n");
    expect(source.length).toBeLessThan(120);
    expect(source.slice(caret.indexOf("^"))).toMatch(/^"agnets"/);
  });

  test("keeps a file's control characters from the terminal", async () => {
    const { out } = await project({ "world.json": '{ "agnets": [] } // \x1b[2J' }).townsfolk("check");
    expect(out).toContain("// \uFFFD[2J");
  });

  test.for(["module", "commonjs"])("reads TypeScript worlds and tasks in a %s project", async (type) => {
    const { townsfolk } = project({
      "package.json": { type },
      "src/extensions.ts": EXTENSIONS,
      "world.ts": `import { defineWorld, node } from "townsfolk";
        export default defineWorld({ behaviours: { look: { priority: 1, steps: [node.task("search")] } } });`,
    });
    expect(await townsfolk("check")).toEqual({ code: 0, out: "world.ts: 0 errors, 0 warnings\n", err: "" });
  });

  test.for(["module", "commonjs"])("says where a TypeScript world failed, in a %s project", async (type) => {
    const { json } = project({
      "package.json": { type },
      "my parts/town.ts": '\nthrow new Error("no town");',
      "a.ts": 'import "./my parts/town.ts";',
      "b.ts": "\n\nexport default { a:: 1 };",
    });
    expect((await json("check", "a.ts", "b.ts")).findings.map(({ message }) => message)).toEqual([
      "a.ts did not run: no town (at my parts/town.ts:2)",
      'b.ts did not run: Unexpected ":" (at b.ts:3)',
    ]);
  });

  test("says which world it took, where there are two", async () => {
    const result = await project({ "world.yaml": "{}", "world.ts": "export default {};" }).townsfolk("check");
    expect(result).toMatchObject({
      code: 0,
      err: "Using world.yaml; to use world.ts, name it or remove world.yaml.\n",
    });
  });

  test("keeps whatever the user's code logs out of its JSON", async () => {
    const { json } = project({ "world.ts": 'console.debug("a"); console.dir({}); export default {};' });
    expect(await json("check")).toEqual({ ok: true, findings: [] });
  });

  test("takes tasks from the file that is named", async () => {
    const { townsfolk } = project({ "world.yaml": WITH_TASK, "mine.ts": EXTENSIONS });
    expect((await townsfolk("check")).out).toContain('no registered task "search"');
    expect((await townsfolk("check", "--extensions", "mine.ts")).code).toBe(0);
  });

  test("names a tileset that is missing, or is something else", async () => {
    const { "town/parts/town tiles.tsx": _, ...others } = MAPPED;
    const { townsfolk, write } = project(others);
    const check = async () => (await townsfolk("check", "town/world.yaml")).out;
    expect(await check()).toMatch(/world.yaml:1:8: error: map.tiled: cannot read town.parts.town tiles.tsx: no such/);
    write("town/parts/town tiles.tsx", "PASSWORD=1");
    expect(await check()).toContain("town tiles.tsx: this is not a Tiled tileset");
  });
});

test("extensions of the wrong shape are refused, in their own file", async () => {
  const files = { "world.yaml": "{}", "extensions.ts": "export default { tasks: { dig() {} } };" };
  const { code, out, err } = await project(files).townsfolk("check");
  expect([code, out + err]).toEqual([
    1,
    expect.stringContaining("extensions.ts: error: tasks.dig: expected an object"),
  ]);
});
