// The inspector's frame time with a crowd in view: `node --import tsx bench/inspector.ts [agents]`. Needs Chromium.
import { chromium } from "playwright-core";
import { buildInspector } from "../scripts/build-inspector.ts";
import { startServer } from "../test/browser/server.ts";

const AGENTS = Number(process.argv[2] ?? 2_000);
const SECONDS = 10;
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

/** Runs in the page. Times what the page does in each animation frame, and the gaps between frames. */
const MEASURE = `new Promise((done) => {
  const [work, gaps, request] = [[], [], requestAnimationFrame];
  window.requestAnimationFrame = (draw) => request((now) => {
    const start = performance.now();
    draw(now);
    work[gaps.length] = (work[gaps.length] ?? 0) + performance.now() - start;
  });
  request((first) => {
    const next = (last) => request((now) => {
      gaps.push(now - last);
      if (now - first < ${SECONDS * 1000}) next(now);
      else done({ work: work.filter(Number.isFinite), gaps });
    });
    next(first);
  });
})`;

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
  const { work, gaps } = await page.evaluate<{ work: number[]; gaps: number[] }>(MEASURE);
  console.log(`${AGENTS} agents walking, one selected, 1440 x 900, no GPU, Chromium ${browser.version()}`);
  console.log(`frames a second: ${(gaps.length / SECONDS).toFixed(0)}`);
  console.log(`between frames:  ${summary(gaps)}`);
  console.log(`drawing script:  ${summary(work)}`);
} finally {
  await browser.close();
  await server.stop();
}
