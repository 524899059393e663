// `npm run tavern`: starts Townsfolk in local workerd, and the game's server beside it. PORT and STATE_DIR are optional.
import { buildInspector } from "../../scripts/build-inspector.ts";
import { bundle, serve } from "../../scripts/local-server.ts";
import { keyIn } from "../../scripts/state-dir.ts";
import { serveGame } from "./game-server.ts";

const port = Number(process.env.PORT || 8790);
const stateDir = process.env.STATE_DIR || ".state/tavern";

try {
  if (!Number.isInteger(port) || port < 1 || port > 65_534) throw new Error("PORT must be a whole number, 1 to 65534.");
  const key = keyIn(stateDir);
  await buildInspector();
  const townsfolk = await serve({ script: await bundle(), port: port + 1, stateDir, key });
  const game = await serveGame({ url: townsfolk.url, key, port });
  console.log(`
The Crooked Kettle is open: ${game.url}
Behind the scenes: ${townsfolk.url}/inspector#key=${key}&scene=tavern

Ctrl-C stops it. The village is kept in ${stateDir}, and will remember you.
`);
} catch (error) {
  const { message } = error as Error;
  const isTaken = /address already in use/i.test(message);
  console.error(isTaken ? `Port ${port} or ${port + 1} is in use. Try: PORT=${port + 2} npm run tavern` : message);
  process.exit(1);
}
