// The game's own server. It holds the key, and gives each page a token that can do only what a player may.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { TownsfolkClient } from "../../src/client/index.ts";
import { tavernWorld } from "./load-world.ts";

type Reply = [status: number, type: string, body: string | Uint8Array];

/** A name is also its player's id. Every id in the world starts in lower case, so none can be taken. */
const NAME = /^(?![a-z])\p{L}[\p{L}\p{M}\p{N} '-]{0,15}$/u;

const FILES = new Map([
  ["index.html", "text/html; charset=utf-8"],
  ["style.css", "text/css"],
  ["village.tmj", "application/json"],
  ["village.png", "image/png"],
  ["people.png", "image/png"],
]);

export async function serveGame({ url, key, port }: { url: string; key: string; port: number }) {
  const townsfolk = new TownsfolkClient({ url, token: key });
  const village = townsfolk.scene("tavern");
  const world = tavernWorld();
  const secondsInAnHour = (world.clock?.dayLength ?? 1440) / 24;
  const { warnings } = await village.put(world, { force: true });
  for (const { path, message } of warnings) console.warn(`world.yaml: ${path}: ${message}`);
  const script = await bundleGame(url);

  // A real game takes the player from its own login, not from the request.
  async function tokenFor(player: string): Promise<Reply> {
    if (!NAME.test(player)) return [422, "text/plain", "A name has up to 16 letters, and starts with a capital."];
    const { token } = await townsfolk.createToken({
      scene: "tavern",
      player,
      at: [20, 19],
      scopes: ["watch", "move", "offer", "signal", "pause"],
      kinds: ["WatchJuggler"],
      signals: ["greeted"],
      maxPauses: 3,
      maxInterrupts: 10,
    });
    return [200, "text/plain", token];
  }

  async function skipHour(): Promise<Reply> {
    const { clock } = await village.advance(secondsInAnHour);
    return [200, "text/plain", clock.time];
  }

  async function reply(method: string | undefined, { pathname, searchParams }: URL): Promise<Reply> {
    if (method === "POST" && pathname === "/token") return tokenFor(searchParams.get("name") ?? "");
    if (method === "POST" && pathname === "/skip-hour") return skipHour();
    if (pathname === "/game.js") return [200, "text/javascript", script];
    const file = pathname.slice(1) || "index.html";
    const type = FILES.get(file);
    if (!type) return [404, "text/plain", "Not found"];
    return [200, type, await readFile(new URL(`public/${file}`, import.meta.url))];
  }

  const server = createServer(async (request, response) => {
    const address = URL.parse(request.url ?? "/", "http://localhost") ?? new URL("http://localhost/unknown");
    const [status, type, body] = await reply(request.method, address).catch(
      (error: Error): Reply => [502, "text/plain", error.message],
    );
    response.writeHead(status, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop: () => void server.close() };
}

async function bundleGame(townsfolkUrl: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("game/main.ts", import.meta.url))],
    define: { TOWNSFOLK_URL: JSON.stringify(townsfolkUrl) },
    bundle: true,
    format: "esm",
    write: false,
  });
  return outputFiles.map((file) => file.text).join("");
}
