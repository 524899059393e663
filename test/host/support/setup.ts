import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { buildInspector } from "../../../scripts/build-inspector.ts";
import { bundle, serve } from "../../../scripts/local-server.ts";

/** One workerd serves every test, each with scenes of its own. */
export default async function setup({ provide }) {
  await buildInspector();
  const stateDir = mkdtempSync(join(tmpdir(), "townsfolk-host-"));
  const script = await bundle(fileURLToPath(new URL("worker.ts", import.meta.url)));
  const key = "a test key/with+odd=characters";
  const { url, stop } = await serve({ script, port: 0, stateDir, key });
  provide("host", { url, key });
  return async () => {
    await stop();
    rmSync(stateDir, { recursive: true, force: true });
  };
}
