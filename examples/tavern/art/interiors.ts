import { banner, curtain, fireplace, floorboards, rug, stage, walls, windowPane } from "./buildings.ts";
import { barrel, bed, bottles, chest, counter, honeyStand, pottedPlant, stool, table } from "./furniture.ts";
import { BLOSSOM, GOLD, LEAF, type Ramp, RED, STONE, WATER } from "./palette.ts";
import { TiledMap } from "./tiled-map.ts";

const DANCE_FLOOR = [
  [14, 6],
  [16, 6],
  [18, 6],
  [15, 7],
  [17, 7],
] as const;
const TABLES = [
  [2, 11],
  [6, 11],
  [14, 11],
  [17, 10],
  [10, 7],
] as const;

/** Four walls, with the way out at the `mat` in the bottom one. */
function room(width: number, height: number, door: number, roof: Ramp): TiledMap {
  const map = new TiledMap(width, height);
  map.lay(floorboards(width - 2, height - 3), 1, 2);
  map.hang(walls(width, height, [door, 1], roof), 0, 0);
  map.mark("collision", [0, 0, width, 2], [0, 0, 1, height], [width - 1, 0, 1, height]);
  map.mark("collision", [0, height - 1, door, 1], [door + 1, height - 1, width - door - 1, 1]);
  map.place("mat", door, height - 1);
  return map;
}

function hearth(map: TiledMap, x: number): void {
  map.stand(fireplace(), x, 0);
  map.place("fire", x + 0.5, 2);
  map.place("hearth", x + 0.5, 4);
  map.light(x + 0.5, 3, 7);
}

/** A room for one: a bed, and a rug before the fire. */
function home(width: number, roof: Ramp, quilt: Ramp, wool: Ramp): TiledMap {
  const map = room(width, 8, 3, roof);
  map.hang(bed(quilt), 1, 2);
  map.mark("seats", [1, 2, 1, 1]);
  map.mark("low", [1, 3, 1, 1]);
  map.place("bed", 1, 2);
  map.hang(windowPane(), 2, 1);
  hearth(map, 4);
  map.lay(rug(4, 3, wool), 3, 3);
  map.furnish(chest(), 1, 6);
  map.furnish(pottedPlant(), width - 2, 6);
  return map;
}

export const cottage = () => home(8, GOLD, LEAF, RED);

export function house(): TiledMap {
  const map = home(10, STONE, BLOSSOM, WATER);
  map.hang(bottles(2), 7, 1);
  map.furnish(barrel(), 8, 2);
  map.furnish(table(), 8, 4);
  return map;
}

export function shop(): TiledMap {
  const map = room(12, 10, 5, LEAF);
  map.hang(bottles(6), 1, 1);
  map.hang(windowPane(), 9, 1);
  for (const x of [1, 2]) map.furnish(barrel(), x, 2);
  map.furnish(chest(), 6, 2);
  map.furnish(counter(6), 1, 4);
  map.place("stock", 2, 2);
  map.place("till", 3, 3);
  map.area("counter", [1, 5, 6, 1]);
  map.lay(rug(3, 3, LEAF), 4, 6);
  map.furnish(honeyStand(), 10, 7);
  map.place("honey", 10, 7);
  map.furnish(barrel(), 10, 2);
  map.furnish(pottedPlant(), 1, 8);
  map.light(5, 4, 8);
  return map;
}

export function tavern(): TiledMap {
  const map = room(21, 14, 10, RED);
  map.hang(bottles(5), 1, 1);
  map.hang(windowPane(), 7, 1);
  map.hang(banner(WATER.dark), 8, 1);
  map.hang(banner(LEAF.dark), 12, 1);
  for (const x of [1, 2, 6]) map.furnish(barrel(), x, 2);
  map.furnish(counter(6), 1, 4);
  map.area("bar", [1, 5, 6, 1]);
  map.place("taps", 3, 3);
  map.place("kegs", 1, 2);
  map.light(3.5, 4, 6);
  hearth(map, 10);

  map.hang(curtain(6), 14, 1);
  map.lay(stage(6, 2), 14, 2);
  map.lay(rug(7, 4, WATER), 13, 5);
  map.lay(rug(3, 4, RED), 9, 9);
  map.place("stage", 16.5, 2.7);
  map.light(16.5, 4, 7);
  for (const [x, y] of DANCE_FLOOR) map.place("floor", x, y);
  for (const [x, y] of TABLES) {
    map.furnish(table(), x, y);
    for (const side of [-1, 1]) {
      map.lay(stool(), x + side, y);
      map.mark("seats", [x + side, y, 1, 1]);
      map.place("stool", x + side, y, "stool");
    }
    map.light(x, y, 4.5);
  }
  map.furnish(pottedPlant(), 13, 2);
  map.furnish(barrel(), 19, 12);
  return map;
}
