// `npm run farm`: starts the farm's Worker in local workerd, with empty storage, and plays one visit. PORT is optional.
import { fileURLToPath } from "node:url";
import { buildInspector } from "../../scripts/build-inspector.ts";
import { launch } from "../../scripts/launch.ts";
import { startWorker } from "../../src/testing/index.ts";
import { visit } from "./play.ts";

await launch("npm run farm", 8793, async (port) => {
  await buildInspector();
  const config = fileURLToPath(new URL("wrangler.toml", import.meta.url));
  const { url, key, settled } = await startWorker({ config, port, vars: { MODEL: process.env.MODEL ?? "up" } });
  const { scene, said, sold, signIn } = await visit(url);
  await settled(scene);
  console.log(`
Hob says:  ${JSON.stringify(said)}
Hob buys:  ${JSON.stringify(sold)}
D1 holds:  ${(await signIn()).coins} coins

The farm is running: ${url}/inspector#key=${key}&scene=${scene}
Ctrl-C stops it.
`);
});
