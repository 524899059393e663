import { expect, test } from "vitest";
import { jobOf, running, sceneOf, withAnn } from "./scene-of.ts";

const wolfAt = (x) => ({ id: "wolf", at: [x, 0.5] });

test("a flight takes no short cut by a portal that is behind the threat", () => {
  const play = running(
    { flee: "wolf", until: 14 },
    {
      map: { rows: [".".repeat(30)] },
      entities: [wolfAt(9.5), { id: "in", at: [8.5, 0.5], portal: { to: "out" } }, { id: "out", at: [22.5, 0.5] }],
      ann: { at: [10.5, 0.5] },
    },
  ).advance(20);
  expect([play.result, play.events("portal.crossed")]).toEqual(["success 13", []]);
});

test.each([
  ["an open door", { at: [4.5, 0.5], portal: { to: "step" } }, "success", "yard"],
  ["a shut door", { at: [4.5, 0.5], portal: { to: "step", when: false } }, "failure", "room"],
  ["a door behind the threat", { at: [0.5, 0.5], portal: { to: "step" } }, "failure", "room"],
])("a flight from a small room with %s", (_, door, outcome, map) => {
  const play = running(
    { flee: "wolf" },
    {
      maps: { room: { rows: ["....."] }, yard: { rows: ["..."] } },
      entities: [wolfAt(1.5), { id: "door", ...door }, { id: "step", map: "yard", at: [0.5, 0.5] }],
      ann: { at: [2.5, 0.5] },
    },
  ).advance(5);
  expect([play.result.split(" ")[0], play.agent().map]).toEqual([outcome, map]);
});

test("a flight keeps to its route through two portals, and does not turn back between them", () => {
  const play = running(
    { flee: "wolf", until: 6 },
    {
      map: { rows: ["#..#.......", "..#........", ".#.#......#"] },
      entities: [
        { id: "wolf", at: [7.5, 1.5] },
        { id: "hatch", at: [3.5, 2.5], portal: { to: "loft" } },
        { id: "loft", at: [5.5, 0.5] },
        { id: "window", at: [4.5, 0.5], portal: { to: "roof" } },
        { id: "roof", at: [2.5, 0.5] },
      ],
      ann: { at: [5.5, 2.5] },
    },
  ).advance(20);
  expect(play.events("portal.crossed").map(({ portal }) => portal)).toEqual(["hatch", "window"]);
  expect(play.result).toMatch(/^success/);
});

test("a flight that a portal takes to a dead end, short of its distance, fails", () => {
  const play = running(
    { flee: "wolf", until: 20 },
    {
      map: { rows: [".".repeat(10)] },
      entities: [wolfAt(0.5), { id: "in", at: [3.5, 0.5], portal: { to: "out" } }, { id: "out", at: [9.5, 0.5] }],
      ann: { at: [2.5, 0.5] },
    },
  ).advance(20);
  expect([play.result.split(" ")[0], play.agent().at]).toEqual(["failure", [9.5, 0.5]]);
});

test("why says that an agent is cornered", () => {
  const world = { map: { rows: [".."] }, entities: [wolfAt(1.5)], ann: { at: [0.5, 0.5] } };
  const play = sceneOf(withAnn({ ...world, jobs: { work: jobOf({ flee: "wolf" }) } }));
  expect(play.advance(1).why().summary).toMatch(/it was cornered/);
});
