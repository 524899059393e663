import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Miniflare } from "miniflare";
import { bundle, WORKER } from "../scripts/local-server.ts";

export const KEY = crypto.randomUUID();

/** Serves a Worker on loopback, with its objects on disk, for as long as `use` takes. */
export async function withWorker<T>(
  main: URL,
  use: (url: string, miniflare: Miniflare) => Promise<T>,
  durableObjects = {},
  options: { inspectorPort?: number } = {},
): Promise<T> {
  const stateDir = mkdtempSync(join(tmpdir(), "townsfolk-bench-"));
  const miniflare = new Miniflare({
    ...WORKER,
    durableObjects,
    modules: [{ type: "ESModule", path: "worker.js", contents: await bundle(fileURLToPath(main)) }],
    bindings: { TOWNSFOLK_KEY: KEY },
    durableObjectsPersist: stateDir,
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
    cf: false,
    ...options,
  });
  try {
    // Straight to the Worker, past Miniflare's own entry Worker, which would add the same delay to both sides.
    return await use((await miniflare.unsafeGetDirectURL()).origin, miniflare);
  } finally {
    await miniflare.dispose();
    rmSync(stateDir, { recursive: true, force: true });
  }
}
