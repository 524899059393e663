// The host paces a scene by its steps, so a step of any kind of work should take about the same time.
import { Scene } from "../src/scene/scene.ts";
import { loadWorld } from "../src/world/load.ts";
import { STEPS_PER_MS } from "../workers/core/limits.ts";
import { figure, type Row, range } from "./measure.ts";
import { town, withSight } from "./town.ts";

const STEPS = 3_000_000;
const extensions = { tasks: { idle: { update: () => "running" as const } } };

const crowd = (steps: object[], more = {}) => ({
  behaviours: { busy: { priority: 1, steps } },
  archetypes: { person: { behaviours: ["busy"] } },
  agents: [{ id: "person", archetype: "person", count: 200, at: [1.5, 1.5] }],
  ...more,
});

const cellOfRooms = (x: number, y: number) => ((x % 16 === 0) !== (y % 16 === 0) && (x + y) % 8 !== 0 ? "#" : ".");
const rooms = range(256).map((y) => range(256).reduce((row, x) => row + cellOfRooms(x, y), ""));
const counter = (key: string) => ({ do: { wait: 0.1 }, changes: [{ key, add: 1 }] });

const KINDS = {
  "a town of 2,000": town(2_000),
  sight: withSight(town(200)),
  "long paths": crowd([{ goTo: ["random() * 256", "random() * 256"] }], { map: { rows: rooms } }),
  plans: crowd([{ set: { x: 0, y: 0 } }, { achieve: "x == 6 && y == 6" }], {
    blackboard: { x: 0, y: 0 },
    mappings: { x: counter("x"), y: counter("y") },
  }),
  "plain updates": crowd([{ play: "wave", for: 0.1 }]),
  "empty tasks": crowd([{ task: "idle" }]),
};

export async function measureSteps(): Promise<Row[]> {
  return Object.entries(KINDS).map(([kind, world]) => {
    const scene = Scene.create(loadWorld(world, extensions));
    scene.advanceTo(Number.MAX_SAFE_INTEGER, STEPS);
    const [stepsBefore, cpuBefore] = [scene.steps, process.cpuUsage()];
    scene.advanceTo(Number.MAX_SAFE_INTEGER, STEPS);
    const { user, system } = process.cpuUsage(cpuBefore);
    const rate = ((scene.steps - stepsBefore) * 1_000) / (user + system);
    const against = `the host's ${figure(STEPS_PER_MS)}`;
    const result = figure(rate / STEPS_PER_MS, "x");
    return { work: `Steps in a millisecond of ${kind}`, ours: figure(rate), against, result, target: "within 3 x" };
  });
}
