import fc from "fast-check";
import { expect, test } from "vitest";
import { along, lengthOf } from "../../src/core/geometry.ts";
import { centre, terrainOf } from "./maps.ts";

const SEEDED = { seed: 11, numRuns: 150 };

/** Sides up to 70 cross the 32-cell words that the search reads. */
const maps = fc
  .record({ width: fc.integer({ min: 1, max: 70 }), height: fc.integer({ min: 1, max: 70 }), walls: fc.nat(45) })
  .chain(({ width, height, walls }) => {
    const cell = fc.tuple(fc.nat(width - 1), fc.nat(height - 1));
    return fc.record({
      rows: fc.integer({ min: 1, max: 2 ** 30 }).map((seed) => scatter(width, height, walls, seed)),
      from: cell,
      goals: fc.array(cell, { minLength: 20, maxLength: 20 }),
      doors: fc.array(cell, { maxLength: 8 }),
    });
  });

function scatter(width, height, percent, seed) {
  let state = seed;
  const cell = () => {
    state = (state * 48271) % 2147483647;
    return state % 100 < percent ? "#" : ".";
  };
  return Array.from({ length: height }, () => Array.from({ length: width }, cell).join(""));
}

function dijkstra(isOpen, from) {
  const lengths = new Map();
  const queue = [[0, ...from]];
  while (queue.length > 0) {
    const [length, x, y] = queue.sort((a, b) => b[0] - a[0]).pop();
    if (lengths.has(`${x},${y}`)) continue;
    lengths.set(`${x},${y}`, length);
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        const isFree = isOpen(x + dx, y + dy) && isOpen(x + dx, y) && isOpen(x, y + dy);
        if (isFree && !lengths.has(`${x + dx},${y + dy}`)) queue.push([length + Math.hypot(dx, dy), x + dx, y + dy]);
      }
    }
  }
  return (x, y) => lengths.get(`${x},${y}`) ?? Infinity;
}

const shut = (terrain, doors) => terrain.setDoors(doors.map((door) => ({ at: centre(...door) })));

test("a path is as short as Dijkstra's, to an open cell or to the side of a blocked one", () => {
  const property = fc.property(maps, ({ rows, from, goals, doors }) => {
    const isOpen = (x, y) => rows[y]?.[x] === "." && !doors.some((door) => door[0] === x && door[1] === y);
    fc.pre(isOpen(...from));
    const terrain = terrainOf(...rows);
    shut(terrain, doors);
    const lengthTo = dijkstra(isOpen, from);
    for (const [x, y] of goals) {
      const beside = Math.min(lengthTo(x - 1, y), lengthTo(x + 1, y), lengthTo(x, y - 1), lengthTo(x, y + 1));
      if (!isOpen(x, y) && beside === Infinity) continue;
      const path = terrain.path(centre(...from), centre(x, y));
      expect(path ? lengthOf(path) : Infinity).toBeCloseTo(isOpen(x, y) ? lengthTo(x, y) : beside, 9);
    }
  });
  fc.assert(property, SEEDED);
});

test("a path moves a cell at a time and is passable from any point along it", () => {
  const property = fc.property(maps, fc.nat(100), ({ rows, from, goals }, percent) => {
    const terrain = terrainOf(...rows);
    for (const goal of goals) {
      const path = terrain.path(centre(...from), centre(...goal));
      if (!path) continue;
      expect(path.slice(1).every((point, i) => lengthOf([path[i], point]) < 1.5)).toBe(true);
      expect(terrain.isPassable(path)).toBe(true);
      const { at, next } = along(path, (lengthOf(path) * percent) / 100);
      expect(terrain.isPassable([at, ...path.slice(next)])).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});

test("a path does not depend on what was asked, or on which doors were shut, before", () => {
  const property = fc.property(maps, ({ rows, from, goals, doors }) => {
    const pathsOn = (terrain, cells) => cells.map((goal) => terrain.path(centre(...from), centre(...goal)));
    const used = terrainOf(...rows);
    shut(used, goals);
    pathsOn(used, goals);
    shut(used, doors);
    pathsOn(used, goals.toReversed());
    const fresh = terrainOf(...rows);
    shut(fresh, doors);
    expect(JSON.stringify(pathsOn(used, goals))).toBe(JSON.stringify(pathsOn(fresh, goals)));
  });
  fc.assert(property, SEEDED);
});

test("sight is the same both ways", () => {
  const property = fc.property(maps, fc.constantFrom(0, 0.1, 0.5), ({ rows, from, goals }, offset) => {
    const terrain = terrainOf(...rows);
    const [eye, ...others] = [from, ...goals].map(([x, y]) => [x + offset, y + offset]);
    expect(others.map((other) => terrain.canSee(eye, other))).toEqual(
      others.map((other) => terrain.canSee(other, eye)),
    );
  });
  fc.assert(property, SEEDED);
});
