import { describe, expect, onTestFinished, test, vi } from "vitest";
import { lengthOf } from "../../src/core/geometry.ts";
import { GridNavigation } from "../../src/space/grid/grid-navigation.ts";
import { JumpSearch } from "../../src/space/grid/jump-search.ts";
import { centre, terrainOf } from "./maps.ts";

function watchSearches() {
  const searches = vi.spyOn(JumpSearch.prototype, "run");
  onTestFinished(() => searches.mockRestore());
  return searches;
}

describe("a path", () => {
  test("is the start, the centres of the cells between, and the goal", () => {
    expect(terrainOf("....").path([0.1, 0.2], [3.9, 0.8])).toEqual([
      [0.1, 0.2],
      centre(1, 0),
      centre(2, 0),
      [3.9, 0.8],
    ]);
  });

  test("within one cell is straight", () => {
    expect(terrainOf(".").path([0.1, 0.1], [0.9, 0.9])).toEqual([
      [0.1, 0.1],
      [0.9, 0.9],
    ]);
  });

  test("never cuts a corner", () => {
    expect(terrainOf(".#", "..").path(centre(0, 0), centre(1, 1))).toEqual([centre(0, 0), centre(0, 1), centre(1, 1)]);
    expect(terrainOf(".#", "#.").path(centre(0, 0), centre(1, 1))).toBeNull();
  });

  test.each([[[-0.1, 0]], [[2, 0]], [[0, 1e9]]])("neither starts nor ends off the map, at %j", (outside) => {
    expect([terrainOf("..").path(centre(0, 0), outside), terrainOf("..").path(outside, centre(0, 0))]).toEqual([
      null,
      null,
    ]);
  });

  test("between cells that were asked for before needs no search", () => {
    const searches = watchSearches();
    const terrain = terrainOf(".#.", "...");
    terrain.path(centre(0, 0), centre(2, 0));
    expect(terrain.path([0.1, 0.1], [2.9, 0.1])).toHaveLength(5);
    expect(searches).toHaveBeenCalledOnce();
  });

  test("counts as the same effort whether or not it was asked for before", () => {
    const meter = { search: 0, sightTiles: 0 };
    const terrain = new GridNavigation(terrainOf(".".repeat(200), `${"#".repeat(199)}.`, ".".repeat(200)).grid, meter);
    terrain.path(centre(0, 0), centre(0, 2));
    const first = meter.search;
    terrain.path(centre(0, 0), centre(0, 2));
    expect(first).toBeGreaterThan(0);
    expect(meter.search).toBe(2 * first);
  });

  test("that does not exist is known without a search", () => {
    const searches = watchSearches();
    expect(terrainOf("..#..", "..#..").path(centre(0, 0), centre(4, 1))).toBeNull();
    expect(searches).not.toHaveBeenCalled();
  });
});

describe("a walk to furniture", () => {
  /** From `S` to the blocked cell `G`; `E` is where it should end. */
  function walk(...rows) {
    const find = (mark) => rows.flatMap((row, y) => (row.includes(mark) ? [centre(row.indexOf(mark), y)] : []))[0];
    const path = terrainOf(...rows.map((row) => row.replace("G", "#"))).path(find("S"), find("G"));
    return { end: path?.at(-1), expected: find("E") };
  }

  test.each([
    ["at the side nearest the walker", ["......", "S.EG..", "......"]],
    ["at a side rather than a nearer corner", ["S..E.", "..#G#", "..###"]],
    ["at a corner when no side is open", ["S.E#.", "..#G#", "...#."]],
    ["at a side that can be reached", ["...####", "S.EG.##", "...####"]],
    [
      "at the nearest edge of a large table",
      ["S......", "...E...", ".#####.", ".##G##.", ".#####.", ".#####.", "......."],
    ],
    ["nowhere when it is in a closed room", ["S.#...", "..#.G.", "..#..."]],
  ])("ends %s", (_, rows) => {
    const { end, expected } = walk(...rows);
    expect(end).toEqual(expected);
  });

  test("from beside it goes no further than that cell's centre", () => {
    expect(terrainOf(".#").path([0.25, 0.5], centre(1, 0))).toEqual([[0.25, 0.5], centre(0, 0)]);
  });

  test("from a blocked cell first steps out of it", () => {
    expect(terrainOf("#..").path(centre(0, 0), centre(2, 0))).toEqual([centre(0, 0), centre(1, 0), centre(2, 0)]);
  });
});

