import assert from "node:assert/strict";
import { Scene } from "../src/scene/scene.ts";
import { loadWorld } from "../src/world/load.ts";
import { factions, porters, strollers, strollersWithSight, visitors } from "./crowds.ts";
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

export async function measureSight(): Promise<Row[]> {
  const [seeing, blind] = [settled(strollersWithSight(1_000), 30), settled(strollers(1_000), 30)];
  const took = await medianTimes({ seeing: () => seeing.advance(30), blind: () => blind.advance(30) }, 15);
  assert.equal(seeing.seq, blind.seq, "the two crowds did different work");
  return [
    {
      work: "1,000 strollers with sight, an agent-tick",
      ours: figure(perAgentTick(took.seeing, 1_000, 30), "ns"),
      against: `without sight, ${figure(perAgentTick(took.blind, 1_000, 30), "ns")}`,
      result: times(took.seeing / took.blind),
      target: "at most 6 x",
    },
  ];
}

/** What each agent costs among ten times as many, at the same density. */
async function growthOf(name: string, worldOf: (count: number) => unknown, count: number): Promise<Row> {
  const [many, few] = [settled(worldOf(10 * count)), settled(worldOf(count))];
  const took = await medianTimes({ many: () => many.advance(10), few: () => few.advance(100) }, 15);
  return {
    work: `${figure(10 * count)} ${name}, an agent-tick`,
    ours: figure(perAgentTick(took.many, 10 * count, 10), "ns"),
    against: `${figure(count)}, ${figure(perAgentTick(took.few, count, 100), "ns")}`,
    result: times(took.many / took.few),
    target: "at most 1.5 x",
  };
}

export const measureGrowth = async (): Promise<Row[]> => [
  await growthOf("with sight", factions, 200),
  await growthOf("who visit the nearest agent", visitors, 200),
  await growthOf("who fetch the nearest item", porters, 200),
];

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
