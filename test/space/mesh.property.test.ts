import fc from "fast-check";
import { expect, test } from "vitest";
import { bakeWorld } from "../../src/bake/bake-world.ts";
import { along, lengthOf } from "../../src/core/geometry.ts";
import { createNavigation } from "../../src/space/create-navigation.ts";
import { runs } from "../properties/play.ts";
import { levelOfRows } from "./levels.ts";
import { centre, load } from "./maps.ts";

const SIDE = 9;
const COSTS = { ",": { cost: 3 } };

const cell = fc.tuple(fc.nat(SIDE - 1), fc.nat(SIDE - 1));
const layout = fc.record({
  cells: fc.array(fc.constantFrom(...".....,##"), { minLength: SIDE ** 2, maxLength: SIDE ** 2 }),
  doors: fc.array(cell, { maxLength: 3 }),
  walks: fc.array(fc.tuple(cell, cell), { minLength: 30, maxLength: 30 }),
});

test("a mesh joins the same places as its grid, by paths that keep out of walls and doors and cost about the same", () => {
  fc.assert(
    fc.property(layout, ({ cells, doors, walks }) => {
      const rows = cells.join("").match(/.{9}/g);
      const { map } = bakeWorld({ map: { mesh: levelOfRows(rows), terrain: COSTS, walker: { radius: 0.15 } } });
      const [mesh, grid] = [map, { rows, terrain: COSTS, smooth: true }].map((each) =>
        createNavigation(load(each).ground),
      );
      for (const navigation of [mesh, grid]) navigation.setDoors(doors.map((door) => ({ at: centre(...door) })));
      for (const [from, to] of walks.map((ends) => ends.map((end) => centre(...end)))) {
        if (!grid.isWalkable(from) || !grid.isWalkable(to)) continue;
        const [path, expected] = [mesh.path([...from, 0], [...to, 0]), grid.path(from, to)];
        expect(path === null, `${from} to ${to}`).toBe(expected === null);
        if (!path) continue;
        for (let gone = 0; gone < lengthOf(path); gone += 0.1) expect(grid.isWalkable(along(path, gone).at)).toBe(true);
        expect([mesh.isPassable(path), path.at(-1)]).toEqual([true, [...to, 0]]);
        expect(mesh.costOf(path)).toBeLessThan(1.25 * grid.costOf(expected) + 0.5);
      }
    }),
    runs(15),
  );
});
