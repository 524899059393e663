import { describe, expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { objects, tiledMap, tiles } from "./tiled-files.ts";

const warningsOf = (tiled, blocked?) => createScene({ map: { tiled, blocked } }).warnings;

describe("a map on which nothing blocks", () => {
  const flag = (name, value = true) => ({ properties: [{ name, type: "bool", value }] });
  const open = (layers, tile = {}) =>
    tiledMap(2, 1, [tiles("Ground", [".#"]), ...layers], { tilesets: [{ firstgid: 1, tiles: [{ id: 1, ...tile }] }] });

  test.each([
    ["a tile's property", open([], flag("isSolid")), '"isSolid" marks walls'],
    ["a layer's property", open([tiles("Trees", [" #"], flag("solid"))]), '"solid" marks walls'],
    ["an object's property", open([objects("Things", [flag("ge_collide")])]), '"ge_collide" marks walls'],
    ["a property of the opposite sense", open([], flag("walkable", false)), 'a false "walkable"'],
    ["layers", open([tiles("Walls", [" #"]), objects("Obstacles", [])]), 'layers: ["Walls", "Obstacles"]'],
    ["a tile's class", open([], { type: "Wall" }), 'terrain: { "Wall": { blocks: both } }'],
    ["an object's class", open([objects("Things", [{ class: "Fence" }])]), 'terrain: { "Fence"'],
    ["collision shapes", open([], { objectgroup: { objects: [{}] } }), "shapes: true"],
    ["every layer, if nothing looks like a wall", open([tiles("Trees", [" #"])]), '"Ground", "Trees"'],
  ])("is warned of, naming %s", (_, tiled, advice) => {
    expect(warningsOf(tiled)).toEqual([
      { code: "NothingBlocks", path: "map.tiled", message: expect.stringContaining(advice) },
    ]);
  });

  test("is told of the right property when it names a wrong one", () => {
    expect(warningsOf(open([], flag("isSolid")), { property: "solid" })).toMatchObject([
      { code: "NeverMatches", message: expect.stringContaining('"isSolid"') },
    ]);
  });

  test.each([{ property: "isSolid" }, { layers: [] }])("has no warning once it sets %j", (blocked) => {
    expect(warningsOf(open([], flag("isSolid")), blocked)).toEqual([]);
  });
});

describe("a thin wall", () => {
  const CORRIDOR = ["..###..", ".......", "..###.."];
  const SHAFT = ["...", "#.#", "#.#", "..."];
  const FIELD = Array(7).fill(".......");
  const line = (...points) => ({ polyline: points.map(([x, y]) => ({ x: x * 16, y: y * 16 })) });
  const withWalls = (rows, walls) =>
    warningsOf(tiledMap(rows[0].length, rows.length, [tiles("Ground", rows), objects("Collision", walls)]));

  test.each([
    ["along a corridor's top", CORRIDOR, [line([2, 1], [5, 1])], 0, "(2, 1)"],
    ["along a corridor's left", SHAFT, [line([1, 1], [1, 3])], 0, "(1, 1)"],
    ["drawn as a sliver", CORRIDOR, [{ x: 48, y: 30, width: 16, height: 2 }], 0, "(3, 1)"],
    ["that makes a corridor with another", FIELD, [line([2, 3], [5, 3]), line([2, 2], [5, 2])], 1, "(2, 2)"],
    ["whose ends reach into a doorway", FIELD, [line([0, 3], [3.1, 3]), line([3.9, 3], [7, 3])], 0, "(3, 3)"],
  ])("%s is warned of, with its place and the cell", (_, rows, walls, index, cell) => {
    expect(withWalls(rows, walls)).toEqual([
      {
        code: "WallClosesCorridor",
        path: `map.tiled.layers[1].objects[${index}]`,
        message: expect.stringContaining(cell),
      },
    ]);
  });

  test.each([
    ["across a corridor", CORRIDOR, [line([3, 1], [3, 2])]],
    ["along a corridor's bottom, where it blocks only the wall", CORRIDOR, [line([2, 2], [5, 2])]],
    ["that leaves a wide corridor a lane", FIELD, [line([1, 2], [6, 2]), line([1, 4], [6, 4])]],
    ["round a room", FIELD, [line([0, 0], [7, 0], [7, 7], [0, 7], [0, 0])]],
    ["that outlines a thick wall", FIELD, [line([1, 2], [5, 2], [5, 3], [1, 3], [1, 2])]],
    ["through the middle of its cells", FIELD, [{ x: 0, y: 55, width: 112, height: 2 }]],
    ["at a slant", FIELD, [line([0, 1], [7, 4.5])]],
  ])("%s is not", (_, rows, walls) => {
    expect(withWalls(rows, walls)).toEqual([]);
  });
});
