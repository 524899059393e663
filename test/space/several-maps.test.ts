import { expect, test } from "vitest";
import { Problems } from "../../src/core/problems.ts";
import { createScene } from "../../src/index.ts";
import { withGivenFiles } from "../../src/space/given-files.ts";
import { loadMaps } from "../../src/space/load-map.ts";
import { MAPPED, ROUND_THE_WALL } from "../cli/maps.ts";
import { objects, tiledMap, tiles } from "./tiled-files.ts";

const house = tiledMap(2, 1, [
  tiles("walls", [".#"]),
  objects("things", [
    { id: 1, name: "bed", x: 8, y: 8, properties: [{ name: "lamp", type: "object", value: 2 }] },
    { id: 2, name: "lamp", x: 8, y: 8 },
  ]),
]);

function problemsOf(maps) {
  const problems = new Problems();
  loadMaps(maps, problems);
  return [...problems.errors, ...problems.warnings].map(({ path, message }) => `${path}: ${message}`).join("\n");
}

test("houses from one map share its grid, and their objects take their own prefixes", () => {
  const maps = {
    a: { tiled: house, prefix: "a_" },
    b: { like: "a", prefix: "b_" },
    c: { tiled: structuredClone(house) },
  };
  const loaded = [...loadMaps(maps, new Problems()).values()];
  expect(new Set(loaded.map(({ ground }) => ground)).size).toBe(1);
  expect(loaded.map(({ objects: [bed] }) => `${bed.id} ${bed.blackboard.lamp}`)).toEqual([
    "a_bed a_lamp",
    "b_bed b_lamp",
    "bed lamp",
  ]);
});

test.each([
  [{ inn: { rows: ["..", "."] } }, /^maps\.inn\.rows\[1\]: /],
  [{ inn: { tiled: tiledMap(1, 1, []) } }, /^maps\.inn\.tiled: nothing on the map blocks/],
  [{ inn: { rows: ["."] }, b: { like: "in" } }, /^maps\.b\.like: no map "in"; did you mean "inn"/],
  [{ b: { like: "b" } }, /itself a copy/],
  [{ inn: { rows: ["."] }, b: { like: "inn", smooth: true } }, /remove `smooth`/],
])("a problem is reported under its own map (%#)", (maps, problem) => {
  expect(problemsOf(maps)).toMatch(problem);
});

test("maps past the limit on cells are refused", () => {
  const maps = Object.fromEntries([1024, 1023, 1022].map((side) => [side, { tiled: tiledMap(side, side, []) }]));
  expect(() => problemsOf(maps)).toThrow(/over 2097152 cells/);
});

test("a file that many maps name is inlined once", () => {
  const named = { a: { tiled: "maps/house.tmj" }, b: { tiled: "./maps/house.tmj", prefix: "b_" }, c: { rows: ["."] } };
  const { maps } = withGivenFiles({ maps: named }, { "../maps/house.tmj": house }, (whole) => whole);
  expect(maps).toEqual({
    a: { tiled: house, tilesets: {}, templates: {} },
    b: { like: "a", prefix: "b_" },
    c: named.c,
  });
});

test("a file that is not given is refused under its map", () => {
  expect(() => withGivenFiles("maps: { inn: { tiled: in.tmx } }", { "inn.tmx": "" }, () => {})).toThrow(
    'maps.inn.tiled: the option `files` has no file "in.tmx"; did you mean "inn.tmx"?',
  );
});

test("createScene finds a map, and its tileset and template in another folder, among its files", () => {
  const { "town/world.yaml": world, ...files } = MAPPED;
  const scene = createScene(world, { files });
  expect(scene.path([0.5, 0.5], scene.entity("well").at).points).toEqual(ROUND_THE_WALL);
});
