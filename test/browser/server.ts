import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { WebSocket } from "ws";
import { bundle, serve } from "../../scripts/local-server.ts";
import { TownsfolkClient } from "../../src/client/index.ts";

export type TestServer = Awaited<ReturnType<typeof startServer>>;

let script: Promise<string> | undefined;

/** The real Worker in workerd, on a free port, with empty storage. Call `stop` when done. */
export async function startServer() {
  script ??= bundle();
  const key = "a-key-that-only-tests-use";
  const options = { script: await script, key, stateDir: mkdtempSync(join(tmpdir(), "townsfolk-")) };
  let running = await serve({ ...options, port: 0 });
  const { url } = running;
  return {
    url,
    key,
    client: new TownsfolkClient({ url, token: key, WebSocket }),
    /** Kills workerd, waits for `whileDown`, and starts it again on the same port and storage. */
    async restart(whileDown?: () => unknown) {
      await running.stop();
      try {
        await whileDown?.();
      } finally {
        running = await serve({ ...options, port: Number(new URL(url).port) });
      }
    },
    async stop() {
      await running.stop();
      rmSync(options.stateDir, { recursive: true, force: true });
    },
  };
}
