import { describe, expect, test } from "vitest";
import { lengthOf } from "../../src/core/geometry.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { GridNavigation } from "../../src/space/grid/grid-navigation.ts";
import { centre, load } from "./maps.ts";
import {
  base64,
  collides,
  FLOOR,
  gidsIn,
  group,
  objects,
  PACKERS,
  packed,
  tiledMap,
  tiles,
  tmx,
  WALL,
} from "./tiled-files.ts";

const ROOM = ["#..#", "..##", "#..."];
const rowsOf = (tiled, more = {}) => load({ tiled, ...more }).ground.rows();
const tmxRoom = (data) => tmx(4, 3, `<layer name="Ground" width="4" height="3">${data}</layer>`);

describe("encodings", () => {
  const json = tiledMap(4, 3, [tiles("Ground", ROOM)]);
  const csv = tmxRoom(`<data encoding="csv">\n${ROOM.map((row) => gidsIn([row])).join(",\n")}\n</data>`);

  test.each([
    ["JSON", json],
    ["the text of JSON", JSON.stringify(json)],
    ["JSON with a comment and a trailing comma", `// the inn\n${JSON.stringify(json).replace(/}$/, ",}")}`],
    ["JSON with null for a name", tiledMap(4, 3, [tiles(null, ROOM, { properties: null })])],
    ["TMX with CSV", csv],
    ["TMX as Windows saves it", `\uFEFF${csv.replaceAll("\n", "\r\n")}`],
    ["TMX with a document type", csv.replace("<map", '<!DOCTYPE map SYSTEM "map.dtd">\n<map')],
    [
      "TMX with an element for each tile",
      tmxRoom(
        `<data>${gidsIn(ROOM)
          .map((gid) => `<tile gid="${gid}"/>`)
          .join("\n")}</data>`,
      ),
    ],
  ])("%s gives the room", (_, file) => {
    expect(rowsOf(file)).toEqual(ROOM);
  });

  test.each(Object.keys(PACKERS))("base64 with compression %j gives the room in both formats", (compression) => {
    const data = `<data encoding="base64" compression="${compression}">\n  ${base64(gidsIn(ROOM), compression)}\n </data>`;
    expect(rowsOf(tiledMap(4, 3, [packed(tiles("Ground", ROOM), compression)]))).toEqual(ROOM);
    expect(rowsOf(tmxRoom(data))).toEqual(ROOM);
  });

  test("a layer packed by the zstd program unpacks", () => {
    const rows = Array.from({ length: 16 }, (_, y) => (y < 2 ? "................" : "#..#..#..#..#..#"));
    const data =
      "KLUv/WQAA+0CACQCAQAAAAICAgICAgIBAgECAQIBAgECAQIBAgECAQIBAgECASIg4IXWPOIeD3OF51zGI9zjYa7wnMt4xD06zBWecxmPuMfDXKFzLudsBfP7ingji0Li/Slm+XRnAUSY84Y=";
    const layer = tiles("Ground", rows, { encoding: "base64", compression: "zstd", data });
    expect(rowsOf(tiledMap(16, 16, [layer]))).toEqual(rows);
  });

  test.each([0x8000_0000, 0x4000_0000, 0x2000_0000, 0xf000_0000])("a tile flipped by %d is the same tile", (bits) => {
    const layer = tiles("Ground", ["..."], { data: [WALL + bits, FLOOR + bits, bits] });
    expect(rowsOf(tiledMap(3, 1, [layer]))).toEqual(["#.."]);
    expect(rowsOf(tiledMap(3, 1, [packed({ ...layer, name: "Collision" }, "zlib")]))).toEqual(["##."]);
  });

  test("the largest map loads and can be crossed", () => {
    const side = LIMITS.mapSide;
    const data = new Uint32Array(side * side).fill(WALL, side, 2 * side - 1);
    const layer = packed({ type: "tilelayer", name: "Ground", width: side, height: side, data }, "gzip");
    const terrain = new GridNavigation(load({ tiled: tiledMap(side, side, [layer]) }).ground);
    expect(lengthOf(terrain.path(centre(0, 0), centre(0, 2)))).toBe(2 * side);
  });
});

