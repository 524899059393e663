// `npm run tavern`: starts Townsfolk in local workerd, and the game's server beside it. PORT, ADDRESS and STATE_DIR are optional.
import { launch, startTownsfolk } from "../../scripts/launch.ts";
import { SCENE } from "./game/rules.ts";
import { serveGame } from "./game-server.ts";

await launch("npm run tavern", 8790, async (port) => {
  const host = process.env.ADDRESS || undefined;
  const nextPort = port === 0 ? 0 : port + 1;
  const { url, key, stateDir } = await startTownsfolk({ host, port: nextPort, defaultStateDir: ".state/tavern" });
  const game = await serveGame({ url, key, host, port });
  console.log(`
The Crooked Kettle is open: ${game.url}
Behind the scenes: ${url}/inspector#key=${key}&scene=${SCENE}

Ctrl-C stops it. The village is kept in ${stateDir}, and will remember you.
`);
});
