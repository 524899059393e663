// The game's own server. It holds the key, sends the world to Townsfolk, and serves the page and actions.ts.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { TownsfolkClient } from "../../src/client/index.ts";
import { actionsOn } from "./actions.ts";
import { CannotDo, isName, NAME_RULE, SCENE } from "./game/rules.ts";

type Reply = [status: number, type: string, body: string | Uint8Array];

const TEXT = "text/plain; charset=utf-8";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".tmj": "application/json",
  ".png": "image/png",
};

const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export async function serveGame({
  url,
  key,
  port,
  host = "127.0.0.1",
}: {
  url: string;
  key: string;
  port: number;
  host?: string;
}) {
  const [script] = await Promise.all([bundleGame(url), pushWorld(url, key)]);
  const actions = new Map(Object.entries(actionsOn(new TownsfolkClient({ url, token: key }))));
  const files = new Set(
    readdirSync(pathOf("public"), { recursive: true, encoding: "utf8" }).map((file) => file.replaceAll("\\", "/")),
  );

  async function reply(method: string | undefined, { pathname, searchParams }: URL): Promise<Reply> {
    const path = pathname.slice(1) || "index.html";
    const action = method === "POST" && actions.get(path);
    if (action) {
      // A real game takes the player from its own login, not from the request.
      const player = searchParams.get("name") ?? "";
      return isName(player) ? [200, TEXT, String((await action(player)) ?? "")] : [422, TEXT, NAME_RULE];
    }
    if (path === "game.js") return [200, "text/javascript", script];
    const type = files.has(path) && TYPES[extname(path)];
    return type ? [200, type, await readFile(pathOf(`public/${path}`))] : [404, TEXT, "Not found"];
  }

  const server = createServer(async (request, response) => {
    const address = URL.parse(request.url ?? "/", "http://localhost") ?? new URL("http://localhost/unknown");
    const [status, type, body] = await reply(request.method, address).catch(
      (error: Error): Reply => [error instanceof CannotDo ? 409 : 502, TEXT, error.message],
    );
    response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
  });
  await once(server.listen(port, host), "listening");
  return { url: `http://${host}:${(server.address() as AddressInfo).port}`, stop: () => void server.close() };
}

/** `townsfolk push`, from this checkout. It reads the files that the world names. */
async function pushWorld(url: string, key: string): Promise<void> {
  const townsfolk = ["--import", "tsx", pathOf("../../src/cli/main.ts")];
  const push = ["push", pathOf("world.yaml"), "--scene", SCENE, "--force", "--reset"];
  const env = { ...process.env, TOWNSFOLK_URL: url, TOWNSFOLK_KEY: key };
  const { stderr } = await promisify(execFile)(process.execPath, [...townsfolk, ...push], { env });
  process.stderr.write(stderr);
}

async function bundleGame(townsfolkUrl: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [pathOf("game/main.ts")],
    define: { TOWNSFOLK_PORT: JSON.stringify(new URL(townsfolkUrl).port) },
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}
