import { exec, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { unstable_readConfig } from "wrangler";
import { WORKER } from "../../scripts/local-server.ts";
import { until } from "./support/scenes.ts";

/** What `npm start` runs: the real bundle in plain Miniflare. */
async function start(stateDir: string) {
  const env = { ...process.env, PORT: "0", STATE_DIR: stateDir, TOWNSFOLK_KEY: "" };
  const child = spawn(process.execPath, ["--import", "tsx", "scripts/start.ts"], { env, detached: true });
  const exited = once(child, "exit");
  const kill = async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    await exited;
  };
  onTestFinished(kill);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (data) => (output += data));
  await until(() => output.includes("Ctrl-C") || child.exitCode !== null);
  expect(output).toContain("Townsfolk is running");
  const [url, key] = [output.match(/http:\S+(?=,)/)[0], output.match(/Key: (\w+)/)[1]];
  const get = (path) => fetch(url + path, { headers: { Authorization: `Bearer ${key}` } });
  return { output, key, get, kill };
}

test("npm start serves the market, prints a curl line that works, and loses nothing to a SIGKILL", async () => {
  const stateDir = mkdtempSync(join(tmpdir(), "townsfolk-start-"));
  onTestFinished(() => rmSync(stateDir, { recursive: true, force: true }));
  const first = await start(stateDir);
  expect(first.output).toContain(`/inspector#key=${first.key}&scene=market`);
  expect((await first.get("/inspector")).status).toBe(200);
  const { stdout } = await promisify(exec)(first.output.match(/curl .*/)[0], { env: { PATH: process.env.PATH } });
  expect(JSON.parse(stdout).accepted).toBe(true);
  await first.kill();

  const second = await start(stateDir);
  const { history } = await (await second.get("/v1/scenes/market/interrupts")).json();
  expect(second.key).toBe(first.key);
  expect(history).toContainEqual(expect.objectContaining({ agent: "mara", kind: "Commotion", accepted: true }));
});

test("npm start runs the Worker that wrangler.toml describes", () => {
  const { name, compatibility_date, durable_objects, migrations } = unstable_readConfig({ config: "wrangler.toml" });
  const inSqlite = migrations.flatMap((migration) => migration.new_sqlite_classes);
  const objects = durable_objects.bindings.map(({ name, class_name: className }) => [
    name,
    { className, useSQLite: inSqlite.includes(className) },
  ]);
  expect(WORKER).toEqual({ name, compatibilityDate: compatibility_date, durableObjects: Object.fromEntries(objects) });
});
