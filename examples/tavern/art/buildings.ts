import { GOLD, LINEN, type Ramp, RED, STONE, WATER, WOOD } from "./palette.ts";
import { type Colour, INK, noise, type Picture, pick, SHADOW, TILE, tiles } from "./picture.ts";

export function floorboards(across: number, down: number): Picture {
  return tiles(across, down).fill((x, y) => {
    const row = (y >> 2) % 4;
    const along = (x + row * 11) % 32;
    if (y % 4 === 3 || along === 0) return "#9a6842";
    return pick(["#b98553", "#c08c58", "#b37f4f", "#c59260"], noise(row, along >> 5, 7));
  });
}

export function masonry(width: number, height: number, onto: Picture, left: number, top: number): Picture {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const along = (x + (y >> 2) * 4) % TILE;
      const face = y % 4 === 0 ? STONE.light : pick([STONE.mid, STONE.mid, "#8b899a"], noise(along >> 3, y >> 2));
      onto.dot(left + x, top + y, y % 4 === 3 || along % 8 === 0 ? STONE.dark : face);
    }
  }
  return onto;
}

function shingles(across: number, roof: Ramp): Picture {
  return tiles(across).fill((x, y) => {
    if (y < 2) return y === 0 ? INK : roof.light;
    if (y > 13) return y === 14 ? INK : SHADOW;
    const [row, v] = [(y - 2) >> 2, (y - 2) % 4];
    const u = (x + row * 2) % 4;
    if (x === 0 || x === across * TILE - 1) return INK;
    if (v === 3) return u === 0 ? roof.deep : roof.dark;
    return u === 0 ? roof.dark : v === 0 && noise((x % TILE) >> 2, row) < 0.4 ? roof.light : roof.mid;
  });
}

/** A house with its roof cut away: two rows of back wall, a wall down each side, and a low front with a doorway. */
export function walls(across: number, down: number, door: [from: number, width: number], roof: Ramp): Picture {
  const house = tiles(across, down);
  const { width, height } = house;
  const front = height - TILE;

  house.rect(8, 12, width - 16, 20, LINEN.mid).rect(8, 27, width - 16, 5, WOOD.dark);
  house.rect(8, 27, width - 16, 1, WOOD.mid).rect(8, 31, width - 16, 1, WOOD.deep);
  for (let x = TILE - 1; x < width - TILE; x += 2 * TILE) house.rect(x, 12, 2, 15, WOOD.dark);
  house.rect(TILE, 32, width - 2 * TILE, 3, SHADOW).rect(TILE, 35, 2, front - 35, SHADOW);

  for (const x of [4, width - TILE]) {
    masonry(12, height - TILE, house, x, 8);
    house.rect(x + 3, 8, 6, height - 16, WOOD.dark).rect(x + 3, 8, 1, height - 16, WOOD.mid);
    house.rect(x, 8, 1, height - 9, INK).rect(x + 11, 8, 1, height - 9, INK);
  }
  house.rect(width - 4, 14, 4, height - 14, SHADOW);

  const [doorLeft, doorRight] = [door[0] * TILE, (door[0] + door[1]) * TILE];
  for (const [from, to] of [
    [4, doorLeft],
    [doorRight, width - 4],
  ] as const) {
    house.rect(from, front, to - from, TILE, INK);
    masonry(to - from - 2, 8, house, from + 1, front + 7);
    house.rect(from + 1, front + 1, to - from - 2, 5, WOOD.dark).rect(from + 1, front + 1, to - from - 2, 1, WOOD.mid);
  }
  house.stamp(floorboards(door[1], 1).crop(0, 0, doorRight - doorLeft, 10), doorLeft, front);
  house.rect(doorLeft, front + 10, doorRight - doorLeft, 5, STONE.light);
  house.rect(doorLeft, front + 15, doorRight - doorLeft, 1, STONE.dark);
  return house.stamp(shingles(across, roof));
}

