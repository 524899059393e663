import { expect, test } from "vitest";
import { distance } from "../../src/core/geometry.ts";

test("a distance counts height, and ends at the edge of a map", () => {
  expect(distance([0, 0], [3, 0, 4])).toBe(5);
  expect(distance([0, 0, 0, "inn"], [3, 4, 0, "inn"])).toBe(5);
  expect(distance([0, 0, 0, "inn"], [3, 4])).toBe(5);
  expect(distance([0, 0, 0, "inn"], [0, 0, 0, "town"])).toBe(Number.POSITIVE_INFINITY);
});
