// What a stranger does, with the real npm and registry, on whichever Node runs this. The git URL gives the last commit.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { execute, start } from "../package/processes.ts";

const env = { npm_config_audit: "false", npm_config_fund: "false", npm_config_update_notifier: "false" };

async function succeed(cwd, program, ...args) {
  const { code, out, err } = await execute(program, args, { cwd, env });
  expect(code, `${program} ${args.join(" ")}\n${out}\n${err}`).toBe(0);
  return out;
}

/** The newest in the range that `init` asks for, which is what a user gets. A new major is news, and no failure. */
async function expectNewestWrangler(cwd, version) {
  const { devDependencies } = JSON.parse(readFileSync(join(cwd, "package.json")));
  expect(devDependencies.wrangler).toBe(`^${manifest.devDependencies.wrangler}`);
  // It lists nothing when the latest is installed, and exits with 1 when it lists anything.
  const { error, wrangler } = JSON.parse((await execute("npm", ["outdated", "--json", "wrangler"], { cwd, env })).out);
  expect(error).toBeUndefined();
  if (!wrangler) return;
  expect(version).toBe(wrangler.wanted);
  console.log(`wrangler ${wrangler.latest} is out, and \`townsfolk init\` still asks for ${devDependencies.wrangler}`);
}

const SOURCES = {
  async "the packed tarball"(scratch) {
    await succeed(".", "npm", "pack", "--pack-destination", scratch);
    return join(scratch, readdirSync(scratch)[0]);
  },
  "a git URL": () => `git+${pathToFileURL(process.cwd())}`,
};

const eachSource = test.concurrent.for(Object.keys(SOURCES));

eachSource(`on Node ${process.version}, %s gives a working town`, async (source, { onTestFinished }) => {
  const scratch = mkdtempSync(join(tmpdir(), "townsfolk-install-"));
  onTestFinished(() => rmSync(scratch, { recursive: true, force: true }));
  const spec = await SOURCES[source](scratch);
  const cwd = join(scratch, "my town");
  mkdirSync(cwd);
  const npm = (...args) => succeed(cwd, "npm", ...args);
  // `--no` so that npx never fetches a package in place of one that is missing.
  const npx = (...args) => succeed(cwd, "npx", "--no", "--", ...args);

  await npm("init", "--yes");
  await npm("install", spec);
  await npx("townsfolk", "init");
  await npm("install");

  const { version } = JSON.parse(readFileSync(join(cwd, "node_modules/wrangler/package.json")));
  if (Number.parseInt(process.versions.node, 10) < 22) expect(version).toBe(manifest.devDependencies.wrangler);
  else await expectNewestWrangler(cwd, version);
  console.log(`wrangler ${version}`);

  const dev = start(join(cwd, "node_modules/.bin/townsfolk"), ["dev", "--port", "0"], { cwd }, onTestFinished);
  const [, url] = await dev.prints(/running at (\S+)/);
  await dev.prints(/world.yaml is applied/);
  expect(await npx("townsfolk", "offer", "mara", "Greet", "--url", url)).toBe("mara accepted Greet\n");
  expect(await npx("townsfolk", "tail", "--no-follow", "--type", "interrupt", "--url", url)).toContain(
    "interrupt.accepted",
  );
  expect(await (await fetch(`${url}/inspector`)).text()).toContain("app.js");
  await dev.stop();

  expect(await npx("townsfolk", "check", "--strict")).toContain("0 errors");
  expect(await npm("test")).toMatch(/Tests +3 passed/);
  await npm("run", "typecheck");
  expect(await npx("wrangler", "deploy", "--dry-run")).toContain("SceneObject");
});