/** A building from outside: a roof with a chimney, over a timbered front with a door in its middle. */
export function facade(across: number, down: number, roof: Ramp): Picture {
  const house = tiles(across, down);
  const { width, height } = house;
  const eaves = height - 28;
  house.rect(3, eaves, width - 6, 27, LINEN.mid);
  masonry(width - 6, 7, house, 3, height - 8);
  for (let x = 3; x < width; x += TILE) house.rect(Math.min(x === 3 ? x : x - 4, width - 5), eaves, 2, 20, WOOD.dark);
  house.rect(width - 5, eaves, 2, 20, WOOD.dark);
  const door = (width - TILE) / 2;
  for (let x = Math.max(2, door - TILE); x > 0; x -= 2 * TILE) {
    for (const left of [x, width - TILE - x]) house.stamp(windowPane(), left, eaves + 6);
  }
  house.rect(door + 1, height - 23, 14, 22, WOOD.deep).rect(door + 3, height - 21, 10, 20, WOOD.mid);
  house.rect(door + 6, height - 21, 1, 20, WOOD.dark).rect(door + 9, height - 21, 1, 20, WOOD.dark);
  house.rect(door + 11, height - 12, 2, 2, GOLD.mid).rect(3, eaves, width - 6, 4, SHADOW);
  house.fill((x, y) => {
    const inset = 1 + Math.max(0, (20 - y) >> 2);
    if (y < 5 || y >= eaves || x < inset || x >= width - inset) return false;
    if (y < 7) return roof.light;
    const [u, v] = [(x + (y >> 2) * 2) % 4, y % 4];
    if (y === eaves - 1 || (v === 3 && u === 0)) return roof.deep;
    if (v === 3 || u === 0) return roof.dark;
    return v === 0 && noise((x % TILE) >> 2, (y % TILE) >> 2) < 0.4 ? roof.light : roof.mid;
  });
  masonry(8, 12, house, width - 26, 1).rect(width - 25, 2, 6, 2, INK);
  return house.outline();
}

export const windowPane = () =>
  tiles()
    .rect(3, 1, 10, 9, WOOD.deep)
    .rect(4, 2, 8, 7, WATER.mid)
    .line(4, 5, 7, 2, WATER.light)
    .line(9, 8, 11, 6, WATER.light)
    .rect(7, 2, 1, 7, WOOD.dark)
    .rect(4, 5, 8, 1, WOOD.dark)
    .rect(2, 1, 2, 7, RED.mid)
    .rect(12, 1, 2, 7, RED.mid);

export function banner(colour: Colour): Picture {
  const cloth = tiles().rect(4, 1, 8, 9, colour).rect(5, 10, 6, 1, colour).rect(7, 11, 2, 1, colour);
  return cloth.rect(3, 1, 10, 1, WOOD.mid).oval(6, 4, 4, 4, GOLD.mid).outline();
}

export function fireplace(): Picture {
  const chimney = tiles(2, 3);
  masonry(18, 16, chimney, 7, 1);
  masonry(28, 24, chimney, 2, 17);
  chimney.rect(9, 2, 14, 2, INK).rect(1, 19, 30, 3, WOOD.mid).rect(1, 19, 30, 1, WOOD.light);
  chimney.oval(7, 24, 18, 12, INK).rect(7, 30, 18, 11, INK).rect(2, 41, 28, 4, STONE.light);
  chimney.oval(9, 31, 14, 10, RED.mid).oval(11, 28, 5, 12, GOLD.dark).oval(16, 30, 5, 10, GOLD.dark);
  chimney.oval(13, 32, 6, 8, GOLD.mid).oval(15, 35, 3, 5, GOLD.light).rect(9, 39, 14, 2, WOOD.dark);
  return chimney.outline();
}

export function stage(across: number, down: number): Picture {
  const boards = tiles(across, down).fill((x) => (x % 8 === 0 ? WOOD.mid : "#d9a567"));
  const { width, height } = boards;
  boards.rect(0, height - 5, width, 4, WOOD.dark).rect(0, height - 5, width, 1, GOLD.light);
  return boards
    .rect(0, height - 1, width, 1, INK)
    .rect(0, 0, 1, height, WOOD.deep)
    .rect(0, 0, width, 3, SHADOW);
}

export function curtain(across: number): Picture {
  const folds = [RED.deep, RED.dark, RED.mid, RED.dark];
  return tiles(across).fill((x, y) => {
    const hem = 3 + Math.round(2 * Math.sin(((x % TILE) / TILE) * Math.PI));
    return y < hem ? RED.mid : y === hem ? GOLD.mid : y === hem + 1 ? RED.deep : folds[x % 4];
  });
}

export function rug(across: number, down: number, wool: Ramp): Picture {
  const mat = tiles(across, down);
  return mat.fill((x, y) => {
    const edge = Math.min(x, y, mat.width - 1 - x, mat.height - 1 - y);
    if (edge < 5) return edge > 1 && (edge === 3 ? GOLD.dark : wool.deep);
    const diamond = Math.abs((x % TILE) - 7.5) + Math.abs((y % TILE) - 7.5);
    return diamond === 6 || diamond < 2 ? wool.mid : wool.dark;
  });
}
