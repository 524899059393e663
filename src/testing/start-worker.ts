import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Miniflare } from "miniflare";
import { WebSocket } from "ws";
import { TownsfolkClient } from "../client/client.ts";
import { WranglerProject } from "./project.ts";

const POLL_MS = 20;

export interface TestWorkerOptions {
  /** By default the wrangler.toml, or wrangler.json, of the current folder. */
  config?: string;
  /** Variables and secrets, on top of those in the configuration. */
  vars?: Record<string, string>;
  /** Stand-ins for service bindings. */
  services?: Record<string, (request: Request) => Response | Promise<Response>>;
  /** Where the Worker mounts Townsfolk's app, such as "/npcs". */
  base?: string;
  /** By default any free port. */
  port?: number;
}

export interface TestWorker<Env> {
  url: string;
  key: string;
  /** A client that has the key. */
  client: TownsfolkClient;
  /** The Worker's bindings, such as its D1 database. */
  env: Env;
  /** Calls one of the Worker's own routes. */
  fetch(path: string, init?: RequestInit): Promise<Response>;
  /** Waits until the scene's handlers have nothing left to do. After `seconds` (4), throws with what is left and why. */
  settled(scene: string, seconds?: number): Promise<void>;
  stop(): Promise<void>;
}

/** Runs your own Worker in local workerd, on loopback, with empty storage and with its D1 migrations applied. */
export async function startWorker<Env = Record<string, unknown>>(
  options: TestWorkerOptions = {},
): Promise<TestWorker<Env>> {
  const { config, vars, services, base = "", port = 0 } = options;
  const project = new WranglerProject(config);
  const key = vars?.TOWNSFOLK_KEY ?? randomUUID();
  const outdir = mkdtempSync(join(tmpdir(), "townsfolk-worker-"));
  let miniflare: Miniflare | undefined;
  async function stop(): Promise<void> {
    await miniflare?.dispose().finally(() => {
      miniflare = undefined;
    });
    rmSync(outdir, { recursive: true, force: true });
  }

  try {
    const worker = await project.build(outdir);
    miniflare = project.startMiniflare({
      ...worker,
      bindings: { ...worker.bindings, TOWNSFOLK_HTTP_WEBHOOKS: "true", ...vars, TOWNSFOLK_KEY: key },
      serviceBindings: { ...worker.serviceBindings, ...(services as object) },
      host: "127.0.0.1",
      port,
      cf: false,
    });
    const { origin: url } = await miniflare.ready;
    for (const [binding, statements] of project.migrations()) {
      const database = await miniflare.getD1Database(binding);
      for (const statement of statements) await database.prepare(statement).run();
    }
    const client = new TownsfolkClient({ url: url + base, token: key, WebSocket });
    return {
      url,
      key,
      client,
      env: (await miniflare.getBindings()) as Env,
      fetch: (path, init) => fetch(new URL(path, url), init),
      settled: (scene, seconds = 4) => settled(client, scene, Date.now() + seconds * 1000),
      stop,
    };
  } catch (error) {
    // A Miniflare that failed to start throws the same error again when it is disposed of.
    await stop().catch(() => {});
    throw error;
  }
}

async function settled(client: TownsfolkClient, scene: string, deadline: number): Promise<void> {
  for (;;) {
    const { handlers = [] } = await client.scene(scene).get();
    const busy = handlers.filter(({ pending }) => pending > 0);
    if (busy.length === 0) return;
    if (Date.now() > deadline) throw new Error(`the handlers of "${scene}" have not finished: ${JSON.stringify(busy)}`);
    await sleep(POLL_MS);
  }
}
