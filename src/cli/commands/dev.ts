import { watchFile } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Command, Option } from "commander";
import type { SceneClient } from "../../client/scene-client.ts";
import { address, wholeNumberUpTo } from "../arguments.ts";
import { toCliError } from "../exit.ts";
import { requireFile } from "../files.ts";
import { describeFindings } from "../findings.ts";
import { localKey, makeLocalKey } from "../project/dev-vars.ts";
import { findWorld, readWorld, type WorldFile } from "../project/world-file.ts";
import { startWrangler } from "../project/wrangler.ts";
import { DEFAULT_PORT, keyFor, sceneAt, sceneOption } from "../server.ts";
import { print } from "../terminal.ts";
import { describePush, type PushOptions, pushWorld } from "./push.ts";

interface Options {
  scene: string;
  port: number;
  url?: string;
  force?: boolean;
  reset?: boolean;
}

const POLL_MS = 150;
const RETRY_MS = 2_000;

export const dev = new Command("dev")
  .description("serve the project locally, and apply its world whenever it is saved")
  .argument("[world]", "a YAML, JSON or TypeScript file (default: world.yaml)")
  .addOption(sceneOption())
  .option("--port <number>", "where to serve; 0 takes any free port", wholeNumberUpTo(65_535), DEFAULT_PORT)
  // TOWNSFOLK_URL is ignored here, since it may name the production server.
  .addOption(new Option("--url <address>", "use a server that is already running").argParser(address).conflicts("port"))
  .option("--force", "apply changes even if they drop data")
  .option("--reset", "give living agents each starting value that is edited")
  .action(async (named: string | undefined, { scene, port, url: given, force, reset }: Options) => {
    const file = findWorld(named);
    requireFile(file);
    const key = given ? keyFor(given) : (localKey() ?? makeLocalKey());
    const { url, ended } = given ? { url: given, ended: new Promise(() => {}) } : await startWrangler(port);
    // A key that was given to us may be a production key, so it stays out of the log.
    const fragment = new URLSearchParams(given ? { scene } : { key, scene });
    print(`\nTownsfolk is running at ${url}\nInspector: ${url}/inspector#${fragment}\n`);
    const watching = new AbortController();
    const applying = keepApplying(file, sceneAt({ url, scene }, key), { force, reset, signal: watching.signal });
    await Promise.race([ended, applying]).finally(() => watching.abort());
  });

/** Pushes the world whenever one of its files changes, until the signal aborts. */
async function keepApplying(file: string, scene: SceneClient, options: PushOptions): Promise<never> {
  const watched = new Set<string>();
  let hasChanged = true;
  // Polling sees every way that editors save, a rename over the old file included.
  const watch = (each: string) => {
    if (watched.has(resolve(each))) return;
    watched.add(resolve(each));
    watchFile(each, { interval: POLL_MS, persistent: false }, () => {
      hasChanged = true;
    });
  };

  /** A world that has been read, and that the server has not yet accepted. */
  let pending: WorldFile | undefined;
  let retryAt = 0;
  let lastReport = "";
  for (;;) {
    await sleep(POLL_MS, undefined, options);
    // A refused world is retried, since the server may restart with a task that the world needs.
    const isRetry = !hasChanged && pending !== undefined && Date.now() >= retryAt;
    if (!hasChanged && !isRetry) continue;
    if (hasChanged) pending = undefined;
    hasChanged = false;
    let report: string;
    try {
      pending ??= await readWorld(file, watch);
      report = describePush(pending, await pushWorld(scene, pending, options));
      pending = undefined;
    } catch (error) {
      const { findings, message } = toCliError(error);
      report = describeFindings(findings) + message;
    }
    if (!isRetry || report !== lastReport) print(report);
    lastReport = report;
    retryAt = Date.now() + RETRY_MS;
  }
}
