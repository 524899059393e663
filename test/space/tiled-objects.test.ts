import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createScene } from "../../src/index.ts";
import { GridNavigation } from "../../src/space/grid/grid-navigation.ts";
import { centre, load } from "./maps.ts";
import { collides, FLOOR, group, objects, tiledMap, tileset, tmx, WALL } from "./tiled-files.ts";

const objectsOf = (list, more = {}) => load({ tiled: tiledMap(8, 8, [objects("Things", list)], more) }).objects;
const vertices = (...points) => points.map(([x, y]) => ({ x, y }));

describe("a named object", () => {
  const box = { x: 32, y: 32, width: 32, height: 16 };

  test.each([
    ["a rectangle", box, [3, 2.5], [2, 1]],
    ["a point", { x: 8, y: 24, point: true }, [0.5, 1.5], undefined],
    ["an ellipse", { ...box, ellipse: true }, [3, 2.5], [2, 1]],
    ["a capsule", { ...box, capsule: true, opacity: 1 }, [3, 2.5], [2, 1]],
    ["a rectangle turned about its corner", { ...box, rotation: 90 }, [1.5, 3], [1, 2]],
    ["a tile, which stands on its position", { ...box, gid: FLOOR }, [3, 1.5], [2, 1]],
    ["a flipped tile", { ...box, gid: FLOOR + 0xc000_0000 }, [3, 1.5], [2, 1]],
    ["a turned tile", { ...box, gid: FLOOR, rotation: 90 }, [2.5, 3], [1, 2]],
    ["a tile with no size written", { x: 32, y: 32, gid: FLOOR }, [2.5, 1.5], [1, 1]],
    ["a polygon", { x: 16, y: 16, polygon: vertices([0, 0], [32, 0], [0, -16]) }, [2, 0.5], [2, 1]],
  ])("that is %s is an entity at its centre", (_, object, at, size) => {
    expect(objectsOf([{ name: "it", ...object }]).map((made) => [made.at, made.size])).toEqual([[at, size]]);
  });

  test.each([
    [{ objectalignment: "topleft" }, [3, 2.5]],
    [{ objectalignment: "center" }, [2, 2]],
    [{ objectalignment: "bottom", tileoffset: { x: 0, y: 16 } }, [2, 2.5]],
  ])("follows a tileset with %j", (settings, at) => {
    const tilesets = [{ firstgid: 1, ...tileset, ...settings }];
    expect(objectsOf([{ name: "it", gid: FLOOR, ...box }], { tilesets })[0].at).toEqual(at);
  });

  test("moves with its layer and groups", () => {
    const layer = objects("Things", [{ name: "it", x: 8, y: 8 }], { offsetx: 16 });
    expect(load({ tiled: tiledMap(8, 8, [group("Inn", [layer], { offsety: 4 })]) }).objects[0].at).toEqual([1.5, 0.75]);
  });

  test("on an isometric map is measured in tile heights, and turned on the screen", () => {
    const line = { name: "line", x: 64, y: 64, rotation: 90, polyline: vertices([0, 0], [16, 16]) };
    const [table, turned] = objectsOf([{ name: "table", ...box }, line], { orientation: "isometric", tilewidth: 32 });
    expect([table.at, table.size]).toEqual([
      [3, 2.5],
      [2, 1],
    ]);
    // One tile straight down the screen, turned to point left, is half a tile's width.
    expect(turned.points).toEqual([
      [4, 4],
      [3.5, 4.5],
    ]);
  });

  test.each([
    ["by its bottom, as is the default", {}, { x: 32, y: 16 }],
    ["by its centre", { objectalignment: "center" }, { x: 16, y: 0 }],
    ["by its bottom left", { objectalignment: "bottomleft" }, { x: 24, y: 24 }],
  ])("that is a tile on an isometric map, placed %s, stands in the cell that it is drawn on", (_, settings, place) => {
    const barrel = { name: "barrel", gid: WALL, width: 32, height: 32, ...place };
    const more = { orientation: "isometric", tilewidth: 32, tilesets: [{ firstgid: 1, ...tileset, ...settings }] };
    const map = load({ tiled: tiledMap(3, 2, [objects("Things", [barrel])], more) });
    expect([map.objects[0].at, map.ground.rows()]).toEqual([centre(1, 0), [".#.", "..."]]);
  });

  test("gets a number when its name is repeated, but never another's name", () => {
    const names = ["bed", "", "bed", "bed2", " bed ", "constructor", "日本"];
    expect(objectsOf(names.map((name) => ({ name }))).map(({ id }) => id)).toEqual([
      "bed",
      "bed3",
      "bed2",
      "bed4",
      "constructor",
      "日本",
    ]);
  });

  test("takes its tag from type or class, and what it does not state from its tile", () => {
    const properties = (...pairs) => pairs.map(([name, value]) => ({ name, value }));
    const tilesets = [
      { firstgid: 1, tiles: [{ id: 0, class: "chest", properties: properties(["gold", 1], ["shut", true]) }] },
    ];
    const list = [
      { name: "a", type: "bed" },
      { name: "b", class: "bed" },
      { name: "c", gid: 1, properties: properties(["gold", 9]) },
    ];
    expect(objectsOf(list, { tilesets })).toMatchObject([
      { tags: ["bed"] },
      { tags: ["bed"] },
      { tags: ["chest"], blackboard: { gold: 9, shut: true } },
    ]);
  });

  test("has its properties as its blackboard, each with its type", () => {
    const body = `<objectgroup>
      <object id="1" name="inn"><properties>
        <property name="rooms" type="int" value="3"/>
        <property name="rate" type="float" value="0.5"/>
        <property name="open" type="bool" value="false"/>
        <property name="code" value="007"/>
        <property name="sign">Ale &amp; beds\nNo bards</property>
        <property name="door" type="object" value="2"/>
        <property name="cellar" type="object" value="0"/>
        <property name="stock" type="class"><properties><property name="ale" type="int" value="4"/></properties></property>
        <property name="menu" type="list"><item value="soup"/><item type="object" value="2"/></property>
        <property name="__proto__" value="own"/>
      </properties></object>
      <object id="2" name="inn"/>
    </objectgroup>`;
    expect(Object.entries(load({ tiled: tmx(8, 8, body) }).objects[0].blackboard)).toEqual([
      ["rooms", 3],
      ["rate", 0.5],
      ["open", false],
      ["code", "007"],
      ["sign", "Ale & beds\nNo bards"],
      ["door", "inn2"],
      ["cellar", null],
      ["stock", { ale: 4 }],
      ["menu", ["soup", "inn2"]],
      ["__proto__", "own"],
    ]);
  });
});

