// `npm run inn`: starts Townsfolk in local workerd, and the game's server beside it. PORT and STATE_DIR are optional.
import { launch, startTownsfolk } from "../../scripts/launch.ts";
import { serveGame } from "./game-server.ts";

await launch("npm run inn", 8820, async (port) => {
  const { url, key, stateDir } = await startTownsfolk({
    port: port === 0 ? 0 : port + 1,
    defaultStateDir: ".state/inn",
  });
  const game = await serveGame({ url, key, port });
  console.log(`
The Tall Lantern is open: ${game.url}
Behind the scenes: ${url}/inspector#key=${key}&scene=inn

Ctrl-C stops it. The inn is kept in ${stateDir}.
`);
});
