import fc from "fast-check";
import { expect, test } from "vitest";
import { along, distance, lengthOf } from "../../src/core/geometry.ts";
import { GridNavigation } from "../../src/space/grid/grid-navigation.ts";
import { centre, dice, load } from "./maps.ts";
import { objects, tiledMap, tiles } from "./tiled-files.ts";

const SEEDED = { seed: 5, numRuns: Number(process.env.RUNS ?? 60) };
const KINDS = { r: { cost: 0.7 }, g: { cost: 3 }, w: { blocks: "walking" }, s: { cost: 2, blocks: "sight" } };

/** A Tiled map with random terrain, edges and doors, and a plain model of it. */
function groundOf(seed) {
  const roll = dice(seed);
  const [width, height] = [2 + roll(90), 2 + roll(18)];
  const palette = ["....rgsw#", "..........#", "rrggggggggggggggggggggggw", "."][roll(4)];
  const specks = Array.from({ length: height }, () =>
    Array.from({ length: width }, () => palette[roll(palette.length)]),
  );
  // The search skips cells amid ground of one kind, so half of the maps have patches.
  const patch = roll(2) ? 1 : 3 + roll(5);
  const rows = specks.map((row, y) =>
    row.map((speck, x) => (roll(40) ? specks[y - (y % patch)][x - (x % patch)] : speck)),
  );
  const anyCell = () => [roll(width), roll(height)];
  const edges = Array.from({ length: roll(2) * roll((width * height) / 2) }, () => {
    const [x, y] = anyCell();
    return roll(2) ? [x, y, x + 1, y] : [x, y, x, y + 1];
  });
  const doors = Array.from({ length: roll(4) }, anyCell);
  // Only a large map searches with landmarks, so some are made large by solid rock below.
  const rock = Array(width > 45 && seed % 2 ? Math.ceil((128 * 128) / width) : 0).fill(Array(width).fill("#"));
  const layerOf = (name, key, tile) =>
    tiles(
      name,
      [...rows, ...rock].map((row) => row.map((cell) => (cell === key ? tile : " ")).join("")),
    );
  const lines = edges.map(([x, y, toX, toY]) => ({
    x: 0,
    y: 0,
    polyline: [
      { x: x * 16, y: y * 16 },
      { x: toX * 16, y: toY * 16 },
    ],
  }));
  const layers = [
    ...Object.keys(KINDS).map((key) => layerOf(key, key, ".")),
    layerOf("walls", "#", "#"),
    objects("Collisions", lines),
  ];
  const navigation = (smooth) => {
    const tiled = tiledMap(width, height + rock.length, layers);
    const made = new GridNavigation(load({ tiled, terrain: KINDS, blocked: { edges: true }, smooth }).ground);
    made.setDoors(doors.map((door) => ({ at: centre(...door) })));
    return made;
  };

  const isOpen = (x, y) => ".rgs".includes(rows[y]?.[x]) && !doors.some((door) => door[0] === x && door[1] === y);
  const walled = new Set(edges.map(String));
  const canSidestep = (x, y, dx, dy) => {
    const [cornerX, cornerY] = [x + Math.max(dx, 0), y + Math.max(dy, 0)];
    return (
      isOpen(x + dx, y + dy) && !walled.has(String([cornerX, cornerY, cornerX + Math.abs(dy), cornerY + Math.abs(dx)]))
    );
  };
  const canStep = (x, y, dx, dy) =>
    dx && dy
      ? canSidestep(x, y, dx, 0) &&
        canSidestep(x + dx, y, 0, dy) &&
        canSidestep(x, y, 0, dy) &&
        canSidestep(x, y + dy, dx, 0)
      : canSidestep(x, y, dx, dy);
  const cells = rows.flatMap((row, y) => row.map((_, x) => [x, y]));
  const open = cells.filter((cell) => isOpen(...cell));
  const obstacles = [
    ...edges.filter(([x, y, toX]) => (toX > x ? y : x) > 0),
    ...cells.filter((cell) => !isOpen(...cell)).map(([x, y]) => [x, y, x + 1, y + 1]),
  ];
  fc.pre(open.length > 0);
  return {
    width,
    height,
    navigation,
    canStep,
    open,
    obstacles,
    anyCell,
    roll,
    anyOpen: () => open[roll(open.length)],
    costAt: (x, y) => KINDS[rows[y][x]]?.cost ?? 1,
  };
}

function dijkstra({ canStep, costAt }, from) {
  const costs = new Map();
  const queue = [[0, ...from]];
  while (queue.length > 0) {
    const [cost, x, y] = queue.sort((a, b) => b[0] - a[0]).pop();
    if (costs.has(`${x},${y}`)) continue;
    costs.set(`${x},${y}`, cost);
    for (const dx of [-1, 0, 1]) {
      for (const dy of [-1, 0, 1]) {
        if (costs.has(`${x + dx},${y + dy}`) || !canStep(x, y, dx, dy)) continue;
        queue.push([cost + (Math.hypot(dx, dy) * (costAt(x, y) + costAt(x + dx, y + dy))) / 2, x + dx, y + dy]);
      }
    }
  }
  return (cell) => costs.get(String(cell)) ?? Infinity;
}

