import { banner, curtain, fireplace, floorboards, rug, stage, walls, windowPane } from "./buildings.ts";
import { barrel, bed, bottles, chest, counter, nightstand, pottedPlant, stool, table } from "./furniture.ts";
import { anvil, fence, forge, jetty, lamp, scarecrow, signpost, stall, well } from "./outdoors.ts";
import { AUTUMN, BLOSSOM, GOLD, LEAF, type Ramp, RED, STONE, WATER } from "./palette.ts";
import { noise } from "./picture.ts";
import { bush, cabbage, flowers, lily, pumpkin, reeds, rock, tree, wheat } from "./plants.ts";
import { cobbles, covers, furrows, grass, type Patch, paintTerrain, road, water } from "./terrain.ts";
import { TiledMap } from "./tiled-map.ts";

// biome-ignore-start format: coordinates read best in rows
const ROADS: Patch[] = [
  [-1, 15, 42, 2],
  [5, 7, 6, 1],
  [10, 7, 1, 8],
  [5, 14, 1, 1],
  [29, 7, 6, 1],
  [29, 7, 1, 8],
  [34, 14, 1, 1],
  [19, 11, 2, 15],
  [6, 17, 1, 1],
  [25, 20, 5, 1],
  [25, 19, 1, 1],
  [27, 17, 3, 1],
  [27, 13, 2, 2],
];
const SQUARE: Patch[] = [
  [14, 13, 12, 7],
  [13, 14, 14, 4],
  [16, 20, 8, 1],
  [18, 12, 4, 1],
];
const FIELD: Patch[] = [[2, 18, 9, 5]];
const POND: Patch[] = [
  [31, 18, 6, 6],
  [30, 19, 8, 4],
  [29, 21, 10, 2],
];
const TREES: [number, number, Ramp][] = [
  [10, 2, LEAF],
  [29, 2, BLOSSOM],
  [0, 2, LEAF],
  [39, 3, LEAF],
  [10, 5, AUTUMN],
  [0, 8, AUTUMN],
  [39, 9, LEAF],
  [0, 13, LEAF],
  [39, 13, BLOSSOM],
  [0, 21, LEAF],
  [13, 22, BLOSSOM],
  [39, 19, AUTUMN],
  [23, 24, LEAF],
  [26, 24, AUTUMN],
  [16, 24, LEAF],
  [0, 24, LEAF],
  [39, 24, LEAF],
];
const BUSHES = [
  [13, 12],
  [14, 12],
  [16, 12],
  [24, 12],
  [25, 12],
  [2, 7],
  [37, 7],
  [8, 14],
  [31, 14],
  [2, 14],
  [11, 24],
  [4, 24],
  [28, 5],
  [11, 10],
] as const;
const LAMPS = [
  [17, 12],
  [12, 17],
  [24, 20],
  [9, 8],
  [30, 8],
  [30, 17],
] as const;
const STROLLS = [
  [18, 14],
  [23, 14],
  [21, 18],
  [15, 17],
  [24, 17],
  [19, 20],
  [20, 16],
  [13, 15],
] as const;
const AUDIENCE = [
  [22, 6],
  [24, 7],
  [26, 6],
  [23, 8],
  [25, 8],
] as const;
const TABLES = [
  [14, 9],
  [17, 8],
  [25, 10],
] as const;
// biome-ignore-end format: coordinates read best in rows

export function village(): TiledMap {
  const map = new TiledMap(40, 25);
  landscape(map);
  tavern(map);
  cottage(map, 2, 1, GOLD, { Wren: LEAF, Hob: AUTUMN });
  cottage(map, 31, 1, STONE, { Marta: RED, Finn: BLOSSOM });
  cottage(map, 2, 8, AUTUMN, { Tilly: BLOSSOM, Pip: GOLD, Odo: STONE });
  cottage(map, 31, 8, WATER, { Bram: AUTUMN, Isla: WATER });
  square(map);
  farm(map);
  pond(map);
  for (const [x, y, leaf] of TREES) map.stand(tree(leaf), x - 1, y - 2, 2, [x, y, 1, 1]);
  for (const [x, y] of BUSHES) map.stand(bush(x % 2 === 0), x, y);
  return map;
}

function landscape(map: TiledMap): void {
  const { ground } = map.layers;
  paintTerrain(ground, [[-1, -1, map.width + 2, map.height + 2]], grass);
  paintTerrain(ground, ROADS, road);
  paintTerrain(ground, SQUARE, cobbles);
  paintTerrain(ground, FIELD, furrows);
  paintTerrain(ground, POND, water);
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      const isGrass = !covers([...ROADS, ...SQUARE, ...FIELD, ...POND], x, y);
      if (isGrass && noise(x, y, 11) < 0.16) map.lay(flowers(x + y * 3), x, y);
    }
  }
}

