import fc from "fast-check";
import { expect, test } from "vitest";
import { centre, dice, terrainOf } from "./maps.ts";

/** A house in a street, with a doorway anywhere, outer corners that may be cut off, and furniture against its walls. */
function houseOf(seed) {
  const roll = dice(seed);
  const [width, height] = [7 + roll(8), 7 + roll(8)];
  const isInside = (x, y) => x >= 2 && y >= 2 && x < width + 2 && y < height + 2;
  const cells = Array.from({ length: height + 4 }, (_, y) =>
    Array.from({ length: width + 4 }, (_, x) => {
      const [isSide, isEnd] = [x === 1 || x === width + 2, y === 1 || y === height + 2];
      const isStreet = x === 0 || y === 0 || x === width + 3 || y === height + 3;
      return isStreet || isInside(x, y) || (isSide && isEnd && roll(2)) ? "." : "#";
    }),
  );
  const size = [1 + roll(3), 1 + roll(3)];
  const corner = [width, height].map((side, axis) => 2 + [0, side - size[axis], roll(side - size[axis])][roll(3)]);
  const furniture = Array.from({ length: size[0] * size[1] }, (_, i) => [
    corner[0] + (i % size[0]),
    corner[1] + Math.floor(i / size[0]),
  ]);
  for (const [x, y] of furniture) cells[y][x] = "#";
  const [doorX, doorY] = [2 + roll(width), 2 + roll(height)];
  const [door, mat] = [
    [
      [doorX, 1],
      [doorX, 2],
    ],
    [
      [1, doorY],
      [2, doorY],
    ],
  ][roll(2)];
  fc.pre(cells[mat[1]][mat[0]] === ".");
  cells[door[1]][door[0]] = ".";
  return { rows: cells.map((row) => row.join("")), furniture, door, mat, isInside };
}

test("furniture in a house is reached and left from inside, and not at all from the street once the door is shut", () => {
  const property = fc.property(fc.noShrink(fc.integer({ min: 1, max: 2 ** 30 })), (seed) => {
    const { rows, furniture, door, mat, isInside } = houseOf(seed);
    const [open, locked] = [terrainOf(...rows), terrainOf(...rows)];
    locked.setDoors([{ at: centre(...door) }]);
    const street = centre(0, 0);
    for (const cell of furniture) {
      const at = centre(...cell);
      const stands = [
        open.path(street, at)?.at(-1),
        open.path(at, street)?.find((point) => open.isWalkable(point)),
        locked.path(centre(...mat), at)?.at(-1),
      ];
      const picture = `${cell} in\n${rows.join("\n")}`;
      expect(
        stands.map((stand) => stand && isInside(...stand)),
        picture,
      ).toEqual([true, true, true]);
      expect([locked.path(street, at), locked.path(at, street)].some(Boolean), picture).toBe(false);
    }
  });
  fc.assert(property, { seed: 3, numRuns: Number(process.env.RUNS ?? 600) });
});

test("an oven between two counters is reached by its inner corner only", () => {
  const house = terrainOf("........", "..#####.", ".###..#.", ".##...#.", ".#....#.", ".####.#.", "........");
  expect(house.path(centre(0, 0), centre(2, 2)).at(-1)).toEqual(centre(3, 3));
});

test("a bed in an alcove is not reached through the alcove's shut door", () => {
  const inn = terrainOf("#####", "#####", "##.##", ".....");
  expect(inn.path(centre(0, 3), centre(2, 1)).at(-1)).toEqual(centre(2, 2));
  inn.setDoors([{ at: centre(2, 2) }]);
  expect(inn.path(centre(0, 3), centre(2, 1))).toBeNull();
});

test.each([
  [1, 2],
  [1, 3],
  [2, 2],
  [3, 6],
])("a door %i wide and %i thick is reached from either side", (wide, thick) => {
  const yard = ".".repeat(wide + 2);
  const gate = terrainOf(yard, ...Array(thick).fill(`#${".".repeat(wide)}#`), yard);
  const door = { at: [1 + wide / 2, 1 + thick / 2], size: [wide, thick] };
  gate.setDoors([door]);
  expect([0, thick + 1].map((y) => gate.path(centre(0, y), door.at).at(-1)[1])).toEqual([0.5, thick + 1.5]);
  expect(gate.path(centre(0, 0), centre(0, thick + 1))).toBeNull();
});
