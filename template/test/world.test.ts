import { createScene } from "townsfolk";
import { expect, test } from "vitest";
import { extensions } from "../src/extensions.ts";
import world from "../world.yaml?raw";

test("the world has no warnings", () => {
  expect(createScene(world, extensions).warnings).toEqual([]);
});

test("Mara waves, and goes back to her dough", () => {
  const town = createScene(world, extensions).advance(2);
  expect(town.offer("mara", { kind: "Greet" }).accepted).toBe(true);
  expect(town.advance(5).actionsOf("mara")).toEqual(["knead", "wave", "knead"]);
});
