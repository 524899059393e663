// `npm start`: serves the Worker in local workerd. docs/hosting.md lists its settings, which are all optional.
import { launch, startTownsfolk } from "./launch.ts";

await launch("npm start", 8787, async (port) => {
  const givenKeys = process.env.TOWNSFOLK_KEY?.trim();
  const origins = process.env.TOWNSFOLK_ORIGINS;
  const { url, key, stateDir } = await startTownsfolk({ port, defaultStateDir: ".state", key: givenKeys, origins });

  // The first request creates the scene, so the street is alive before anyone looks.
  const market = `${url}/v1/scenes/market`;
  const first = await fetch(market, { headers: { Authorization: `Bearer ${key.split(",")[0]}` } });
  if (!first.ok && first.status !== 503) console.error(`The market street did not open: ${await first.text()}`);

  // A key that was given to us may be a production key, so it stays out of the log.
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
});
