import { describe, expect, test } from "vitest";
import { lengthOf } from "../../src/core/geometry.ts";
import { createScene } from "../../src/index.ts";
import { GridNavigation } from "../../src/space/grid/grid-navigation.ts";
import { gridView } from "../../src/space/grid-view.ts";
import { centre, load, refusalOf } from "./maps.ts";
import { group, objects, tiledMap, tiles, tileset } from "./tiled-files.ts";

const navigationOf = (map) => new GridNavigation(load(map).ground);
const line = (...points) => ({ x: 0, y: 0, polyline: points.map(([x, y]) => ({ x: x * 16, y: y * 16 })) });

describe("terrain in rows", () => {
  test("a path takes the road, though the grass is shorter, and says what it costs", () => {
    const scene = createScene({ map: { rows: ["=.....=", "======="], terrain: { ".": { cost: 3 } } } });
    const { points, cost } = scene.path(centre(0, 0), centre(6, 0));
    expect(points[3]).toEqual(centre(3, 1));
    expect(cost).toBeCloseTo(4 + 2 * Math.SQRT2);
  });

  test.each([
    ["walking", { walks: false, touches: false, sees: true }],
    ["sight", { walks: true, touches: true, sees: false }],
    ["both", { walks: false, touches: false, sees: false }],
    ["none", { walks: true, touches: true, sees: true }],
  ])("ground that blocks %s", (blocks, expected) => {
    for (const key of ["~", "#", "🌊"]) {
      const ground = navigationOf({ rows: [`.${key}.`], terrain: { [key]: { blocks } } });
      const ends = [centre(0, 0), centre(2, 0)];
      const walks = ground.path(...ends) !== null;
      expect({ walks, touches: ground.canTouch(...ends), sees: ground.canSee(...ends) }).toEqual(expected);
    }
  });

  test("a shutter over a window changes what can be seen", () => {
    const ground = navigationOf({ rows: [".o."], terrain: { o: { blocks: "walking" } } });
    expect([ground.setDoors([{ at: centre(1, 0) }]), ground.canSee(centre(0, 0), centre(2, 0))]).toEqual([true, false]);
  });

  test.each([
    [{ ".": { cost: 0 } }, /terrain\["\."\]\.cost: .*at least 0.001/],
    [{ ".": { blocks: "walk" } }, /blocks: .*"walking"/],
    [{ grass: { cost: 2 } }, /map\.terrain\.grass: "grass" is not one character/],
    [Object.fromEntries(Array.from({ length: 65 }, (_, i) => [i, {}])), /limit is 64 kinds/],
  ])("bad terrain is refused (%#)", (terrain, error) => {
    expect(() => createScene({ map: { rows: [".."], terrain } })).toThrow(error);
  });

  test("a character that is not drawn gets a warning", () => {
    const { warnings } = createScene({ map: { rows: [".."], terrain: { x: { cost: 2 } } } });
    expect(warnings).toMatchObject([{ code: "NeverMatches", path: "map.terrain.x" }]);
  });
});

describe("terrain in Tiled", () => {
  const kindsOf = (layers, terrain, more) =>
    gridView(load({ tiled: tiledMap(4, 1, layers, more), terrain }).ground).terrain.rows[0];

  test("the topmost layer wins", () => {
    const layers = [tiles("Grass", ["... "]), group("Roads", [tiles("Lanes", [" .  "])]), tiles("Flowers", ["...."])];
    expect(kindsOf(layers, { Grass: { cost: 3 }, Roads: { cost: 0.5 } })).toBe("aba.");
  });

  test("a bridge opens what is under it, and a cost alone does not", () => {
    const layers = [
      tiles("River", ["####"]),
      tiles("Bridge", [" .. "]),
      tiles("Mud", [".   "]),
      tiles("Crate", ["  # "]),
    ];
    expect(kindsOf(layers, { Bridge: { blocks: "none" }, Mud: { cost: 2 } })).toBe("#a##");
  });

  test("a tile's class comes before its layer's name, and objects paint too", () => {
    const tilesets = [{ ...tileset, firstgid: 1, tiles: [{ id: 1, type: "water" }] }];
    const layers = [tiles("Ground", [".#.."]), objects("Fog", [{ x: 48, y: 0, width: 16, height: 16 }])];
    const terrain = { Ground: { cost: 2 }, water: { blocks: "walking" }, Fog: { blocks: "sight" } };
    expect(kindsOf(layers, terrain, { tilesets })).toBe("abac");
  });

  test("a key that is no layer or class is refused", () => {
    expect(refusalOf({ tiled: tiledMap(1, 1, [tiles("Grass", ["#"])]), terrain: { Gras: {} } })).toBe(
      'map.terrain.Gras: no layer or class "Gras"; did you mean "Grass"?',
    );
  });
});

