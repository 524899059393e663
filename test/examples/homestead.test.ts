import { expect, test } from "vitest";
import { example, isDoing, playUntil } from "./example.ts";

const villagers = ["edda", "finn", "gwen"];
const nodesOf = (tree) => [tree, ...tree.children.flatMap(nodesOf)];

function treeOf(farm, villager) {
  const { tree } = farm.why(villager).plans.find(({ status }) => status === "running");
  return nodesOf(tree).find(({ mapping }) => mapping === "fellTree").target;
}

test("a cold villager fetches an axe, fells a tree, lights the fire and warms up", () => {
  const farm = example("homestead", "edda").advance(35);
  expect(farm.events("plan.ended")).toMatchObject([
    { steps: ["fetchAxe", "fellTree", "lightFire", "warmUp"], status: "finished" },
  ]);
  expect(farm.agent("edda").needs.warmth).toBeLessThan(0.2);
});

test("they do not go for the same tree", () => {
  const farm = example("homestead");
  expect(new Set(villagers.map((villager) => treeOf(farm, villager))).size).toBe(3);
});

test("one whose tree is taken away plans again, for another", () => {
  const farm = playUntil(example("homestead", "edda"), isDoing("edda", "chop"));
  const first = treeOf(farm, "edda");
  playUntil(farm.remove(first), (farm) => farm.events("plan.started").length === 2);
  expect(farm.events("plan.ended")).toMatchObject([{ status: "interrupted" }]);
  expect(farm.events("plan.started")[1].steps).toEqual(["fellTree", "lightFire", "warmUp"]);
  expect(treeOf(farm, "edda")).not.toBe(first);
});

test("in time each has cooked, eaten, warmed up and sat round the fire with another", () => {
  const farm = example("homestead").advance(400);
  for (const villager of villagers) {
    const done = farm
      .events("action.ended", villager)
      .flatMap(({ name, outcome }) => (outcome === "success" ? name : []));
    expect(done).toEqual(expect.arrayContaining(["cook", "eat", "warmHands", "chat"]));
  }
});
