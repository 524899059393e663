import { expect, test } from "vitest";
import { example } from "./example.ts";

test("a unit boots, hands over to its builder, and builds until nothing is left", () => {
  const camp = example("units").advance(120);
  expect(camp.control("worker1")).toEqual(["boot 0", "build 2"]);
  expect(camp.scene.entities().map(({ blackboard }) => blackboard.progress)).toEqual([10, 10, 10]);
  expect(camp.agent("worker1").behaviour).toBe(null);
});

test("a hit calls an election: the unit puts its tools away, flees, and comes back", () => {
  const camp = example("units", "worker1")
    .advance(6)
    .signal("damaged", { from: [2, 4] }, "worker1")
    .advance(10);
  expect(camp.control("worker1").map((each) => each.split(" ")[0])).toEqual(["boot", "build", "flee", "build"]);
  expect(camp.emitted("worker1")).toContain("toolsAway 6.1");
  expect(camp.actionNames("worker1").slice(0, 5)).toEqual(["powerUp", "hammer", "run", "catchBreath", "hammer"]);
});

test("a hit during the boot is remembered until the boot is over", () => {
  expect(
    example("units", "worker1")
      .signal("damaged", { from: [0, 4] }, "worker1")
      .advance(2)
      .control("worker1"),
  ).toEqual(["boot 0", "flee 2"]);
});
