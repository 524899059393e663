// `npm start`: serves the Worker in local workerd. docs/hosting.md lists its settings, which are all optional.
import { buildInspector } from "./build-inspector.ts";
import { bundle, serve } from "./local-server.ts";
import { defaultStateDir, keyIn } from "./state-dir.ts";

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const port = Number(process.env.PORT || 8787);
if (!Number.isInteger(port) || port < 0 || port > 65_535) fail("PORT must be a whole number up to 65535.");

const stateDir = process.env.STATE_DIR || (await defaultStateDir(port));
const givenKeys = process.env.TOWNSFOLK_KEY?.trim();
const key = givenKeys || keyIn(stateDir);

await buildInspector();
const origins = process.env.TOWNSFOLK_ORIGINS;
const { url } = await serve({ script: await bundle(), port, stateDir, key, origins }).catch((error: Error) =>
  fail(
    /address already in use/i.test(error.message)
      ? `Port ${port} is in use. Choose another: PORT=${port + 1} npm start`
      : `Townsfolk could not start: ${error.message}`,
  ),
);

// The first request creates the scene, so the street is alive before anyone looks.
const market = `${url}/v1/scenes/market`;
const first = await fetch(market, { headers: { Authorization: `Bearer ${key.split(",")[0]}` } });
if (!first.ok && first.status !== 503) console.error(`The market street did not open: ${await first.text()}`);

// A key that was given to us may be a real one, and stays out of the log.
// biome-ignore lint/suspicious/noTemplateCurlyInString: the shell expands it
const variable = key.includes(",") ? "${TOWNSFOLK_KEY%%,*}" : "$TOWNSFOLK_KEY";
const curl = `curl -H "Authorization: Bearer ${givenKeys ? variable : key}"`;

console.log(`
Townsfolk is running at ${url}, with its state in ${stateDir}
Key: ${givenKeys ? "from TOWNSFOLK_KEY" : key}
Inspector: ${url}/inspector#${givenKeys ? "" : `key=${key}&`}scene=market

Startle Mara, the shopkeeper:

  ${curl} -d '{"kind":"Commotion"}' ${market}/agents/mara/interrupts

GET ${market}/agents/mara/why says what she is doing. Ctrl-C stops the server.
`);
