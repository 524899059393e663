// `npm run districts`: starts Townsfolk in local workerd, and tells of Pip's journeys. PORT and STATE_DIR are optional.
import WebSocket from "ws";
import { launch, startTownsfolk } from "../../scripts/launch.ts";
import { TownsfolkClient } from "../../src/client/index.ts";
import { createTown } from "./create-town.ts";

await launch("npm run districts", 8792, async (port) => {
  const { url, key } = await startTownsfolk({ port, defaultStateDir: ".state/districts" });
  const { harbour, hill } = await createTown(new TownsfolkClient({ url, token: key, WebSocket }));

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
});