describe("a door", () => {
  const house = () => terrainOf(".....", ".###.", ".....");
  const across = (terrain) => terrain.path(centre(0, 0), centre(4, 0));
  const front = { at: centre(2, 0) };
  const back = { at: centre(2, 2) };

  test("sends walks round, closes the way, and opens it again", () => {
    const terrain = house();
    const lengths = [[], [front], [front, back], []].map((doors) => {
      terrain.setDoors(doors);
      const path = across(terrain);
      return path && lengthOf(path);
    });
    expect(lengths).toEqual([4, 8, null, 4]);
  });

  test("spoils only the walks that still have to go through it", () => {
    const terrain = house();
    const path = across(terrain);
    terrain.setDoors([back]);
    expect(terrain.isPassable(path)).toBe(true);
    terrain.setDoors([front]);
    expect([terrain.isPassable(path), terrain.isPassable(path.slice(3))]).toEqual([false, true]);
  });

  test("spoils a diagonal past its corner", () => {
    const terrain = terrainOf("..", "..");
    const path = terrain.path(centre(0, 0), centre(1, 1));
    terrain.setDoors([{ at: centre(1, 0) }]);
    expect(terrain.isPassable(path)).toBe(false);
  });

  test("that shuts on a walker lets it step out", () => {
    const terrain = house();
    terrain.setDoors([front]);
    const path = terrain.path([2.2, 0.5], centre(4, 0));
    expect([path, terrain.isPassable(path)]).toEqual([[[2.2, 0.5], centre(3, 0), centre(4, 0)], true]);
  });

  test("blocks the cells that its size overlaps, and not those that it touches", () => {
    const terrain = terrainOf("....");
    terrain.setDoors([{ at: [2, 0.5], size: [2, 1] }]);
    expect([0, 1, 2, 3].map((x) => terrain.isWalkable(centre(x, 0)))).toEqual([true, false, false, true]);
  });

  test("counts as a change only when a cell changes", () => {
    const terrain = house();
    const idle = [{ at: centre(2, 1) }, { at: [99, 99] }];
    expect([[front], [front], [...idle, front], []].map((doors) => terrain.setDoors(doors))).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  test("in one scene is not shut in another on the same map", () => {
    const terrain = house();
    terrain.setDoors([front]);
    expect(lengthOf(across(new GridNavigation(terrain.grid)))).toBe(4);
  });
});

describe("sight", () => {
  test.each([
    ["crosses open ground", ["...", "..."], true],
    ["stops at a wall", [".#.", ".#."], false],
    ["reaches into and out of a blocked cell", ["#.#"], true],
    ["grazes one corner", [".#", ".."], true],
    ["does not slip between two", [".#", "#."], false],
  ])("%s", (_, rows, isClear) => {
    expect(terrainOf(...rows).canSee(centre(0, 0), centre(rows[0].length - 1, rows.length - 1))).toBe(isClear);
  });

  test("stops at a shut door", () => {
    const terrain = terrainOf("...");
    terrain.setDoors([{ at: centre(1, 0) }]);
    expect(terrain.canSee(centre(0, 0), centre(2, 0))).toBe(false);
  });
});

test("standing places come nearest first, and never from behind a wall", () => {
  const places = [...terrainOf("...#.", "#.##.").standingPlacesNear(centre(0, 0), 100)];
  expect(places.map(({ at }) => at)).toEqual([centre(0, 0), centre(1, 0), centre(2, 0), centre(1, 1)]);
});
