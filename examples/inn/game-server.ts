// The game's own server. It holds the key, bakes and sends the world, and gives the page a token.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { readWorld } from "../../src/cli/project/world-file.ts";
import { TownsfolkClient } from "../../src/client/index.ts";

const PLAYER = "traveller";
const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export async function serveGame({ url, key, port }: { url: string; key: string; port: number }) {
  const townsfolk = new TownsfolkClient({ url, token: key });
  const inn = townsfolk.scene("inn");
  // This is what `townsfolk push` does.
  await inn.put((await readWorld(pathOf("world.yaml"))).text, { force: true });
  const { outputFiles } = await build({
    entryPoints: [pathOf("game/main.ts")],
    define: { TOWNSFOLK_URL: JSON.stringify(url), PLAYER: JSON.stringify(PLAYER) },
    bundle: true,
    format: "esm",
    write: false,
  });

  async function token(): Promise<string> {
    const grant = { scene: "inn", player: PLAYER, tags: ["player"] };
    return (await townsfolk.createToken({ ...grant, at: [8.4, 10, 0], scopes: ["watch", "move"] })).token;
  }

  const routes = new Map<string, [type: string, body: () => Promise<string | Uint8Array>]>([
    ["GET /", ["text/html; charset=utf-8", () => readFile(pathOf("public/index.html"))]],
    ["GET /inn.glb", ["model/gltf-binary", () => readFile(pathOf("public/inn.glb"))]],
    ["GET /game.js", ["text/javascript", async () => outputFiles.map((file) => file.text).join("")]],
    ["POST /token", ["text/plain", token]],
    ["POST /shout", ["text/plain", () => inn.noise({ at: PLAYER, source: PLAYER }).then(() => "")]],
  ]);
  const server = createServer(async (request, response) => {
    const [type, body] = routes.get(`${request.method} ${request.url?.split("?")[0]}`) ?? [];
    const reply = await body?.().catch((error: Error) => error);
    if (reply === undefined) response.writeHead(404).end();
    else if (reply instanceof Error) response.writeHead(502, { "Content-Type": "text/plain" }).end(reply.message);
    else response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" }).end(reply);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, stop: () => void server.close() };
}
