import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import manifest from "../../package.json";
import { project } from "../package/project.ts";

// test/docs/tutorial.test.ts runs the new project's own tests, and dev.test.ts serves it.
describe.concurrent("townsfolk init", () => {
  test("names the Worker after its folder, and keeps the key out of git", async () => {
    const { townsfolk, read } = project();
    expect((await townsfolk("init", "Café Town!")).out).toContain('cd "Café Town!"');
    expect(read("Café Town!/wrangler.toml")).toMatch(/^name = "cafe-town"/);
    expect(read("Café Town!/.gitignore")).toContain("\n.dev.vars\n");
    expect(JSON.parse(read("Café Town!/package.json")).devDependencies.wrangler).toContain(
      manifest.devDependencies.wrangler,
    );
  });

  test("adds to a package.json and a .gitignore, and changes nothing in them", async () => {
    const theirs = {
      name: "game",
      scripts: { dev: "vite", test: 'echo "Error: no test specified" && exit 1' },
      dependencies: { wrangler: "4.1.0" },
      devDependencies: { townsfolk: "file:../townsfolk.tgz" },
    };
    const { townsfolk, read } = project({ "package.json": theirs, ".gitignore": "art/\r\nnode_modules/" });
    await townsfolk("init");
    const merged = JSON.parse(read("package.json"));
    expect(merged).toMatchObject({ ...theirs, scripts: { dev: "vite", test: "vitest run" } });
    expect(merged.dependencies).toEqual(theirs.dependencies);
    expect(Object.keys(merged.devDependencies)).toEqual(["townsfolk", "typescript", "vitest"]);
    expect(read(".gitignore")).toMatch(/^art\/\r\nnode_modules\/\n\.wrangler\/\n/);
  });

  test("writes nothing where it would replace a file", async () => {
    const { townsfolk, read, has } = project({ "world.yaml": "mine" });
    expect(await townsfolk("init")).toMatchObject({ code: 1, err: expect.stringContaining("already has world.yaml") });
    expect([read("world.yaml"), has("wrangler.toml"), has("package.json")]).toEqual(["mine", false, false]);
  });

  test("gives the bindings, migrations and date that our own Worker has", () => {
    const settings = (file) =>
      readFileSync(file, "utf8").match(/^(keep_names = \w+|.*(class_name|tag =|_classes|compatibility).*)/gm);
    expect(settings("template/wrangler.toml")).toEqual(settings("wrangler.toml"));
  });
});
