import { once } from "node:events";
import { renameSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, TEMPLATE_WORLD } from "../package/project.ts";

test("dev serves a new project with wrangler, and follows its world through a mistake", async () => {
  const { townsfolk, start, write, read, cwd } = project();
  await townsfolk("init");
  const dev = start("dev", "--port", "0");
  const [, url, key] = await dev.prints(/Inspector: (\S+)\/inspector#key=(\w+)&scene=town/);
  await dev.prints(/world.yaml is applied to the scene "town" \(1 agent\)/);
  expect(read(".dev.vars")).toContain(`TOWNSFOLK_KEY=${key}\n`);
  expect((await townsfolk("offer", "mara", "Greet", "--url", url)).out).toBe("mara accepted Greet\n");
  expect((await fetch(`${url}/inspector/app.js`)).status).toBe(200);

  // As editors save: a new file is renamed over the old one.
  write("next", TEMPLATE_WORLD.replace("play: wave, for: 2", "task: bow"));
  renameSync(join(cwd, "next"), join(cwd, "world.yaml"));
  await dev.prints(/world.yaml:\d+:\d+: error: .*no registered task "bow"/);

  // The world is not saved again, and is taken once the Worker has the task.
  write("src/extensions.ts", 'export const extensions = { tasks: { bow: { update: () => "success" } } };');
  await dev.prints(/world.yaml is applied/);

  write("world.yaml", `include: [more.yaml]\n${TEMPLATE_WORLD}`);
  await dev.prints(/cannot read more.yaml/);
  write("more.yaml", "archetypes: { cat: {} }\nagents: [{ id: tom, archetype: cat }]");
  await dev.prints(/world.yaml is applied to the scene "town" \(2 agents/);

  expect((await dev.stop()).code).toBe(0);
});

test("dev says so when its port is taken", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  await once(other, "listening");
  const result = await project({ "world.yaml": "{}" }).townsfolk("dev", "--port", String(other.address().port));
  other.close();
  expect(result).toMatchObject({ code: 4, err: expect.stringContaining("choose another with --port") });
});

test("dev starts nothing for a world that is not there", async () => {
  const { townsfolk, has } = project();
  const result = await townsfolk("dev", "wrold.yaml", "--port", "0");
  expect(result).toEqual({ code: 1, out: "", err: "cannot read wrold.yaml: no such file or folder\n" });
  expect(has(".dev.vars")).toBe(false);
});
