import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { draw } from "../../src/core/random.ts";
import { Scene } from "../../src/scene/scene.ts";
import { loadWorld } from "../../src/world/load.ts";
import { figure, type Row, range } from "../measure.ts";
import { COMPACT, PLAIN, Player } from "./player.ts";
import { withFirstRelease } from "./release.ts";
import { SCENE, type Server, withScene } from "./server.ts";

const ROOM = 16;
const ROOMS = 32;
const START = "06:59";
const STAGGER = 60;

const isWall = (x: number, y: number) => (x % ROOM === 0 && y % ROOM !== 8) || (y % ROOM === 0 && x % ROOM !== 8);

/** A map of 512 x 512 in rooms. A second after the start a shift begins, and everyone's work is in a random room. */
export function rush(people: number, archetype = {}) {
  const stream = { random: 1 };
  const below = (count: number) => Math.floor(draw(stream) * count);
  const place = () => range(2).map(() => below(ROOMS) * ROOM + 2.5 + below(12));
  const side = range(ROOM * ROOMS);
  const duties = [{ steps: [{ goTo: "work", play: "work", for: 600 }] }];
  return {
    clock: { mode: "manual", start: START },
    map: { rows: side.map((y) => side.map((x) => (isWall(x, y) ? "#" : ".")).join("")) },
    blackboard: { work: null },
    jobs: { worker: { shift: { from: "07:00", to: "19:00" }, duties, offShift: [{ play: "sleep", for: 600 }] } },
    archetypes: { worker: { job: "worker", ...archetype } },
    agents: range(people).map((i) => ({
      id: `a${i}`,
      archetype: "worker",
      at: place(),
      blackboard: { work: place() },
    })),
  };
}

const advance = (server: Server, seconds: number) => server.call("POST", `${SCENE}/advance`, { seconds });

/** The largest snapshot of the middle of the map, at several times in the rush. */
async function largestSnapshots(server: Server): Promise<{ compact: number; plain: number }> {
  const largest = { compact: 0, plain: 0 };
  for (const seconds of [2, 60, 60]) {
    await advance(server, seconds);
    for (const [form, protocols] of [["compact", COMPACT] as const, ["plain", PLAIN] as const]) {
      const { snapshot, socket } = await Player.join(server, "ana", { at: [264, 264], protocols });
      largest[form] = Math.max(largest[form], snapshot.length);
      socket.terminate();
    }
  }
  return largest;
}

export async function measureJoining(): Promise<Row[]> {
  const { compact, plain } = await withScene(rush(3_000), largestSnapshots);
  return [
    {
      work: "Joining a 40 x 30 area while 3,000 cross the map",
      ours: figure(compact / 1e3, "KB"),
      against: `plain frames, ${figure(plain / 1e3, "KB")}`,
      result: "",
      target: "under 300 KB",
    },
  ];
}

/** This thread's CPU time alone. The process's would add that of the compiler's threads, which hold up no tick. */
const threadMs = () => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "utf8"), 10) / 1e6;

function longestTickMs(world: object): number {
  const scene = Scene.create(loadWorld(world));
  let longest = 0;
  while (scene.t < STAGGER + 2) {
    const before = threadMs();
    scene.advanceTo(scene.tick + 1);
    longest = Math.max(longest, threadMs() - before);
  }
  const idle = scene.agents({ limit: 10_000 }).agents.filter(({ action }) => action?.name !== "work");
  assert.deepEqual(idle, [], "some have not set off");
  return longest;
}

/** The scene runs in real time, so that its object cannot hibernate while it is measured. */
async function heapInRush(server: Server): Promise<number> {
  const player = await Player.join(server, "ana", { at: [264, 264] });
  await advance(server, 2);
  await player.flush();
  const bytes = await server.heapBytes();
  player.socket.terminate();
  return bytes;
}

export async function measureRush(): Promise<Row[]> {
  const staggered = longestTickMs(rush(10_000, { stagger: STAGGER }));
  const together = longestTickMs(rush(10_000));
  const world = { ...rush(10_000), clock: { start: START } };
  const heap = await withScene(world, heapInRush);
  const released = await withFirstRelease((root) => withScene(world, heapInRush, root));
  return [
    {
      work: `A rush of 10,000 with a \`stagger\` of ${STAGGER} s, its longest tick`,
      ours: figure(staggered, "ms"),
      against: `with none, ${figure(together, "ms")}`,
      result: "",
      target: "under 100 ms",
    },
    {
      work: "The rush's heap in workerd, with one player",
      ours: figure(heap / 1e6, "MB"),
      against: `0.1.0, ${figure(released / 1e6, "MB")}`,
      result: "",
      target: "under 90 MB",
    },
  ];
}
