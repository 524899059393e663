import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { bundle, serve } from "../../../scripts/local-server.ts";
import { TownsfolkClient } from "../../../src/client/index.ts";

const script = await bundle(fileURLToPath(new URL("configured-worker.ts", import.meta.url)));
const key = "a-key-for-tests";

/** Gives a function that deploys a Worker over the same storage. `options` is the source of `townsfolk()`'s argument. */
export function account() {
  const stateDir = mkdtempSync(join(tmpdir(), "townsfolk-game-"));
  let running: Awaited<ReturnType<typeof serve>> | undefined;
  onTestFinished(async () => {
    await running?.stop();
    rmSync(stateDir, { recursive: true, force: true });
  });
  return async (options: string) => {
    await running?.stop();
    running = await serve({ script: `const OPTIONS = ${options};\n${script}`, port: 0, stateDir, key });
    const { url } = running;
    const as = (token) => new TownsfolkClient({ url, token, WebSocket });
    return { url, key, as, client: as(key) };
  };
}
