// Many objects in one local workerd: `npx tsx bench/objects.ts`. It fails if an agent is lost or a cap is passed.

import { strict as assert } from "node:assert";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "yaml";
import { buildInspector } from "../scripts/build-inspector.ts";
import { bundle, serve } from "../scripts/local-server.ts";
import { type AgentRoutes, TownsfolkClient } from "../src/client/index.ts";
import { figure, range } from "./measure.ts";

const SCENES = 200;
const RESIDENTS = 200;
const OWN_AGENTS = 1_000;
/** Each scene's cap on interrupts. Five agents with their own objects and five residents compete for it. */
const CAP = 6;
const CALLERS = 16;
const PATIENCE_MS = 300_000;

const harbour = parse(readFileSync(new URL("../examples/districts/harbour.yaml", import.meta.url), "utf8"));
const world = {
  ...harbour,
  interrupts: { ...harbour.interrupts, maxConcurrent: CAP },
  // An interrupt lasts until it is cancelled, so that the cap can be counted.
  reactions: [{ on: "Whistle", steps: [{ play: "wave", for: 3_600 }] }],
  agents: [],
};
const whistle = { kind: "Whistle" };
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

async function each<T>(count: number, work: (i: number, caller: number) => Promise<T>): Promise<T[]> {
  const results: T[] = [];
  let next = 0;
  const keepCalling = async (caller: number) => {
    for (let i = next++; i < count; i = next++) results[i] = await work(i, caller);
  };
  await Promise.all(range(CALLERS).map(keepCalling));
  return results;
}

async function timed<T>(name: string, count: number, work: (i: number, caller: number) => Promise<T>): Promise<T[]> {
  const took: number[] = [];
  const start = performance.now();
  const results = await each(count, async (i, caller) => {
    const asked = performance.now();
    const result = await work(i, caller);
    took.push(performance.now() - asked);
    return result;
  });
  const rate = figure((count * 1000) / (performance.now() - start));
  const [median, slow] = [0.5, 0.99].map((part) => took.sort((a, b) => a - b)[Math.floor(count * part)] as number);
  console.log(`| ${name} | ${count} | ${rate} | ${figure(median as number, "ms")} | ${figure(slow as number, "ms")} |`);
  return results;
}

async function eventually(what: string, holds: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    assert(Date.now() < deadline, `gave up waiting until ${what}`);
    await sleep(20);
  }
}

async function countListed(
  page: (after?: string) => Promise<[unknown[], string | null]>,
  after?: string,
): Promise<number> {
  const [ids, next] = await page(after);
  return ids.length + (next === null ? 0 : await countListed(page, next));
}

async function run(town: TownsfolkClient): Promise<void> {
  const scene = (i: number) => town.scene(`district${i % SCENES}`);
  const resident = (i: number, n: number) => `d${i % SCENES}-${n}`;
  const nth = (i: number) => Math.floor(i / SCENES);
  const own = (i: number) => town.agent(`companion${i}`);
  const views = () => each(SCENES, (i) => scene(i).get());
  const active = async () => (await views()).map(({ interrupts }) => interrupts.active);

  console.log("| Work | Calls | A second | Median | 99th percentile |\n| --- | --- | --- | --- | --- |");
  await timed(`Create a scene of ${RESIDENTS} agents`, SCENES, (i) =>
    scene(i).put({ ...world, agents: [{ id: `d${i}-`, archetype: "docker", count: RESIDENTS, at: [3.5, 4.5] }] }),
  );
  await timed("Create an agent of its own", OWN_AGENTS, (i) =>
    own(i).put({ world, agent: { archetype: "docker", at: [3.5, 4.5] }, home: `district${i % SCENES}` }),
  );
  await timed("Read an agent of its own", OWN_AGENTS, (i) => own(i).get());
  await timed("Page through both lists, 100 ids a page", 1, async () => {
    const scenes = await countListed((after) => town.scenes({ after }).then(({ scenes, next }) => [scenes, next]));
    const agents = await countListed((after) => town.agents({ after }).then(({ agents, next }) => [agents, next]));
    assert.deepEqual([scenes, agents], [SCENES, OWN_AGENTS]);
  });

  const offerAndCancel = async (agent: AgentRoutes) => {
    assert((await agent.offer(whistle)).accepted);
    await agent.cancelInterrupt();
  };
  await timed("Offer to a resident, and cancel", OWN_AGENTS, (i) =>
    offerAndCancel(scene(i).agent(resident(i, 1 + nth(i)))),
  );
  await timed("Offer to an agent of its own, with a lease, and cancel", OWN_AGENTS, (i) => offerAndCancel(own(i)));
  // The rounds above mostly find their objects evicted. Here the same few stay in memory.
  await timed("The same, among objects that are awake", OWN_AGENTS, (_, caller) => offerAndCancel(own(caller)));
  await eventually("every lease is back", async () => sum(await active()) === 0);

  for (const home of range(SCENES)) {
    const rivals = range(OWN_AGENTS / SCENES).flatMap((n) => [
      own(home + n * SCENES),
      scene(home).agent(resident(home, n + 1)),
    ]);
    const offers = await Promise.all(rivals.map((rival) => rival.offer(whistle)));
    const accepted = rivals.filter((_, i) => offers[i]?.accepted);
    assert.equal(accepted.length, CAP);
    await Promise.all(accepted.map((rival) => rival.cancelInterrupt()));
  }
  await eventually("every lease is back", async () => sum(await active()) === 0);

  await timed("Travel to the next scene, until it has arrived", OWN_AGENTS, async (i) => {
    const id = resident(i, 100 + nth(i));
    await scene(i)
      .agent(id)
      .travel({ to: `district${(i + 1) % SCENES}` });
    await eventually(`${id} arrives`, () =>
      scene(i + 1)
        .agent(id)
        .get()
        .then(Boolean, () => false),
    );
  });
  await eventually("nobody is lost or doubled", async () =>
    (await views()).every(({ agents }) => agents === RESIDENTS),
  );
  await timed("Run five minutes of a scene, as a heartbeat does", SCENES, (i) => scene(i).advance(300));
}

const stateDir = mkdtempSync(join(tmpdir(), "townsfolk-bench-"));
const key = crypto.randomUUID();
await buildInspector();
const { url, stop } = await serve({ script: await bundle(), port: 0, stateDir, key });
try {
  await run(new TownsfolkClient({ url, token: key })).finally(stop);
  console.log("\nNo agent lost or doubled, no cap passed, no lease left.");
  console.log(`${CALLERS} callers at once; the machine's load was ${figure(loadavg()[0] as number)}.`);
} finally {
  rmSync(stateDir, { recursive: true, force: true });
}
