import fc from "fast-check";
import { expect, test } from "vitest";
import { Entity } from "../../schemas/entity.ts";
import { LIMITS } from "../../src/core/limits.ts";
import { Problems } from "../../src/core/problems.ts";
import { GridNavigation } from "../../src/space/grid/grid-navigation.ts";
import { loadMap } from "../../src/space/load-map.ts";
import { centre, load } from "./maps.ts";
import {
  base64,
  collides,
  gidsIn,
  group,
  objects,
  PACKERS,
  packed,
  tiledMap,
  tiles,
  tileset,
  tmx,
} from "./tiled-files.ts";

const runs = { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 400) };

const ROOM = ["#..#", "..##", "#..."];
const things = [
  { id: 1, name: "bed", type: "rest", x: 8, y: 8, width: 16, height: 8, rotation: 30, ellipse: true },
  { id: 2, name: "wall", gid: 2, x: 16, y: 32, properties: [{ name: "by", type: "object", value: 1 }] },
  {
    name: "fence",
    x: 1,
    y: 1,
    polyline: [
      { x: 0, y: 0 },
      { x: 9, y: 40 },
    ],
    properties: [collides()],
  },
  { template: "rock.tj", x: 40, y: 40 },
];
const chunked = { type: "tilelayer", chunks: [{ x: -1, y: -1, width: 2, height: 1, data: [1, 2] }] };
const layers = [
  packed(tiles("Ground", ROOM), "zlib"),
  chunked,
  group("Inn", [objects("Collision", things)], { offsetx: 3 }),
];
const inJson = {
  tiled: tiledMap(4, 3, layers, { infinite: true, tilesets: [{ firstgid: 1, source: "town.tsj" }] }),
  tilesets: { "town.tsj": tileset },
  templates: { "rock.tj": { object: { name: "rock", gid: 2 }, tileset: { firstgid: 1, source: "town.tsj" } } },
};
const inTmx = tmx(
  4,
  3,
  `<layer name="Ground" width="4" height="3"><data encoding="csv">${gidsIn(ROOM)}</data></layer>
  <group offsety="2"><objectgroup name="Collision"><object id="1" name="bed" x="8" y="8"><polygon points="0,0 9,0 0,9"/>
  <properties><property name="price" type="int" value="3"/></properties></object></objectgroup></group>`,
);

const membersOf = (value) =>
  typeof value === "object" && value
    ? Object.keys(value).flatMap((key) => [[value, key], ...membersOf(value[key])])
    : [];

const oddValue = fc.oneof(
  fc.constantFrom(0, -1, 0.5, 1e-300, 1e9, -1e9, 2 ** 32, 1e300, "", "1e999", "isometric", "__proto__", undefined),
  fc.jsonValue({ maxDepth: 2 }),
);
const damagedJson = fc.array(fc.tuple(fc.nat(), oddValue), { minLength: 1, maxLength: 3 }).map((edits) => {
  const map = structuredClone(inJson);
  const members = Object.values(map).flatMap(membersOf);
  for (const [at, value] of edits) {
    const [parent, key] = members[at % members.length];
    parent[key] = value;
  }
  return JSON.parse(JSON.stringify(map));
});

const oddText = fc.constantFrom(...'<>/"&,-.9 ', "", "999999999", "e99", "<group>", "<tile/>", "<chunk/>", "<object/>");
const damagedTmx = fc.array(fc.tuple(fc.nat(), fc.nat(3), oddText), { minLength: 1, maxLength: 2 }).map((edits) => ({
  tiled: edits.reduce(
    (text, [at, cut, put]) => text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
    inTmx,
  ),
}));

const damagedLayer = fc
  .tuple(fc.constantFrom(...Object.keys(PACKERS)), fc.nat(), fc.nat(255))
  .map(([compression, at, byte]) => {
    const bytes = Buffer.from(base64(gidsIn(ROOM), compression), "base64");
    bytes[at % bytes.length] = byte;
    const data = bytes.toString("base64");
    return { tiled: tiledMap(4, 3, [tiles("Ground", ROOM, { encoding: "base64", compression, data })]) };
  });

test("the maps that are damaged below load when whole", () => {
  expect([inJson, { tiled: inTmx }].map((map) => load(map).objects.length)).toEqual([4, 1]);
});

test.each([
  ["JSON", damagedJson],
  ["TMX", damagedTmx],
  ["packed tiles", damagedLayer],
])("damaged %s gives a map that can be used, or an error with its place", (_, maps) => {
  const property = fc.property(maps, (map) => {
    const problems = new Problems();
    const loaded = loadMap(map, problems);
    if (!loaded) return void expect(problems.errors).toMatchObject([{ path: expect.stringMatching(/^map\./) }]);
    const { ground: grid } = loaded;
    expect(Math.max(grid.width, grid.height)).toBeLessThanOrEqual(LIMITS.mapSide);
    const terrain = new GridNavigation(grid);
    for (const { points, ...object } of loaded.objects) {
      expect(Entity.safeParse(object).error).toBeUndefined();
      expect(terrain.isPassable(terrain.path(centre(grid.left, grid.top), object.at) ?? [])).toBe(true);
    }
  });
  fc.assert(property, runs);
});