describe("what blocks", () => {
  const marked = (name, more = {}) => tiles(name, [" . "], more);

  test.each([
    ["Collision", ".#."],
    ["wall_colliders", ".#."],
    ["collides", ".#."],
    ["No collision", "..."],
    ["NonColliding", "..."],
    ["DecorNoCollision", "..."],
    ["Trees without collision", "..."],
    ["uncollidable", "..."],
    ["CasinoCollision", ".#."],
    ["Walls", "..."],
  ])("a tile on a layer named %j gives %j", (name, row) => {
    expect(rowsOf(tiledMap(3, 1, [marked(name, { visible: false })]))).toEqual([row]);
  });

  test("a layer with the property blocks", () => {
    expect(rowsOf(tiledMap(3, 1, [marked("Trees", { properties: [collides()] })]))).toEqual([".#."]);
  });

  test("listed layers take the place of those named like collision, and flagged tiles still block", () => {
    const map = tiledMap(3, 1, [tiles("Collision", [".  "]), marked("Walls"), tiles("Ground", ["..#"])]);
    expect(rowsOf(map, { blocked: { layers: ["Walls"] } })).toEqual([".##"]);
    expect(rowsOf(map, { blocked: { layers: [] } })).toEqual(["..#"]);
  });

  test("a group passes on its blocking, and a layer in one can be named by its path", () => {
    const map = tiledMap(3, 1, [group("Inn", [group("Cellar", [marked("Walls")])]), tiles("Walls", [".  "])]);
    expect(rowsOf(map, { blocked: { layers: ["Inn"] } })).toEqual([".#."]);
    expect(rowsOf(map, { blocked: { layers: ["Inn/Cellar/Walls"] } })).toEqual([".#."]);
    expect(rowsOf(map, { blocked: { layers: ["Walls"] } })).toEqual(["##."]);
  });

  test("the offsets of a layer and its groups add up, to the nearest cell", () => {
    const layer = '<layer name="Ground" offsetx="10"><data encoding="csv">2,0,0,0</data></layer>';
    expect(rowsOf(tmx(4, 1, `<group name="Inn" offsetx="20"><imagelayer name="Sky"/>${layer}</group>`))).toEqual([
      "..#.",
    ]);
  });
});

describe("an infinite map", () => {
  const chunks = [
    { x: -2, y: -2, width: 2, height: 2, data: gidsIn(["#.", ".#"]) },
    { x: 2, y: 0, width: 2, height: 2, data: gidsIn([".#", ".."]) },
  ];
  const infinite = (...layers) => tiledMap(30, 20, layers, { infinite: true });
  const ground = { type: "tilelayer", name: "Ground", chunks };
  const zipped = chunks.map((chunk) => ({ ...chunk, data: base64(chunk.data, "zlib") }));
  const elements = chunks.map(({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="2">${data}</chunk>`);
  const layer = (content) =>
    `<layer name="Ground" width="30" height="20"><data encoding="csv">${content}</data></layer>`;

  test.each([
    ["JSON", infinite(ground, { type: "tilelayer", name: "Empty", width: 0, height: 0, chunks: [] })],
    ["packed JSON", infinite({ ...ground, encoding: "base64", compression: "zlib", chunks: zipped })],
    ["TMX", tmx(30, 20, layer(elements.join("\n")) + layer("\n"), 'infinite="1"')],
  ])("in %s is the box around its chunks, whatever size it states", (_, tiled) => {
    const { ground: grid } = load({ tiled });
    expect([grid.left, grid.top, grid.rows()]).toEqual([-2, -2, ["#.....", ".#....", ".....#", "......"]]);
  });

  test("keeps Tiled's coordinates for objects and walks", () => {
    const map = load({ tiled: infinite(ground, objects("Places", [{ name: "well", x: -8, y: -24, point: true }])) });
    expect(new GridNavigation(map.ground).path(map.objects[0].at, centre(1, -2))).toEqual([
      centre(-1, -2),
      centre(0, -2),
      centre(1, -2),
    ]);
  });
});
