// What `npm start` and the examples' scripts share: PORT, STATE_DIR, and what to say when they cannot start.
import { buildInspector } from "./build-inspector.ts";
import { bundle, serve } from "./local-server.ts";
import { claimStateDir, keyIn } from "./state-dir.ts";

/** Calls `start` with PORT or else the default port, and ends the process with advice if it fails. */
export async function launch(command: string, defaultPort: number, start: (port: number) => Promise<void>) {
  const port = Number(process.env.PORT || defaultPort);
  try {
    if (!Number.isInteger(port) || port < 0 || port > 65_535)
      throw new Error("PORT must be a whole number, 0 to 65535");
    await start(port);
  } catch (error) {
    const { message, code, port: taken } = error as NodeJS.ErrnoException & { port?: number };
    console.error(
      code === "EADDRINUSE"
        ? `Port ${taken} is in use. Choose another: PORT=${port + 10} ${command}`
        : `\`${command}\` could not start: ${message}`,
    );
    process.exit(1);
  }
}

interface Options {
  port: number;
  /** Where the scenes are kept, unless STATE_DIR is set. */
  defaultStateDir: string;
  /** By default a key is generated, and kept in the state folder. */
  key?: string;
  origins?: string;
  host?: string;
}

/** Builds this checkout's Worker, and serves it in local workerd. */
export async function startTownsfolk({ port, defaultStateDir, key: given, origins, host }: Options) {
  const stateDir = process.env.STATE_DIR || (await claimStateDir(defaultStateDir, port));
  const key = given || keyIn(stateDir);
  await buildInspector();
  const { url } = await serve({ script: await bundle(), port, stateDir, key, origins, host });
  return { url, key, stateDir };
}
