// `npm run districts`: starts Townsfolk in local workerd, and tells of Pip's journeys. PORT and STATE_DIR are optional.
import WebSocket from "ws";
import { buildInspector } from "../../scripts/build-inspector.ts";
import { bundle, serve } from "../../scripts/local-server.ts";
import { keyIn } from "../../scripts/state-dir.ts";
import { TownsfolkClient } from "../../src/client/index.ts";
import { found } from "./found.ts";

const port = Number(process.env.PORT || 8792);
const stateDir = process.env.STATE_DIR || ".state/districts";

try {
  const key = keyIn(stateDir);
  await buildInspector();
  const { url } = await serve({ script: await bundle(), port, stateDir, key });
  const { harbour, hill } = await found(new TownsfolkClient({ url, token: key, WebSocket }));

  // A district that is watched runs its ticks as they fall due, so Pip leaves on time.
  for (const [name, district] of Object.entries({ harbour, hill })) {
    district.live().on("event", (event) => {
      if (event.type === "travel.started") console.log(`${event.agent} leaves the ${name} for ${event.to}`);
      if (event.type === "travel.refused") console.log(`${event.agent} stays in the ${name}: ${event.message}`);
    });
  }

  console.log(`
The districts are running: ${url}/inspector#key=${key}&scene=harbour
To follow the README: export URL=${url} KEY=${key}
Ctrl-C stops them.
`);
} catch (error) {
  console.error(`The districts could not start: ${(error as Error).message}`);
  process.exit(1);
}
