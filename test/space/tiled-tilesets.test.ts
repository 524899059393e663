import { describe, expect, test } from "vitest";
import { load, refusalOf } from "./maps.ts";
import { collides, objects, TILESET_BODY, tiledMap, tiles, tileset, tmx } from "./tiled-files.ts";

const mapWith = (tilesets, data = [1, 2]) => tiledMap(data.length, 1, [{ type: "tilelayer", data }], { tilesets });
const rowOf = (tiled, more = {}) => load({ tiled, ...more }).ground.rows()[0];

describe("tilesets", () => {
  const external = mapWith([{ firstgid: 1, source: "../art/Town.tsx" }]);

  test.each([
    ["JSON", tileset],
    ["the text of JSON", JSON.stringify({ type: "tileset", ...tileset })],
    ["TSX", `<tileset name="town">${TILESET_BODY}</tileset>`],
    ["JSON from before Tiled 1.2", { tileproperties: { 1: { collides: "true" } }, tiles: { 0: { type: "floor" } } }],
  ])("an external one may be %s", (_, file) => {
    expect(rowOf(external, { tilesets: { "../art/Town.tsx": file } })).toBe(".#");
  });

  test.each(["art/Town.tsx", "art\\Town.tsx", "town.tsx", "town.json", "town"])("it is found under %j", (name) => {
    expect(rowOf(external, { tilesets: { [name]: tileset, "other.tsx": {} } })).toBe(".#");
  });

  test("two with one file name are never guessed at", () => {
    const tiled = mapWith(
      [
        { firstgid: 1, source: "inn/tiles.tsx" },
        { firstgid: 3, source: "yard/tiles.tsx" },
      ],
      [2, 4],
    );
    expect(rowOf(tiled, { tilesets: { "inn/tiles.tsx": {}, "yard/tiles.tsx": tileset } })).toBe(".#");
    expect(refusalOf({ tiled, tilesets: { "tiles.tsx": tileset } })).toContain('"inn/tiles.tsx", "yard/tiles.tsx"');
  });

  test("each counts its tiles from its own first id, and stops at the next one's", () => {
    const overlong = { firstgid: 1, tiles: [{ id: 2, properties: [collides()] }] };
    expect(rowOf(mapWith([{ firstgid: 3, ...tileset }, overlong], [1, 2, 3, 4]))).toBe("...#");
  });

  test("one that is built into Tiled needs no file", () => {
    expect(rowOf(mapWith([{ firstgid: 1, source: ":/automap-tiles.tsx" }]))).toBe("..");
  });

  test("another property can say what blocks", () => {
    const solid = { id: 0, properties: [{ name: "solid", type: "int", value: 1 }] };
    const tiled = mapWith([{ firstgid: 1, tiles: [solid, ...tileset.tiles] }]);
    expect(rowOf(tiled, { blocked: { property: "solid" } })).toBe("#.");
  });

  test("shapes from the collision editor block when asked to, unless the tile says that it does not", () => {
    const objectgroup = { objects: [{ x: 0, y: 8, width: 16, height: 8 }] };
    const shaped = [
      { id: 0, objectgroup },
      { id: 1, objectgroup, properties: [collides(false)] },
      { id: 2, objectgroup: { objects: [] } },
    ];
    const tiled = mapWith([{ firstgid: 1, tiles: shaped }], [1, 2, 3]);
    const tsx =
      '<tileset><tile id="0"><objectgroup><object width="9" height="9"/></objectgroup></tile><tile id="1"/></tileset>';
    expect(rowOf(tiled)).toBe("...");
    expect(rowOf(tiled, { blocked: { shapes: true } })).toBe("#..");
    expect(rowOf(external, { tilesets: { town: tsx }, blocked: { shapes: true } })).toBe("#.");
  });
});

describe("templates", () => {
  const price = (value) => ({ name: "price", type: "int", value });
  const bed = {
    type: "template",
    object: { name: "bed", type: "rest", width: 16, height: 32, properties: [price(2), collides()] },
  };

  test("an instance has its template's name, class, size and properties, and changes what it states", () => {
    const instances = [
      { template: "things/bed.tj", x: 0, y: 0 },
      {
        template: "things/bed.tj",
        x: 32,
        y: 0,
        name: "cot",
        class: "nap",
        height: 16,
        properties: [price(1), collides(false)],
      },
    ];
    const map = load({ tiled: tiledMap(3, 2, [objects("Things", instances)]), templates: { "bed.tj": bed } });
    expect(map.objects).toEqual([
      { id: "bed", at: [0.5, 1], size: [1, 2], tags: ["rest"], blackboard: { price: 2, collides: true } },
      { id: "cot", at: [2.5, 0.5], size: [1, 1], tags: ["nap"], blackboard: { price: 1, collides: false } },
    ]);
    expect(map.ground.rows()).toEqual(["#..", "#.."]);
  });

  test("an instance in TMX keeps its template's shape", () => {
    const tiled = tmx(4, 4, '<objectgroup><object template="beat.tx" x="16" y="16"/></objectgroup>');
    const beat = '<template><object name="beat"><polyline points="0,0 32,0"/></object></template>';
    expect(load({ tiled, templates: { "beat.tx": beat } }).objects[0].points).toEqual([
      [1, 1],
      [3, 1],
    ]);
  });

  const rock =
    '<template><tileset firstgid="1" source="../yard/tiles.tsx"/><object gid="2" width="16" height="16"/></template>';
  const withRock = (...sources) => ({
    tiled: tiledMap(
      2,
      1,
      [tiles("Ground", ["  "]), objects("Things", [{ template: "things/rock.tx", x: 16, y: 16 }])],
      {
        tilesets: sources.map((source, i) => ({ firstgid: 1 + 10 * i, source })),
      },
    ),
    tilesets: { "inn/tiles.tsx": {}, "yard/tiles.tsx": tileset, "sky.tsx": {} },
    templates: { "things/rock.tx": rock },
  });

  test("a template's tile is found in the map's own numbering", () => {
    expect(load(withRock("inn/tiles.tsx", "yard/tiles.tsx")).ground.rows()).toEqual([".#"]);
  });

  test("a template that is missing, or whose tileset the map lacks, is refused by name", () => {
    expect(refusalOf({ ...withRock(), templates: {} })).toContain(
      'map.templates: the map uses the external template "things/rock.tx"',
    );
    expect(refusalOf(withRock("sky.tsx"))).toContain('uses the tileset "../yard/tiles.tsx"');
  });
});