function house(map: TiledMap, [x, y, width, height]: Patch, [door, doorWidth]: [number, number], roof: Ramp): void {
  map.lay(floorboards(width - 2, height - 3), x + 1, y + 2);
  map.hang(walls(width, height, [door, doorWidth], roof), x, y);
  map.block([x, y, width, 2]);
  map.block([x, y, 1, height]);
  map.block([x + width - 1, y, 1, height]);
  map.block([x, y + height - 1, door, 1]);
  map.block([x + door + doorWidth, y + height - 1, width - door - doorWidth, 1]);
}

function cottage(map: TiledMap, x: number, y: number, roof: Ramp, quilts: Record<string, Ramp>): void {
  house(map, [x, y, 7, 6], [3, 1], roof);
  const sleepers = Object.entries(quilts);
  for (const [i, [name, quilt]] of sleepers.entries()) {
    const column = x + 1 + (4 * i) / (sleepers.length - 1);
    map.stand(bed(quilt), column, y + 2);
    map.place(`bed${name}`, column, y + 2, "bed");
  }
  if (sleepers.length === 2) {
    map.stand(nightstand(), x + 3, y + 2);
    map.lay(rug(3, 2, sleepers[0]?.[1] ?? RED), x + 2, y + 3);
  }
  map.hang(windowPane(), x + 2, y + 1);
  map.hang(windowPane(), x + 4, y + 1);
  map.stand(chest(), x + 1, y + 4);
  map.stand(pottedPlant(), x + 5, y + 4);
  map.light(x + 3, y + 2.5, 3.5);
}

function tavern(map: TiledMap): void {
  house(map, [12, 1, 16, 11], [7, 2], RED);
  map.hang(bottles(4), 13, 2);
  map.hang(windowPane(), 17, 2);
  map.hang(banner(WATER.dark), 18, 2);
  map.hang(banner(LEAF.dark), 22, 2);
  map.stand(fireplace(), 19, 1);
  for (const x of [13, 14, 17]) map.stand(barrel(), x, 3);
  map.stand(counter(5), 13, 5);
  map.place("bar", 15, 6);
  map.place("taps", 15, 4);
  map.place("kegs", 13, 4);
  map.place("hearth", 20, 4);

  map.hang(curtain(4), 23, 2);
  map.lay(stage(4, 2), 23, 3);
  map.lay(rug(5, 4, WATER), 22, 5);
  map.lay(rug(2, 5, RED), 19, 6);
  map.place("stage", 24.5, 3.7);
  for (const [x, y] of AUDIENCE) map.place("floor", x, y);
  for (const [x, y] of TABLES) {
    map.stand(table(), x, y);
    for (const side of [-1, 1]) {
      map.lay(stool(), x + side, y);
      map.place("stool", x + side, y, "stool");
    }
    map.light(x, y, 3.5);
  }
  map.stand(pottedPlant(), 22, 3);
  map.stand(pottedPlant(), 18, 10);
  map.stand(barrel(), 21, 10);
  map.stand(signpost(), 22, 11, 1);
  map.light(19.5, 4, 7);
  map.light(15, 4.5, 4.5);
  map.light(24.5, 4.5, 5);
}

function square(map: TiledMap): void {
  map.stand(well(), 16, 14, 2, [16, 15, 2, 2]);
  map.place("well", 18, 16);
  map.stand(stall(), 23, 13, 2);
  map.place("stall", 24, 14.2);
  map.stand(barrel(), 26, 15);
  map.stand(forge(), 28, 12, 1);
  map.stand(anvil(), 28, 17);
  map.place("anvil", 27, 17);
  map.place("forge", 28, 14);
  map.light(28, 13, 2.5);
  map.place("gate", 20, 18);
  for (const [x, y] of STROLLS) map.place("corner", x, y, "stroll");
  for (const [x, y] of LAMPS) {
    map.stand(lamp(), x, y - 1, 1);
    map.light(x, y - 0.5, 4);
  }
}

function farm(map: TiledMap): void {
  map.stand(fence(4), 2, 17);
  map.stand(fence(4), 7, 17);
  map.stand(fence(9), 2, 23);
  for (const [row, crop] of [cabbage, pumpkin, wheat].entries()) {
    for (const x of [2, 3, 4, 5, 7, 8, 9, 10]) map.lay(crop(), x, 18 + 2 * row);
  }
  for (const x of [3, 5, 7, 9]) for (const y of [19, 21]) map.place("furrow", x, y, "furrow");
  map.stand(scarecrow(), 6, 21, 1);
}

function pond(map: TiledMap): void {
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) if (covers(POND, x, y) && !(y === 20 && x < 33)) map.block([x, y, 1, 1]);
  }
  map.lay(jetty(4), 29, 20);
  map.place("jetty", 32, 19.8);
  map.lay(lily(), 35, 19);
  map.lay(lily(), 32, 22);
  map.lay(lily(), 36, 21);
  map.lay(reeds(), 30, 22);
  map.lay(reeds(), 36, 18);
  map.stand(rock(), 28, 22);
  map.stand(rock(), 37, 17);
}
