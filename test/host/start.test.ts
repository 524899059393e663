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

function newStateDir() {
  const stateDir = mkdtempSync(join(tmpdir(), "townsfolk-start-"));
  onTestFinished(() => rmSync(stateDir, { recursive: true, force: true }));
  return stateDir;
}

/** What `npm start` runs: the real bundle in plain Miniflare. */
async function start(stateDir = newStateDir()) {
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
  const banner = output.length;
  const get = (path) => fetch(url + path, { headers: { Authorization: `Bearer ${key}` } });
  return { output, url, key, get, kill, printedSince: () => output.slice(banner) };
}

test("npm start serves the market, prints a curl line that works, and loses nothing to a SIGKILL", async () => {
  const stateDir = newStateDir();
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

test("no key or token reaches the log, whether it is accepted, refused or sent in the wrong place", async () => {
  const { url, key, printedSince } = await start();
  const send = (method, path, as, body) =>
    fetch(url + path, { method, headers: { Authorization: `Bearer ${as}` }, body: JSON.stringify(body) });
  const { token } = await (await send("POST", "/v1/tokens", key, { scene: "market" })).json();
  const statuses = [
    await send("PATCH", "/v1/scenes/market", key, { interrupts: { log: true } }),
    await send("GET", "/v1/scenes/market", token),
    await send("DELETE", "/v1/scenes/market", token),
    await send("GET", "/v1/scenes/market", `${key}x`),
    await send("GET", `/v1/scenes/market?key=${key}`, ""),
    await send("POST", "/v1/scenes/market/agents/mara/interrupts", key, { kind: "Commotion", source: "the last" }),
  ].map(({ status }) => status);
  await until(() => printedSince().includes("the last"));
  expect(statuses).toEqual([200, 200, 403, 401, 401, 200]);
  expect([key, token].filter((secret) => printedSince().includes(secret))).toEqual([]);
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

test.each(["wrangler.toml", "template/wrangler.toml"])("%s keeps logs, but none for each invocation", (config) => {
  expect(unstable_readConfig({ config }).observability).toEqual({ enabled: true, logs: { invocation_logs: false } });
});