describe("on a collision layer", () => {
  test.each([
    ["a rectangle", { x: 16, y: 0, width: 32, height: 16 }, [".##.", "....", "...."]],
    ["a rectangle drawn a pixel too large", { x: 15, y: 15, width: 18, height: 18 }, ["....", ".#..", "...."]],
    ["a thin wall along a cell's edge", { x: 16, y: 0, width: 1, height: 48 }, [".#..", ".#..", ".#.."]],
    ["a rectangle partly off the map", { x: -160, y: 32, width: 192, height: 160 }, ["....", "....", "##.."]],
    ["a triangle", { x: 0, y: 0, polygon: vertices([0, 0], [48, 0], [0, 48]) }, ["###.", "##..", "#..."]],
    ["a fence", { x: 8, y: 8, polyline: vertices([0, 0], [32, 0], [32, 32]) }, ["###.", "..#.", "..#."]],
    ["a thin wall that ends at a cell's edge", { x: 15, y: 0, width: 1, height: 16 }, ["#...", "....", "...."]],
    ["a rectangle with no height", { x: 16, y: 16, width: 32, height: 0 }, ["....", ".##.", "...."]],
    ["a fence along the grid", { x: 0, y: 16, polyline: vertices([0, 0], [32, 0]) }, ["....", "##..", "...."]],
    ["a fence down the grid", { x: 16, y: 32, polyline: vertices([0, 0], [0, -32]) }, [".#..", ".#..", "...."]],
    ["a fence through corners", { x: 0, y: 32, polyline: vertices([0, 0], [32, -32]) }, [".#..", "#...", "...."]],
    ["a point on a corner", { x: 16, y: 16, point: true }, ["....", ".#..", "...."]],
    ["a border above the map", { x: 0, y: -16, width: 64, height: 16 }, ["....", "....", "...."]],
    ["a border that strays onto the map", { x: 0, y: 47, width: 64, height: 16 }, ["....", "....", "...."]],
    ["a thin wall that runs off the map", { x: 16, y: -64, width: 1, height: 80 }, [".#..", "....", "...."]],
  ])("%s blocks the cells that it covers", (_, object, rows) => {
    expect(load({ tiled: tiledMap(4, 3, [objects("Collision", [object])]) }).ground.rows()).toEqual(rows);
  });
});

