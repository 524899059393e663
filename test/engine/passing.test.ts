import { expect, test } from "vitest";
import { distance } from "../../src/core/geometry.ts";
import { createScene } from "../../src/index.ts";

const FRAME = 1 / 60;
const open = (height) => Array(height).fill(".".repeat(12));

/** Each walk is [from, to, speed]. One with no `to` stands still. */
const street = (rows, ...walks) =>
  createScene({
    map: { rows },
    jobs: Object.fromEntries(
      walks.map(([from, to = from], i) => [`n${i}`, { duties: [{ steps: [{ goTo: to, play: "stand", for: 99 }] }] }]),
    ),
    archetypes: Object.fromEntries(walks.map(([, , speed], i) => [`n${i}`, { job: `n${i}`, radius: 0.3, speed }])),
    agents: walks.map(([at], i) => ({ id: `n${i}`, archetype: `n${i}`, at })),
  });

/** Draws the first two agents frame by frame. */
function film(scene, seconds) {
  const frames = Array.from({ length: seconds / FRAME }, () => {
    scene.advance(FRAME);
    return ["n0", "n1"].map((id) => scene.positionOf(id)).map(({ x, y }) => [x, y]);
  });
  const strides = frames.slice(1).flatMap((frame, i) => frame.map((at, k) => distance(at, frames[i][k])));
  return {
    frames,
    closest: Math.min(...frames.map(([a, b]) => distance(a, b))),
    fastest: Math.max(...strides) / FRAME,
  };
}

const [WEST, EAST] = [
  [0.5, 1.5],
  [11.5, 1.5],
];

test.each([
  ["meet head on", open(3), [EAST, WEST]],
  ["meet in a corridor", ["#".repeat(12), ...open(1), "#".repeat(12)], [EAST, WEST]],
  [
    "cross",
    open(8),
    [
      [4.5, 5.5],
      [4.5, 0.5],
    ],
  ],
  ["overtake", open(3), [[2.5, 1.5], [10.5, 1.5], 0.8]],
  ["are walking and standing", open(3), [[5.5, 1.5]]],
  ["are walking and standing by a wall", open(2), [[5.5, 1.45]]],
])("two who %s are drawn stepping smoothly round each other, and end where they should", (_, rows, other) => {
  const scene = street(rows, [WEST, EAST], other);
  const { frames, closest, fastest } = film(scene, 12);
  expect(closest).toBeGreaterThan(0.55);
  expect(fastest).toBeLessThan(2.5);
  expect(frames.at(-1)).toEqual(scene.agents().map(({ at }) => at));
});

test("someone who stands is drawn just there", () => {
  const { frames } = film(street(open(3), [WEST, EAST], [[5.5, 1.5]]), 9);
  expect(new Set(frames.map(([, stander]) => String(stander)))).toEqual(new Set(["5.5,1.5"]));
});

test("a walker who is held in the middle of a step aside does not jump back", () => {
  const scene = street(open(3), [WEST, EAST], [EAST, WEST]);
  const before = film(scene, 3.6).frames.at(-1)[0];
  scene.apply({ type: "pause", agent: "n0" });
  const { frames, fastest } = film(scene, 2);
  expect(before[1]).not.toBeCloseTo(1.5, 1);
  expect(frames[0][0][1]).toBeCloseTo(before[1], 1);
  expect(fastest).toBeLessThan(2.5);
});

test("a single look, with no frame before it, also finds them apart", () => {
  const scene = street(open(3), [WEST, EAST], [EAST, WEST]).advance(4);
  expect(Math.abs(scene.positionOf("n0").y - scene.positionOf("n1").y)).toBeGreaterThan(0.55);
});
