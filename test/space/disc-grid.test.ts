import { expect, test } from "vitest";
import { distance } from "../../src/core/geometry.ts";
import { DiscGrid } from "../../src/movement/disc-grid.ts";
import { dice } from "./maps.ts";

test("as discs come and go, searches agree with a look at every one", () => {
  const roll = dice(11);
  const anywhere = () => [roll(1_200) / 100 - 6, roll(1_200) / 100 - 6, [0, 0.4, 3][roll(3)]];
  const grid = new DiscGrid(0.9);
  const discs = [];
  let overlaps = 0;
  for (let id = 0; id < 600; id++) {
    const [at, radius] = [anywhere(), [0.3, 0.9][roll(2)]];
    discs.push({ id, at, radius, key: grid.add(id, at, radius) });
    if (roll(5) < 4) for (const gone of discs.splice(roll(discs.length), 1)) grid.remove(gone.id, gone.key);

    const place = anywhere();
    const others = discs.filter((disc) => disc.id !== id);
    const overlapping = others.filter((disc) => distance(disc.at, place) < disc.radius + 0.333).map((disc) => disc.id);
    expect(grid.overlapping(place, 0.333, id).sort((a, b) => a - b)).toEqual(overlapping);
    overlaps += overlapping.length;

    const [x, y] = [place[0] + roll(400) / 100 - 2, place[1] + roll(400) / 100 - 2];
    const isTaken = others.some(
      ({ at, radius }) => Math.abs(at[2] - place[2]) < 1.5 && Math.hypot(at[0] - x, at[1] - y) < radius + 0.333,
    );
    expect(grid.around(place, 3, 0.333, id).inTheWay(x, y, roll(40)) >= 0).toBe(isTaken);
  }
  expect(overlaps).toBeGreaterThan(100);
});
