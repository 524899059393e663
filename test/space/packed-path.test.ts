import fc from "fast-check";
import { expect, test } from "vitest";
import { packPath, unpackPath } from "../../src/space/packed-path.ts";
import { centre, terrainOf } from "./maps.ts";

test("a path is stored as its ends and its straight stretches", () => {
  const path = terrainOf("......", "#####.", "#####.", "#####.").path([0.2, 0.5], [5.5, 3.5]);
  expect(packPath(path)).toEqual([
    [0.2, 0.5],
    [1.5, 0.5],
    [1, 0, 4],
    [0, 1, 3],
  ]);
});

test("any points come back exactly", () => {
  const coordinate = fc.constantFrom(-1.5, -0.5, -0.5000000000000001, 0, 0.5, 1, 1.25, 1.5, 2.5, 256.5, 1e9 - 0.5);
  const property = fc.property(fc.array(fc.tuple(coordinate, coordinate), { size: "medium" }), (path) => {
    expect(unpackPath(JSON.parse(JSON.stringify(packPath(path))))).toEqual(path);
  });
  fc.assert(property, { seed: 8, numRuns: 300 });
});

test("a point with a height or a map is not taken for a run", () => {
  const path = [centre(0, 0), [1.5, 0.5, 3], [1, 0, 4], [2.5, 0.5, 0, "inn"], centre(3, 0), centre(4, 0)];
  expect(unpackPath(JSON.parse(JSON.stringify(packPath(path))))).toEqual(path);
});
