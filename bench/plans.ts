import assert from "node:assert/strict";
import { Scene } from "../src/scene/scene.ts";
import { loadWorld } from "../src/world/load.ts";
import { figure, medianTimes, type Row, range } from "./measure.ts";

const AGENTS = 200;
const sated = { key: "needs.hunger", add: -1 };

const supper = {
  blackboard: { axe: false, wood: 0, fire: false },
  mappings: {
    cook: { requires: ["fire"], target: { tag: "hearth" }, changes: [sated] },
    light: {
      requires: ["wood >= 2"],
      target: { tag: "hearth" },
      changes: [
        { key: "wood", add: -2 },
        { key: "fire", set: true },
      ],
    },
    chop: { requires: ["axe"], target: { tag: "tree" }, cost: 4, changes: [{ key: "wood", add: 1 }] },
    gather: { target: { tag: "tree" }, cost: 15, changes: [{ key: "wood", add: 1 }] },
    fetchAxe: { target: { tag: "shed" }, changes: [{ key: "axe", set: true }] },
  },
  entities: ["hearth", "shed", "tree", "tree", "tree"].map((tag, i) => ({
    id: `${tag}${i}`,
    tags: [tag],
    at: [2 * i, i],
  })),
};

const harvest = {
  blackboard: { berries: 0 },
  mappings: {
    feast: { requires: ["berries >= 20"], changes: [sated] },
    pick: { changes: [{ key: "berries", add: 1 }] },
  },
};

const cluttered = {
  ...supper,
  blackboard: { ...supper.blackboard, ...Object.fromEntries(range(100).map((i) => [`other${i}`, 0])) },
  mappings: {
    ...supper.mappings,
    ...Object.fromEntries(range(100).map((i) => [`do${i}`, { changes: [{ key: `other${i}`, add: 1 }] }])),
  },
};

const PROBLEMS = [
  ["five steps with walks", supper, 5],
  ["gathering 20", harvest, 21],
  ["five steps among 100 unrelated mappings", cluttered, 5],
] as const;

/** Each agent makes one plan as its scene is created, so the time includes spawning it and starting the plan. */
export async function measurePlans(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [name, problem, length] of PROBLEMS) {
    const world = loadWorld({
      ...problem,
      needs: { hunger: { plans: true, level: 1 } },
      actionTypes: { work: { do: { wait: 1 } } },
      mappings: Object.fromEntries(
        Object.entries(problem.mappings).map(([key, mapping]) => [key, { ...mapping, type: "work" }]),
      ),
      archetypes: { villager: { needs: ["hunger"] } },
      agents: [{ id: "villager", archetype: "villager", count: AGENTS }],
    });
    const lengths = Scene.create(world)
      .keptEvents()
      .flatMap((event) => (event.type === "plan.started" ? [event.steps.length] : []));
    assert.deepEqual(lengths, range(AGENTS).fill(length));
    const { took } = await medianTimes({ took: () => Scene.create(world) });
    rows.push({
      work: `Plans a second, ${name}`,
      ours: figure((AGENTS / took) * 1_000),
      against: "",
      result: "",
      target: "",
    });
  }
  return rows;
}
