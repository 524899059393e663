import assert from "node:assert/strict";
import { Agent, request } from "node:http";
import { buildInspector } from "../../scripts/build-inspector.ts";
import { WORKER } from "../../scripts/local-server.ts";
import { loadWorld } from "../../src/world/load.ts";
import { figure, median, type Row, times } from "../measure.ts";
import { town } from "../town.ts";
import { KEY, withWorker } from "../workerd.ts";

const CLIENTS = 64;
const REQUESTS = 3_200;
const BATCH = 50;
const ROUNDS = 5;

const world = town(200);
const ids = loadWorld(world).agents.map(({ id }) => id);
const offer = { kind: "Watch", target: [20, 20] };
const agent = new Agent({ keepAlive: true });

/** Uses node:http, since `fetch` would cost the client more than a request costs the server. */
function call<T>(method: string, url: string, body?: unknown): Promise<T> {
  return new Promise((resolve, reject) => {
    const headers = { authorization: `Bearer ${KEY}`, "content-type": "application/json" };
    const sent = request(url, { method, agent, headers }, (response) => {
      let text = "";
      response.on("data", (chunk) => (text += chunk));
      response.on("end", () =>
        (response.statusCode as number) < 300 ? resolve(JSON.parse(text)) : reject(new Error(text)),
      );
    });
    // workerd closes a connection that has lain idle for five seconds, without reading what was sent on it.
    sent.on("error", (error) => (sent.reusedSocket ? resolve(call(method, url, body)) : reject(error)));
    sent.end(body === undefined ? undefined : JSON.stringify(body));
  });
}

/** `send` makes one request, and returns how many offers were answered. */
class Load {
  offers = 0;
  private readonly rates: number[] = [];
  private readonly waits: number[] = [];

  constructor(private readonly send: (n: number) => Promise<number>) {}

  async round(isWarmUp: boolean): Promise<void> {
    const [start, before] = [performance.now(), this.offers];
    let next = 0;
    const client = async () => {
      for (let n = next++; n < REQUESTS; n = next++) {
        const asked = performance.now();
        const answered = await this.send(n);
        this.offers += answered;
        if (!isWarmUp) this.waits.push(performance.now() - asked);
      }
    };
    await Promise.all(Array.from({ length: CLIENTS }, client));
    if (!isWarmUp) this.rates.push(((this.offers - before) * 1_000) / (performance.now() - start));
  }

  get rate(): number {
    return median(this.rates);
  }

  toString(): string {
    const waits = this.waits.toSorted((a, b) => a - b);
    const at = (part: number) => figure(waits[Math.floor(waits.length * part)] as number, "ms");
    return `${figure(this.rate)} (p50 ${at(0.5)}, p99 ${at(0.99)})`;
  }
}

async function compare(ours: string, bare: string): Promise<Row[]> {
  const oneTo = (scene: string) =>
    new Load((n) => call("POST", `${scene}/agents/${ids[n % ids.length]}/interrupts`, offer).then(() => 1));
  const [single, floor] = [oneTo(ours), oneTo(bare)];
  const batched = new Load(async (n) => {
    const first = (n * BATCH) % ids.length;
    return (
      await call<{ results: [] }>("POST", `${ours}/interrupts`, { ...offer, agents: ids.slice(first, first + BATCH) })
    ).results.length;
  });
  await call("PUT", ours, world);
  for (let round = -1; round < ROUNDS; round++)
    for (const load of [single, floor, batched]) await load.round(round < 0);

  assert.equal(await call("GET", bare), floor.offers, "the bare object lost rows");
  const { next } = await call<{ next: number }>("GET", `${ours}/events`);
  assert.ok(next >= single.offers + batched.offers, "an offer left no event");
  const row = (work: string, load: Load, target: string) => ({
    work,
    ours: String(load),
    against: `a bare object, ${floor}`,
    result: times(load.rate / floor.rate),
    target,
  });
  return [row("Stored offers a second", single, "1 x"), row(`The same in batches of ${BATCH}`, batched, "10 x")];
}

export async function measureOffers(): Promise<Row[]> {
  await buildInspector();
  const ledger = { LEDGER: { className: "Ledger", useSQLite: true } };
  const both = (ours: string) =>
    withWorker(
      new URL("bare-worker.ts", import.meta.url),
      (bare) => compare(`${ours}/v1/scenes/town`, `${bare}/v1/scenes/town`),
      ledger,
    );
  return withWorker(new URL("../../workers/index.ts", import.meta.url), both, WORKER.durableObjects).finally(() =>
    agent.destroy(),
  );
}