test("a fence of any shape, on the grid or off it, has no gap", () => {
  const half = fc.integer({ min: 0, max: 16 }).map((n) => 8 * n);
  const across = fc.tuple(half, fc.array(fc.tuple(half, half), { maxLength: 4 }), half);
  const property = fc.property(across, ([first, between, last]) => {
    const fence = { x: 16, y: 0, polyline: vertices([first, 0], ...between, [last, 144]) };
    const terrain = new GridNavigation(load({ tiled: tiledMap(11, 9, [objects("Collision", [fence])]) }).ground);
    expect(terrain.path(centre(0, 0), centre(10, 0))).toBeNull();
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each([1, 3, 4, 8])("a wall %i pixels thick has no gap where it slants across the grid", (width) => {
  for (let x = 24; x < 40; x++) {
    const wall = { x, y: -16, width, height: 352, rotation: -2 };
    const terrain = new GridNavigation(load({ tiled: tiledMap(6, 20, [objects("Collision", [wall])]) }).ground);
    expect(terrain.path(centre(0, 0), centre(5, 0))).toBeNull();
  }
});

test("on any layer an object blocks by its own property, or else by its tile's", () => {
  const list = [{ gid: FLOOR, properties: [collides()] }, { gid: WALL }, { gid: WALL, properties: [collides(false)] }];
  const layer = objects(
    "Things",
    list.map((object, i) => ({ ...object, x: 16 * i, y: 16 })),
  );
  expect(load({ tiled: tiledMap(3, 1, [layer]) }).ground.rows()).toEqual(["##."]);
});

describe("a tile object", () => {
  const boxes = (tiled) => load({ tiled }).objects.map(({ at, size }) => [at, size]);
  const withTileset = (more, object) =>
    tiledMap(8, 8, [objects("Things", [{ name: "it", gid: 1, x: 32, y: 64, ...object }])], {
      tilesets: [{ firstgid: 1, ...tileset, ...more }],
    });

  test("has its tileset's offset scaled with it, along each axis", () => {
    const stretched = withTileset({ tileoffset: { x: 8, y: 8 } }, { width: 64, height: 32 });
    expect(boxes(stretched)).toEqual([
      [
        [6, 4],
        [4, 2],
      ],
    ]);
  });

  test.each([
    ["image", { imagewidth: 32, imageheight: 48 }],
    ["part of an image", { imagewidth: 128, imageheight: 128, width: 32, height: 48 }],
  ])("with no size takes that of its own %s, and its offset is then not scaled", (_, tile) => {
    const collection = { tilewidth: 128, tileheight: 128, tileoffset: { x: 16 }, tiles: [{ id: 0, ...tile }] };
    expect(boxes(withTileset(collection))).toEqual([
      [
        [4, 2.5],
        [2, 3],
      ],
    ]);
  });

  test("takes its image's size in TMX too", () => {
    const trees = `<tileset firstgid="9" tilewidth="64" tileheight="64">
      <tile id="0"><image source="oak.png" width="32" height="48"/></tile></tileset>`;
    const oak = '<objectgroup><object name="oak" gid="9" x="32" y="64"/></objectgroup>';
    expect(boxes(tmx(8, 8, trees + oak))).toEqual([
      [
        [3, 2.5],
        [2, 3],
      ],
    ]);
  });
});

test.each([
  ["JSON", tiledMap(12, 8, [objects("Collision", [{ capsule: true, width: 192, height: 128 }])])],
  [
    "TMX",
    tmx(12, 8, '<objectgroup name="Collision"><object width="192" height="128"><capsule/></object></objectgroup>'),
  ],
])("a capsule in %s has round ends and straight sides", (_, tiled) => {
  expect(load({ tiled }).ground.rows()).toEqual([".##########.", ...Array(6).fill("############"), ".##########."]);
});

describe("a class property", () => {
  test("in TMX has its references resolved and its lists read, at any depth", () => {
    const inClass = (members) => `type="class"><properties>${members}</properties>`;
    const by = '<property name="by" type="object" value="2"/>';
    const keys = `<property name="keys" type="list">
      <item type="object" value="2"/><item value="gold"/><item ${inClass(by)}</item></property>`;
    const lock = `<property name="lock" ${inClass(`${by}${keys}<property name="spare" ${inClass(by)}</property>`)}</property>`;
    const things = `<object id="1" name="door"><properties>${lock}</properties></object><object id="2" name="lever"/>`;
    expect(load({ tiled: tmx(2, 2, `<objectgroup>${things}</objectgroup>`) }).objects[0].blackboard).toEqual({
      lock: { by: "lever", keys: ["lever", "gold", { by: "lever" }], spare: { by: "lever" } },
    });
  });

  test("in JSON has its lists read, whose items alone are typed", () => {
    const keys = [
      { type: "object", value: 2 },
      { type: "class", value: { uses: [{ type: "int", value: 3 }] } },
    ];
    const lock = { name: "lock", type: "class", value: { by: 2, keys, spare: { keys: [], value: 1 } } };
    expect(
      objectsOf([
        { name: "door", properties: [lock] },
        { id: 2, name: "lever" },
      ])[0].blackboard,
    ).toEqual({
      lock: { by: 2, keys: ["lever", { uses: [3] }], spare: { keys: [], value: 1 } },
    });
  });

  describe("in JSON, with the project that defines it,", () => {
    const member = (name, type, propertyType?) => ({ name, type, propertyType });
    const propertyTypes = [
      { name: "Metal", type: "enum", values: ["iron"] },
      { name: "Lock", members: [member("by", "object"), member("pins", "int"), member("spare", "class", "Lock")] },
    ];
    const value = {
      by: 2,
      pins: 2,
      spare: { by: 0 },
      keys: [{ type: "class", propertytype: "Lock", value: { by: 2 } }],
    };
    const door = { name: "door", properties: [{ name: "lock", type: "class", propertytype: "Lock", value }] };
    const tiled = tiledMap(8, 8, [objects("Things", [door, { id: 2, name: "lever" }])]);
    const files = {
      "game.tiled-project": JSON.stringify({ folders: ["."], extensionsPath: "extensions", propertyTypes }),
      "types.json": JSON.stringify(propertyTypes),
      "town.tmj": tiled,
    };

    test.each([
      ["as JSON", { tiled, project: { propertyTypes } }],
      ["as exported text", { tiled, project: files["types.json"] }],
      ["by its file's name", { tiled: "town.tmj", project: "game.tiled-project" }],
    ])("given %s, has its references resolved", (_, map) => {
      expect(createScene({ map: { ...map, prefix: "a_" } }, { files }).entity("a_door").blackboard).toEqual({
        lock: { by: "a_lever", pins: 2, spare: { by: null }, keys: [{ by: "a_lever" }] },
      });
    });

    test("refuses another file in its place", () => {
      expect(() => createScene({ map: { tiled, project: tiled } })).toThrow(/map.project: this has no custom types/);
    });
  });
});
