import { once } from "node:events";
import { createServer } from "node:net";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { Miniflare } from "miniflare";

/** A copy of wrangler.toml, kept in step by a test. Loading wrangler to read it would double the start-up time. */
export const WORKER = {
  name: "townsfolk",
  compatibilityDate: "2026-04-01",
  durableObjects: {
    SCENES: { className: "SceneObject", useSQLite: true },
    DIRECTORY: { className: "DirectoryObject", useSQLite: true },
  },
};

const MAIN = fileURLToPath(new URL("../workers/index.ts", import.meta.url));

/** Bundles in memory, so that servers started side by side share no file. */
export async function bundle(main = MAIN): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [main],
    bundle: true,
    write: false,
    format: "esm",
    target: "es2024",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*"],
    loader: { ".yaml": "text" },
  });
  return outputFiles.map((file) => file.text).join("");
}

export interface ServerOptions {
  script: string;
  /** 0 takes any free port. */
  port: number;
  stateDir: string;
  key: string;
  origins?: string;
  /** The address to listen on; by default loopback. */
  host?: string;
}

/** workerd reports a port in use with a page of stack trace, so the port is checked first. */
async function checkPortIsFree(port: number, host: string): Promise<void> {
  const probe = createServer().listen(port, host);
  await once(probe, "listening");
  await once(probe.close(), "close");
}

/** Runs a bundle in workerd. Miniflare stops it when this process ends. */
export async function serve({ script, port, stateDir, key, origins = "", host = "127.0.0.1" }: ServerOptions) {
  await checkPortIsFree(port, host);
  const miniflare = new Miniflare({
    ...WORKER,
    modules: [{ type: "ESModule", path: "worker.js", contents: script }],
    bindings: { TOWNSFOLK_KEY: key, TOWNSFOLK_ORIGINS: origins, TOWNSFOLK_HTTP_WEBHOOKS: "true" },
    durableObjectsPersist: stateDir,
    host,
    port,
    cf: false,
  });
  const { origin } = await miniflare.ready;
  // On any other address, Miniflare reports a second port of its own on 127.0.0.1.
  return { url: port === 0 ? origin : `http://${host}:${port}`, stop: () => miniflare.dispose() };
}
