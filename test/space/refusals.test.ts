import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.ts";
import { load, refusalOf } from "./maps.ts";
import { base64, group, objects, PACKERS, tiledMap, tiles, tileset, tmx, zstdFrame } from "./tiled-files.ts";

const TOO_LONG = LIMITS.mapSide + 1;

const withLayer = (more) => ({ tiled: tiledMap(2, 1, [tiles("Ground", [".#"], more)]) });
const withMap = (more) => ({ tiled: tiledMap(2, 1, [tiles("Ground", [".#"])], more) });
const withObjects = (list) => ({ tiled: tiledMap(2, 1, [objects("Things", list)]) });
const withPacked = (compression, data) => withLayer({ encoding: "base64", compression, data });
const chunkAt = (x) => ({ x, y: 0, width: 1, height: 1, data: [1] });

test("rows may have Windows line endings, an empty last line and any character for open ground", () => {
  expect(load({ rows: ["\uFEFF#é \r", "🌲.#\r", ""] }).ground.rows()).toEqual(["#..", "..#"]);
});

test.each([
  [{}, "map: the map has no `rows` or `tiled`"],
  [{ rows: ["."], tiled: {} }, "map: a map has `rows` or `tiled`, not both"],
  [{ rows: ["."], blocked: {} }, "map.blocked: this is only for a Tiled map"],
  [{ rows: [] }, "map.rows: the first row has no cells"],
  [{ rows: ["...", ".."] }, "map.rows[1]: the row has 2 cells, but the first has 3"],
  [{ rows: [".".repeat(TOO_LONG)] }, "map.rows[0]: the row is longer than the limit of 1024"],
  [{ rows: Array(TOO_LONG).fill(".") }, "map.rows: the map has 1025 rows"],
  [{ tiled: "village.tmx" }, '"village.tmx" is neither JSON nor XML; give the contents'],
  [{ tiled: "\n" }, "the map's file is empty"],
  [{ tiled: { type: "tileset", ...tileset } }, "map.tiled: this is not a Tiled map"],
  [{ tiled: '{"width": 1\n"height": 1}' }, "JSON cannot be read (line 2, column 1"],
  [{ tiled: tmx(1, 1, "<layer>") }, "XML cannot be read (5:"],
  [{ tiled: '<!DOCTYPE map [<!ENTITY a "aaaa">]><map>&a;</map>' }, "undefined entity"],
  [{ tiled: tmx(1, 1, "<group>".repeat(10_000)) }, "nested over"],
  [withMap({ orientation: "hexagonal" }), 'map.tiled.orientation: the map is "hexagonal"'],
  [withMap({ orientation: "staggered" }), 'map.tiled.orientation: the map is "staggered"'],
  [withMap({ tilewidth: 0 }), "map.tiled.tilewidth: this is not as Tiled writes it"],
  [withMap({ width: TOO_LONG }), "the map is 1025 x 1 tiles, and the limit is 1024 x 1024"],
  [withMap({ infinite: true, layers: [{ type: "tilelayer", chunks: [chunkAt(-1), chunkAt(1_023)] }] }), "1025 x 1"],
  [
    withMap({ tilesets: [{ firstgid: 1, source: "town.tsx" }] }),
    'map.tilesets: the map uses the external tileset "town.tsx"',
  ],
  [withMap({ layers: Array(1_025).fill(group("Inn", [])) }), "the limit is 1024 layers"],
  [
    { ...withMap({}), blocked: { layers: ["Grond"] } },
    'map.blocked.layers[0]: no layer "Grond"; did you mean "Ground"?',
  ],
  [withLayer({ width: 1e6, height: 1e6 }), 'map.tiled.layers[0]: layer "Ground" is 1000000 x 1000000 tiles'],
  [withLayer({ data: [1] }), 'layer "Ground" cannot be read: it has 1 tiles where 2 x 1 are due'],
  [withLayer({ data: [1, -1] }), "tile 1 is not a tile id"],
  [withLayer({ encoding: "csv", data: "1,2,3" }), "more than the 2 tiles"],
  [withPacked("lzma", "AAAA"), "its compression is not gzip, zlib or zstd"],
  [withPacked("", "what?"), "it is not base64"],
  [withPacked("gzip", base64([1, 2], "zlib")), 'layer "Ground" cannot be read'],
  [withPacked("zstd", base64([1, 2], "zstd").slice(0, 16)), "it is cut short"],
  [withObjects([{ name: "a".repeat(LIMITS.nameLength + 1) }]), "objects[0]: the name or class"],
  [withObjects(Array(2).fill({ name: "a".repeat(LIMITS.nameLength) })), "has no room for a number"],
  [withObjects([{ properties: [{ name: "a".repeat(LIMITS.nameLength + 1) }] }]), "properties[0]: the property's name"],
  [withObjects([{ x: "left" }]), "map.tiled.layers[0].objects[0].x: this is not as Tiled writes it"],
  [withObjects(Array(LIMITS.entities + 1).fill({ name: "tree" })), "the limit is 20000 named objects"],
  [withObjects([{ polyline: Array(200_001).fill({ x: 0, y: 0 }) }]), "the limit is 200000 points"],
])("bad map %# is refused", (map, error) => {
  expect(refusalOf(map)).toContain(error);
});

test.each([
  ["gzip", PACKERS.gzip(Buffer.alloc(8 << 20))],
  ["zlib", PACKERS.zlib(Buffer.alloc(8 << 20))],
  ["zstd", zstdFrame(...Array(10_000).fill([0, 128 << 10]))],
])("a %s layer that unpacks past its size is refused by name", (compression, bytes) => {
  expect(refusalOf(withPacked(compression, bytes.toString("base64")))).toContain(
    'layer "Ground" cannot be read: it unpacks past the limit of 8 bytes',
  );
});

test.each([
  [{ __header__: { app: "LDtk" }, jsonVersion: "1.5.3", defs: {}, levels: [] }, /an LDtk file.*Tiled export/],
  [{ jsonVersion: "0.9.3", defs: {}, levels: [] }, /an LDtk file/],
  [{ identifier: "Level_0", layerInstances: [] }, /an LDtk file/],
  [{ type: "world", maps: [{ fileName: "inn.tmx", x: 0, y: 0 }] }, /a Tiled \.world file.*such as "inn.tmx"/],
  [{ patterns: [{ regexp: "ow-(\\d+)-(\\d+)" }] }, /a Tiled \.world file/],
  [{ folders: ["."], extensionsPath: "extensions" }, /a Tiled project/],
])("%j is refused as what it is", (file, message) => {
  expect(refusalOf({ tiled: file })).toMatch(message);
  expect(refusalOf({ tiled: JSON.stringify(file) })).toMatch(message);
});
