import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { CliError, EXIT } from "../exit.ts";

const HOST = "127.0.0.1";

/** Wrangler's request log is hidden, since the inspector's requests alone would fill the terminal. */
const REQUEST_LINE = /^\[wrangler:info?\] [A-Z]+ \//;

export interface Wrangler {
  url: string;
  /** Resolves when we stop wrangler on a signal, and rejects if wrangler exits by itself. */
  ended: Promise<void>;
}

/** Runs the project's own `wrangler dev` on loopback, and waits until the Worker answers. */
export async function startWrangler(wanted: number): Promise<Wrangler> {
  const bin = findWrangler();
  const port = await claimPort(wanted);
  const child = spawn(process.execPath, [bin, "dev", "--ip", HOST, "--port", String(port)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!REQUEST_LINE.test(stripVTControlCharacters(line))) console.log(line);
  });
  const stop = () => void child.kill();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "exit"]) process.on(signal, stop);

  const ended = once(child, "close").then(() => {
    if (!child.killed) throw new CliError("wrangler has stopped; its output above should say why", EXIT.server);
  });
  const url = `http://${HOST}:${port}`;
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const answering = async () => {
    while (isRunning() && !(await answers(url))) await sleep(200);
  };
  await Promise.race([ended, answering()]);
  if (!isRunning()) await ended.then(() => process.exit());
  return { url, ended };
}

function findWrangler(): string {
  try {
    return join(dirname(createRequire(resolve("package.json")).resolve("wrangler/package.json")), "bin/wrangler.js");
  } catch {
    throw new CliError(
      "wrangler is not installed in this project; run `npm install`, or give a running server's --url",
    );
  }
}

/** Checks that the port is free. Otherwise another server on it could be mistaken for our Worker. */
async function claimPort(wanted: number): Promise<number> {
  const server = createServer().listen(wanted, HOST);
  await once(server, "listening").catch(() => {
    throw new CliError(`port ${wanted} is in use, or not allowed; choose another with --port`, EXIT.server);
  });
  const { port } = server.address() as { port: number };
  await once(server.close(), "close");
  return port;
}

const answers = (url: string) =>
  fetch(`${url}/health`, { signal: AbortSignal.timeout(5_000) }).then(
    ({ status }) => status < 500,
    () => false,
  );
