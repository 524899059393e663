import { Miniflare } from "miniflare";
import { expect, onTestFinished, test } from "vitest";
import { bundle, WORKER } from "../../scripts/local-server.ts";
import { startServer } from "../browser/server.ts";

test("calls and the live mirror work inside a Worker", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const game = new Miniflare({
    modules: [{ type: "ESModule", path: "game.js", contents: await bundle("test/client/game-worker.ts") }],
    compatibilityDate: WORKER.compatibilityDate,
    bindings: { URL: server.url, KEY: server.key },
    cf: false,
  });
  onTestFinished(() => game.dispose());

  expect(await (await fetch(await game.ready)).json()).toMatchObject({
    event: { type: "interrupt.accepted", agent: "mara" },
    position: { x: 0.5, y: 0.5 },
  });
});
