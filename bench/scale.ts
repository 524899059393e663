import assert from "node:assert/strict";
import { Scene } from "../src/scene/scene.ts";
import { loadWorld } from "../src/world/load.ts";
import { figure, medianTimes, type Row, retained, times } from "./measure.ts";
import { town } from "./town.ts";

const perAgentTick = (ms: number, agents: number, seconds: number) => (ms * 1e6) / (agents * seconds * 10);

/** A scene that has run past its first minutes, in which every agent starts walking at once. */
const settled = (document: unknown, seconds = 180) => Scene.create(loadWorld(document)).advance(seconds);

export async function measureTown(): Promise<Row[]> {
  const { bytes, kept: large } = retained(() => settled(town(10_000)));
  const small = settled(town(1_000));
  const [sleeping, wakeful] = [false, true].map((everyTick) =>
    Scene.restore(large.world, large.checkpoint(), { everyTick }),
  ) as [Scene, Scene];
  const modes = await medianTimes({ sleeping: () => sleeping.advance(3), wakeful: () => wakeful.advance(3) }, 7);
  assert.deepEqual(sleeping.keptEvents(), wakeful.keptEvents(), "the two modes did different work");
  const sizes = await medianTimes({ large: () => large.advance(20), small: () => small.advance(20) });
  const [each, eachSmall] = [perAgentTick(sizes.large, 10_000, 20), perAgentTick(sizes.small, 1_000, 20)];
  const work = "Town of 10,000";
  return [
    {
      work: `${work}, an agent-tick`,
      ours: figure(perAgentTick(modes.sleeping, 10_000, 3), "ns"),
      against: `every-tick mode, ${figure(perAgentTick(modes.wakeful, 10_000, 3), "ns")}`,
      result: `${times(modes.wakeful / modes.sleeping)} faster`,
      target: "10 x",
    },
    {
      work: `${work}, cost for each agent`,
      ours: figure(each, "ns"),
      against: `town of 1,000, ${figure(eachSmall, "ns")}`,
      result: times(each / eachSmall),
      target: "at most 1.5 x",
    },
    { work: `${work}, heap`, ours: figure(bytes / 1e6, "MB"), against: "", result: "", target: "under 64 MB" },
  ];
}

/** Two factions stroll about, one to every 25 square tiles, and stop to stare at each other. */
function crowd(count: number) {
  const side = Math.round(Math.sqrt(count * 25));
  const stroll = {
    goTo: [0, 1].map((axis) => `clamp(position(self)[${axis}] + random() * 20 - 10, 0, ${side})`),
    for: 1,
  };
  const archetype = (faction: string, enemy: string) => ({
    behaviours: ["roam"],
    faction,
    hostile: [enemy],
    senses: { sight: { range: 8, angle: 120, memory: 3 } },
  });
  return {
    behaviours: {
      roam: {
        priority: 1,
        steps: [{ select: [{ when: "sees('hostile')", cooldown: 5, play: "stare", for: 1 }, stroll] }],
      },
    },
    archetypes: { red: archetype("red", "blue"), blue: archetype("blue", "red") },
    agents: Array.from({ length: count }, (_, i) => ({
      id: `a${i}`,
      archetype: i % 2 ? "red" : "blue",
      at: [((i * 0.618034) % 1) * side, (i / count) * side],
    })),
  };
}

export async function measureSight(): Promise<Row[]> {
  const [many, few] = [settled(crowd(2_000), 10), settled(crowd(200), 10)];
  const took = await medianTimes({ many: () => many.advance(5), few: () => few.advance(50) });
  const [each, eachOfFew] = [perAgentTick(took.many, 2_000, 5), perAgentTick(took.few, 200, 50)];
  const against = `200 at the same density, ${figure(eachOfFew, "ns")}`;
  return [
    {
      work: "2,000 with sight, an agent-tick",
      ours: figure(each, "ns"),
      against,
      result: times(each / eachOfFew),
      target: "at most 1.5 x",
    },
  ];
}

/** Waking is everything between the stored texts and the end of the first tick. */
export async function measureWaking(): Promise<Row[]> {
  const scene = settled(town(1_000));
  const [document, checkpoint] = [JSON.stringify(scene.world.document), scene.checkpoint()];
  const wake = () => Scene.restore(loadWorld(JSON.parse(document)), checkpoint).advance(0.1);
  const took = await medianTimes({ wake, parse: () => JSON.parse(checkpoint) }, 31, 10);
  assert.deepEqual(wake().agents(), scene.advance(0.1).agents(), "the woken scene differs");
  const against = `JSON.parse of its ${figure(checkpoint.length / 1e3, "KB")}, ${figure(took.parse, "ms")}`;
  return [
    {
      work: "Waking a town of 1,000",
      ours: figure(took.wake, "ms"),
      against,
      result: times(took.wake / took.parse),
      target: "at most 5 x",
    },
  ];
}