describe("edges", () => {
  const mapWith = (...walls) => ({ tiled: tiledMap(3, 2, [objects("Collisions", walls)]), blocked: { edges: true } });

  test.each([
    ["a line", line([1, 1], [2, 1]), ["000", "010"], ["...", "..."]],
    ["a bent line, drawn by hand", line([0.1, 0.9], [1.05, 1.1], [0.95, 2]), ["000", "120"], ["...", "..."]],
    ["a thin box", { x: 16, y: 0, width: 2, height: 32 }, ["020", "020"], ["...", "..."]],
    ["a line that leaves the grid", line([1, 0], [1, 1], [2, 2]), ["020", "000"], ["...", ".#."]],
    ["a line through the middle of cells", line([0, 0.5], [2, 0.5]), undefined, ["##.", "..."]],
  ])("of %s", (_, wall, edges, rows) => {
    expect(gridView(load(mapWith(wall)).ground)).toEqual({ left: 0, top: 0, rows, edges });
  });

  test("stop walks, sight and touch, and leave both cells open", () => {
    const ground = navigationOf(mapWith(line([1, 1], [2, 1])));
    const ends = [centre(1, 0), centre(1, 1)];
    expect([lengthOf(ground.path(...ends)), ground.canSee(...ends), ground.canTouch(...ends)]).toEqual([
      3,
      false,
      false,
    ]);
    expect([ground.isPassable(ends), ground.isPassable([centre(0, 1), centre(1, 1)])]).toEqual([false, true]);
  });

  test("are not seen through at a joint", () => {
    expect(navigationOf(mapWith(line([0, 1], [3, 1]))).canSee(centre(0, 0), centre(1, 1))).toBe(false);
  });

  test("keep furniture from being reached from their far side", () => {
    const ground = navigationOf(mapWith(line([1, 0], [1, 2]), { x: 16, y: 0, width: 16, height: 16 }));
    expect([ground.path(centre(0, 0), centre(1, 0)), ground.path(centre(1, 0), centre(0, 0))]).toEqual([null, null]);
  });
});

describe("a smooth path", () => {
  const field = () => navigationOf({ rows: Array(5).fill("........."), smooth: true });

  test("is a straight line over open ground, even from the map's rim", () => {
    expect(field().path([0, 0], [8.9, 3.2])).toEqual([
      [0, 0],
      [8.9, 3.2],
    ]);
  });

  test("turns at the wall that is in its way, and not in open ground", () => {
    const ground = navigationOf({ rows: [".........#.", ".........#.", ".........#.", "..........."], smooth: true });
    expect(ground.path(centre(0, 0), centre(10, 0))[1][0]).toBeGreaterThan(8);
  });

  test("is spoilt by a door that shuts across it, and by no other", () => {
    const ground = field();
    const path = ground.path(centre(0, 0), centre(8, 4));
    const isPassableWith = (door) => ground.setDoors([{ at: door }]) && ground.isPassable(path);
    expect([centre(4, 2), centre(4, 0)].map(isPassableWith)).toEqual([false, true]);
  });

  test("is walked again round a door that shuts", () => {
    const scene = createScene({
      map: { rows: Array(5).fill("........."), smooth: true },
      entities: [{ id: "gate", at: centre(4, 2), blocks: true, enabled: false }],
      archetypes: { walker: { behaviours: ["cross"] } },
      behaviours: { cross: { priority: 1, steps: [{ goTo: centre(8, 4), play: "rest", for: 99 }] } },
      agents: [{ id: "bo", archetype: "walker", at: centre(0, 0) }],
    }).advance(1);
    scene.apply({ type: "patchEntity", entity: "gate", body: { enabled: true } });
    const cells = Array.from({ length: 120 }, () => scene.advance(0.1).agent("bo").at.map(Math.floor).join());
    expect([cells.includes("4,2"), cells.at(-1)]).toEqual([false, "8,4"]);
  });
});
