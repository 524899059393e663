import { expect, test } from "vitest";
import { sceneOf } from "./support/scenes.ts";
import { sorted, watch } from "./support/sockets.ts";

const SIDE = 120;
const anywhere = [`1 + random() * ${SIDE - 2}`, `1 + random() * ${SIDE - 2}`];

const walkers = (map = {}) => ({
  clock: { mode: "manual" },
  map: { rows: Array(SIDE).fill(".".repeat(SIDE)), ...map },
  jobs: { roam: { duties: [{ steps: [{ goTo: anywhere, play: "rest", for: "1 + random() * 3" }] }] } },
  archetypes: { walker: { job: "roam", speed: 4 } },
  agents: [{ id: "w", archetype: "walker", count: 40, at: [60.5, 60.5] }],
});

const gapTo = ([left, top, right, bottom], [x, y]) => Math.max(left - x, x - right, top - y, y - bottom);
const framesOf = (watcher) => watcher.messages.filter(({ type }) => type !== "answer" && type !== "probe");

test("the compact form expands to the plain one, from under a third of the bytes", async () => {
  const scene = await sceneOf(walkers());
  await scene.advance(5);
  const [plain, compact] = [await watch(scene), await watch(scene, { compact: true })];
  for (const seconds of [0.1, 0.1, 3, 0.1, 20, 0.1, 20]) {
    await scene.advance(seconds);
    await scene.ok("PUT", "/agents/w1/pause", { ttl: 1 });
  }
  await Promise.all([plain.flush(), compact.flush()]);
  expect(compact.ws.protocol).toBe("townsfolk.v2");
  expect(framesOf(compact)).toEqual(framesOf(plain));
  expect(compact.bytes).toBeLessThan(plain.bytes / 3);
});

test("a compact socket that resumes gets the events that it missed, whole", async () => {
  const scene = await sceneOf(walkers());
  const { epoch, seq } = (await watch(scene)).last;
  await scene.advance(20);
  const { events } = await watch(scene, { compact: true, query: `epoch=${epoch}&seq=${seq}&area=0,0,60,60` });
  expect(events.length).toBeGreaterThan(0);
  expect(await scene.events()).toEqual(expect.arrayContaining(events));
});

test.each([{ smooth: false }, { smooth: true }])(
  "a moving area holds the walkers who are in it or near it, and in the plain form all whose paths span it: %j",
  async (map) => {
    const scene = await sceneOf(walkers(map));
    const [plain, compact] = [await watch(scene), await watch(scene, { compact: true })];
    let farOff = 0;
    for (let step = 0; step < 30; step++) {
      const area = [30 + 2 * (step >> 1), 40, 50 + 2 * (step >> 1), 70];
      for (const each of [plain, compact]) each.send({ type: "watch", area });
      await scene.advance(0.9);
      await Promise.all([plain.flush(), compact.flush()]);
      const { agents } = await scene.get("/agents");
      const inside = agents.filter(({ at }) => gapTo(area, at) <= 0);
      const near = agents.filter(({ at }) => gapTo(area, at) <= 12.5);
      expect(compact.copy.agents).toEqual(expect.arrayContaining(inside));
      expect(near).toEqual(expect.arrayContaining(compact.copy.agents));

      const spans = ({ at, action }) => {
        const [xs, ys] = [0, 1].map((axis) => (action?.path ?? [at]).map((point) => point[axis]));
        const [left, top, right, bottom] = area;
        return (
          Math.min(...xs) <= right && Math.max(...xs) >= left && Math.min(...ys) <= bottom && Math.max(...ys) >= top
        );
      };
      expect(plain.copy.agents).toEqual(sorted(agents.filter(spans)));
      farOff += plain.copy.agents.length - compact.copy.agents.length;
    }
    expect(farOff).toBeGreaterThan(0);
  },
);

test("an area may be vast, or very far away", async () => {
  const scene = await sceneOf(walkers());
  const watcher = await watch(scene, { compact: true, query: "area=0,0,1,1" });
  const shownIn = async (area) => {
    watcher.send({ type: "watch", area });
    await watcher.flush();
    return watcher.copy.agents.length;
  };
  expect(await shownIn([-1e308, -1e308, 1e308, 1e308])).toBe(40);
  expect(await shownIn([1e300, 1e300, 1e300, 1e300])).toBe(0);
  expect(await shownIn([-1e9, 60, 1e9, 61])).toBe(40);
});
