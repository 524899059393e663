// The inspector's frame time with a crowd in view: `node --import tsx bench/inspector.ts [agents]`. Needs Chromium.
import { loadavg } from "node:os";
import { type CDPSession, chromium } from "playwright-core";
import { buildInspector } from "../scripts/build-inspector.ts";
import { startServer } from "../test/browser/server.ts";

const AGENTS = Number(process.argv[2] ?? 2_000);
const SECONDS = 10;
const WARM_UP_MS = 3_000;
const JOBS = ["porter", "guard", "pedlar", "clerk"];

const anywhere = { goTo: ["random() * 160", "random() * 100"] };
const named = <T>(value: (name: string) => T) => Object.fromEntries(JOBS.map((name) => [name, value(name)]));

/** Everyone walks all the time. */
const crowd = {
  jobs: named(() => ({ duties: [{ steps: [anywhere] }] })),
  archetypes: named((job) => ({ job })),
  agents: Array.from({ length: AGENTS }, (_, n) => ({
    id: `folk${n}`,
    archetype: JOBS[n % JOBS.length],
    at: [(n * 37) % 160, (n * 61) % 101],
  })),
};

/** Runs in the page, and gives the milliseconds between its animation frames. */
const GAPS = `new Promise((done) => {
  const gaps = [];
  requestAnimationFrame((first) => {
    const next = (last) => requestAnimationFrame((now) => {
      gaps.push(now - last);
      if (now - first < ${SECONDS * 1000}) next(now);
      else done(gaps);
    });
    next(first);
  });
})`;

/** Processor time of the page's main thread, which depends little on what else the machine is doing. */
async function busyMs(session: CDPSession): Promise<number> {
  const { metrics } = await session.send("Performance.getMetrics");
  return (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN) * 1000;
}

function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (part: number) => sorted[Math.floor(part * (sorted.length - 1))]?.toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms`;
}

await buildInspector();
const server = await startServer();
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
try {
  await server.client.scene("crowd").put(JSON.stringify(crowd));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(`${server.url}/inspector#key=${server.key}&scene=crowd&select=folk0`);
  await page.getByRole("region", { name: "Last election" }).waitFor();
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.waitForTimeout(WARM_UP_MS);
  const before = await busyMs(session);
  const gaps = await page.evaluate<number[]>(GAPS);
  const busy = (await busyMs(session)) - before;
  console.log(`${AGENTS} agents walking, one selected, 1440 x 900, no GPU, Chromium ${browser.version()}`);
  console.log(`frames a second: ${(gaps.length / SECONDS).toFixed(0)}, under a load of ${loadavg()[0]?.toFixed(1)}`);
  console.log(`between frames:  ${summary(gaps)}`);
  console.log(`main thread:     ${(busy / gaps.length).toFixed(1)} ms of processor time a frame`);
} finally {
  await browser.close();
  await server.stop();
}