const forAnyGround = (check) =>
  fc.assert(
    fc.property(fc.noShrink(fc.integer({ min: 1, max: 2 ** 30 })), (seed) => check(groundOf(seed))),
    SEEDED,
  );

const samplesOf = (path, count) =>
  Array.from({ length: count }, (_, i) => along(path, (lengthOf(path) * (i + 0.5)) / count));

test("paths, regions and nearby places over terrain and edges agree with Dijkstra", () => {
  forAnyGround((ground) => {
    const navigation = ground.navigation(false);
    const from = ground.anyOpen();
    const start = centre(...from);
    const costTo = dijkstra(ground, from);
    const reached = ground.open.filter((cell) => costTo(cell) < Infinity).map((cell) => centre(...cell));
    for (let i = 0; i < 12; i++) {
      const to = ground.anyOpen();
      const path = navigation.path(start, centre(...to));
      expect(path ? navigation.costOf(path) : Infinity).toBeCloseTo(costTo(to), 9);
      expect(navigation.regionsAt(start)[0] === navigation.regionsAt(centre(...to))[0]).toBe(path !== null);
      if (path) expect(navigation.leastCost * lengthOf(path)).toBeLessThanOrEqual(costTo(to) + 1e-9);
    }
    expect([...navigation.standingPlacesNear(start, Infinity)].map(({ at }) => String(at)).sort()).toEqual(
      reached.map(String).sort(),
    );
    const target = centre(...ground.anyCell());
    const least = Math.min(...reached.map((at) => distance(at, target)));
    const nearest = navigation.nearestReachable(start, target);
    expect([distance(nearest, target), reached.map(String).includes(String(nearest))]).toEqual([least, true]);
  });
});

test("a place is clear all around if no wall, edge or door is within the margin", () => {
  forAnyGround((ground) => {
    const navigation = ground.navigation(false);
    for (let i = 0; i < 40; i++) {
      const [x, y] = ground.anyCell().map((n) => n + 0.05 + ground.roll(10) / 10);
      const isOnMap = x > 0.2 && y > 0.2 && x < ground.width - 0.2 && y < ground.height - 0.2;
      const isNear = (box) => x > box[0] - 0.2 && y > box[1] - 0.2 && x < box[2] + 0.2 && y < box[3] + 0.2;
      expect(navigation.isClearAround([x, y], 0.2)).toBe(isOnMap && !ground.obstacles.some(isNear));
    }
  });
});

test("a smooth path keeps a fifth of a tile clear, and costs what it says and no more than Dijkstra's", () => {
  forAnyGround((ground) => {
    const navigation = ground.navigation(true);
    const from = ground.anyOpen();
    const costTo = dijkstra(ground, from);
    for (let i = 0; i < 3; i++) {
      const to = ground.anyOpen();
      const path = navigation.path(centre(...from), centre(...to));
      expect(path !== null).toBe(costTo(to) < Infinity);
      if (!path) continue;
      const samples = samplesOf(path, 400).map(({ at }) => at);
      const isNear = ([x, y]) =>
        ground.obstacles.some(
          (box) => x > box[0] - 0.199 && y > box[1] - 0.199 && x < box[2] + 0.199 && y < box[3] + 0.199,
        );
      expect(samples.filter(isNear)).toEqual([]);
      const sampled =
        (samples.reduce((sum, at) => sum + ground.costAt(...at.map(Math.floor)), 0) / 400) * lengthOf(path);
      expect(Math.abs(navigation.costOf(path) - sampled)).toBeLessThanOrEqual(0.03 * sampled);
      expect(navigation.costOf(path)).toBeLessThanOrEqual(costTo(to) + 1e-6);
    }
  });
});

test("between any two places, a smooth path is no dearer, and either kind is passable from any point along it", () => {
  forAnyGround((ground) => {
    const [eightWay, smooth] = [false, true].map(ground.navigation);
    const anywhere = () => ground.anyCell().map((n) => n + ground.roll(10) / 10);
    for (let i = 0; i < 10; i++) {
      const ends = [anywhere(), anywhere()];
      const [plain, straightened] = [eightWay.path(...ends), smooth.path(...ends)];
      expect(straightened?.at(-1)).toEqual(plain?.at(-1));
      if (!plain) continue;
      expect(smooth.costOf(straightened)).toBeLessThanOrEqual(eightWay.costOf(plain) + 1e-6);
      for (const [navigation, path] of [
        [eightWay, plain],
        [smooth, straightened],
      ]) {
        expect(navigation.isPassable(path)).toBe(true);
        if (!navigation.isWalkable(path[0])) continue;
        expect(samplesOf(path, 7).filter(({ at, next }) => !navigation.isPassable([at, ...path.slice(next)]))).toEqual(
          [],
        );
      }
    }
  });
});
