import { facade } from "./buildings.ts";
import { appleBarrel, barrel } from "./furniture.ts";
import {
  anvil,
  bunting,
  fence,
  forge,
  jetty,
  lamp,
  logs,
  scarecrow,
  signpost,
  stall,
  wares,
  well,
} from "./outdoors.ts";
import { AUTUMN, BLOSSOM, GOLD, LEAF, type Ramp, RED, STONE, WATER } from "./palette.ts";
import { noise, TILE } from "./picture.ts";
import { bush, cabbage, flowers, lily, pumpkin, reeds, rock, tree, wheat } from "./plants.ts";
import { cobbles, covers, furrows, grass, type Patch, paintTerrain, road, water } from "./terrain.ts";
import { TiledMap } from "./tiled-map.ts";

// biome-ignore format: coordinates read best in rows
const ROADS: Patch[] = [
  [-1, 17, 54, 2], [25, 23, 2, 23], [3, 7, 16, 1], [18, 7, 1, 10], [33, 7, 16, 1], [33, 7, 1, 10], [27, 30, 9, 1],
  [35, 27, 1, 12], [14, 19, 1, 20], [3, 39, 45, 1], [7, 19, 1, 3], [14, 14, 3, 3], [20, 28, 5, 1], [42, 19, 1, 2],
];
const SQUARE: Patch[] = [
  [20, 13, 12, 10],
  [19, 15, 14, 7],
  [24, 12, 3, 1],
];
const FIELD: Patch[] = [[2, 22, 11, 8]];
const POND: Patch[] = [
  [38, 24, 10, 8],
  [37, 25, 12, 6],
  [36, 26, 14, 3],
];
/** By owner. A cottage is three tiles wide, and stands in a terrace. A house is five. */
// biome-ignore format: neighbours share a line
const HOMES: [owner: string, x: number, y: number, width: number, roof: Ramp][] = [
  ["bea", 2, 2, 3, WATER], ["dot", 5, 2, 3, GOLD], ["kit", 8, 2, 3, RED],
  ["finn", 12, 2, 3, BLOSSOM], ["marta", 15, 2, 3, LEAF],
  ["tilly", 34, 2, 3, AUTUMN], ["pip", 37, 2, 3, WATER], ["odo", 40, 2, 3, STONE],
  ["anselm", 44, 2, 3, GOLD], ["mabel", 47, 2, 3, BLOSSOM],
  ["hob", 2, 12, 5, GOLD], ["bram", 8, 12, 5, STONE], ["greta", 44, 12, 5, WATER], ["rook", 29, 25, 5, WATER],
  ["wren", 1, 34, 5, RED], ["lark", 7, 34, 3, WATER], ["juno", 10, 34, 3, GOLD],
  ["tam", 16, 34, 3, AUTUMN], ["edda", 19, 34, 5, BLOSSOM],
  ["hale", 28, 34, 3, STONE], ["isla", 31, 34, 3, RED],
  ["nessa", 37, 34, 3, GOLD], ["corin", 40, 34, 3, WATER], ["sorrel", 43, 34, 3, AUTUMN], ["garth", 46, 34, 3, LEAF],
];
const STALLS: [x: number, y: number, awning: Ramp][] = [
  [28, 12, WATER],
  [20, 12, RED],
  [20, 19, LEAF],
  [29, 19, BLOSSOM],
];
// biome-ignore format: coordinates read best in rows
const TREES: [x: number, y: number, leaf: Ramp][] = [
  [21, 3, LEAF], [24, 2, AUTUMN], [27, 3, LEAF], [30, 2, BLOSSOM], [0, 3, LEAF], [51, 4, LEAF], [0, 10, AUTUMN],
  [7, 11, LEAF], [13, 10, BLOSSOM], [16, 11, LEAF], [43, 11, AUTUMN], [50, 11, LEAF], [51, 15, BLOSSOM],
  [0, 22, LEAF], [0, 28, AUTUMN], [6, 33, LEAF], [29, 33, LEAF], [33, 33, BLOSSOM], [50, 36, LEAF], [1, 42, LEAF],
  [8, 43, BLOSSOM], [11, 44, LEAF], [17, 42, LEAF], [21, 44, AUTUMN], [30, 43, LEAF], [34, 44, LEAF],
  [40, 43, BLOSSOM], [49, 42, AUTUMN], [51, 31, LEAF], [47, 22, LEAF], [50, 21, AUTUMN], [51, 25, LEAF],
  [36, 22, BLOSSOM],
];
const ORCHARD = [
  [16, 26],
  [19, 26],
  [22, 26],
  [16, 31],
  [19, 31],
  [22, 31],
] as const;
// biome-ignore format: coordinates read best in rows
const BUSHES = [
  [11, 5], [18, 5], [33, 5], [43, 5], [6, 37], [13, 37], [27, 37], [36, 37], [20, 11], [31, 11], [1, 15], [7, 15],
  [42, 15], [49, 15], [28, 28], [16, 21], [2, 9], [47, 9], [38, 20],
] as const;
// biome-ignore format: coordinates read best in rows
const LAMPS = [
  [23, 12], [27, 12], [18, 19], [33, 19], [24, 24], [9, 8], [42, 8], [19, 8], [32, 8], [5, 19], [45, 19], [27, 29],
  [5, 41], [14, 41], [24, 37], [35, 41], [44, 41],
] as const;
const STROLLS = [
  [23, 16],
  [28, 17],
  [24, 20],
  [27, 21],
  [25, 19],
  [20, 17],
  [31, 17],
  [25, 13],
] as const;
const BEAT = [
  [26, 24],
  [17, 18],
  [18, 8],
  [26, 14],
  [33, 8],
  [40, 18],
] as const;

export function village(): TiledMap {
  const map = new TiledMap(52, 45);
  landscape(map);
  for (const [owner, x, y, width, roof] of HOMES) building(map, owner, [x, y, width, 4], roof);
  building(map, "tavern", [21, 6, 9, 6], RED);
  building(map, "shop", [35, 11, 7, 5], LEAF);
  map.furnish(signpost(), 30, 10, 1);
  square(map);
  workplaces(map);
  farm(map);
  pond(map);
  for (const [x, y, leaf] of TREES) map.stand(tree(leaf), x - 1, y - 2, 2, [x, y, 1, 1]);
  for (const [x, y] of BUSHES) map.furnish(bush(x % 2 === 0), x, y);
  for (const [x, y] of LAMPS) {
    map.furnish(lamp(), x, y - 1, 1);
    map.light(x, y - 0.5, 4.5);
  }
  return map;
}

function landscape(map: TiledMap): void {
  const { ground } = map.layers;
  const doorsteps = HOMES.map(([, x, y, width]): Patch => [x + (width - 1) / 2, y + 4, 1, 1]);
  const roads: Patch[] = [...ROADS, ...doorsteps, [38, 16, 1, 1]];
  paintTerrain(ground, [[-1, -1, map.width + 2, map.height + 2]], grass);
  paintTerrain(ground, roads, road);
  paintTerrain(ground, SQUARE, cobbles);
  paintTerrain(ground, FIELD, furrows);
  paintTerrain(ground, POND, water);
  map.mark("roads", ...roads, ...SQUARE);
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      const isGrass = !covers([...roads, ...SQUARE, ...FIELD, ...POND], x, y);
      if (isGrass && noise(x, y, 11) < 0.16) map.lay(flowers(x + y * 3), x, y);
    }
  }
}

/** Solid but for its doorway, in the middle of its front. */
function building(map: TiledMap, name: string, [x, y, width, height]: Patch, roof: Ramp): void {
  const [side, front] = [(width - 1) / 2, y + height - 1];
  map.hang(facade(width, height, roof), x, y);
  map.mark("collision", [x, y, width, height - 1], [x, front, side, 1], [x + side + 1, front, side, 1]);
  map.place(`${name}Door`, x + side, front);
  map.light(x + side, front, Math.max(2, side + 0.5));
}

function square(map: TiledMap): void {
  map.stand(well(), 25, 15, 2, [25, 16, 2, 2]);
  for (const [i, [x, y, awning]] of STALLS.entries()) {
    map.furnish(stall(awning), x, y, 2);
    map.place("front", x + 1, y + 3, "stallFront");
    if (i === 0) {
      map.hang(wares(GOLD, AUTUMN), x, y + 2);
      map.place("breadStall", x + 1, y + 1.2);
    } else {
      map.layers.market.stamp(wares(awning, GOLD), x * TILE, (y + 2) * TILE);
      map.place("stall", x + 1, y + 1.2, "stall");
    }
  }
  for (const [x, y] of [[23, 12] as const, [23, 19] as const])
    map.layers.market.stamp(bunting(y === 12 ? 5 : 6), x * TILE, y * TILE);
  map.furnish(appleBarrel(), 31, 14);
  map.place("apples", 31, 14);
  for (const [x, y] of STROLLS) map.place("corner", x, y, "square");
  for (const [x, y] of BEAT) map.place("beat", x, y);
}

function workplaces(map: TiledMap): void {
  map.stand(forge(), 14, 12, 1);
  map.place("forge", 14, 13);
  map.light(14, 13, 2.5);
  map.furnish(anvil(), 16, 15);
  map.place("anvil", 16, 15);
  map.furnish(barrel(), 13, 15);
  for (const [x, y] of ORCHARD) {
    map.stand(tree(LEAF, RED), x - 1, y - 2, 2, [x, y, 1, 1]);
    map.place("appleTree", x, y + 0.7, "appleTree");
  }
  for (const x of [40, 42, 44]) {
    map.furnish(logs(), x, 21);
    map.place("logs", x, 21, "logs");
  }
}

function farm(map: TiledMap): void {
  map.furnish(fence(5), 2, 21);
  map.furnish(fence(5), 8, 21);
  map.furnish(fence(11), 2, 30);
  for (const [row, crop] of [cabbage, pumpkin, wheat, wheat].entries()) {
    for (const x of [2, 3, 4, 5, 6, 8, 9, 10, 11, 12]) map.lay(crop(), x, 22 + 2 * row);
  }
  for (const x of [3, 5, 9, 11]) for (const y of [23, 25, 27]) map.place("furrow", x, y, "furrow");
  map.furnish(scarecrow(), 7, 27, 1);
}

function pond(map: TiledMap): void {
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) if (covers(POND, x, y) && !(y === 27 && x < 41)) map.mark("low", [x, y, 1, 1]);
  }
  map.lay(jetty(5), 36, 27);
  map.place("bank", 40, 26.8, "bank");
  map.place("bank", 36, 24.8, "bank");
  map.place("bank", 36, 29.8, "bank");
  map.lay(lily(), 45, 25);
  map.lay(lily(), 41, 30);
  map.lay(lily(), 46, 28);
  map.lay(reeds(), 38, 31);
  map.lay(reeds(), 47, 24);
  map.furnish(rock(), 49, 30);
}
