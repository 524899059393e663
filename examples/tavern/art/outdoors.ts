import { masonry } from "./buildings.ts";
import { GOLD, LINEN, type Ramp, RED, STONE, WATER, WOOD } from "./palette.ts";
import { INK, type Picture, SHADOW, tiles } from "./picture.ts";

export function well(): Picture {
  const shaft = tiles(2, 3).oval(3, 31, 26, 15, STONE.dark);
  masonry(26, 9, shaft, 3, 32);
  shaft.oval(3, 24, 26, 13, STONE.light).oval(7, 26, 18, 8, INK).oval(9, 29, 14, 5, WATER.deep);
  shaft.rect(4, 14, 2, 17, WOOD.dark).rect(26, 14, 2, 17, WOOD.dark).rect(6, 18, 20, 1, WOOD.mid);
  shaft.rect(16, 19, 1, 4, LINEN.dark).rect(14, 23, 5, 4, WOOD.mid);
  shaft.fill((x, y) => {
    if (y < 5 || y > 14 || Math.abs(x - 15.5) > y / 2 + 8) return false;
    return y === 5 ? RED.light : y % 3 === 2 || (x + Math.floor(y / 3) * 2) % 4 === 0 ? RED.dark : RED.mid;
  });
  return shaft.outline().shadow(1, 36, 31, 12);
}

export function stall(awning: Ramp): Picture {
  const booth = tiles(3, 3).rect(3, 12, 2, 24, WOOD.dark).rect(43, 12, 2, 24, WOOD.dark);
  booth.rect(2, 33, 44, 7, WOOD.light).rect(2, 40, 44, 6, WOOD.dark).rect(2, 42, 44, 1, WOOD.deep);
  booth.fill((x, y) => {
    if (x < 1 || x > 46 || y < 1 || y > (x % 6 === 0 || x % 6 === 5 ? 11 : 12)) return false;
    const isWhite = Math.floor(x / 6) % 2 === 0;
    return y > 8 ? (isWhite ? LINEN.dark : awning.deep) : isWhite ? LINEN.light : awning.dark;
  });
  return booth.outline().shadow(0, 41, 48, 7);
}

/** What lies on a stall's counter. */
export function wares(large: Ramp, small: Ramp): Picture {
  const goods = tiles(3);
  for (const x of [5, 13, 21]) goods.oval(x, 1, 7, 5, large.deep).oval(x + 1, 1, 5, 3, large.mid);
  for (const x of [31, 35, 39]) goods.oval(x, 2, 4, 4, small.dark).dot(x + 1, 3, small.light);
  return goods;
}

export function bunting(across: number): Picture {
  const flags = tiles(across);
  const sag = (x: number) => 2 + Math.round(6 * Math.sin((Math.PI * x) / flags.width));
  for (let x = 0; x < flags.width; x++) flags.dot(x, sag(x), WOOD.deep);
  for (let x = 2; x < flags.width - 5; x += 8) {
    const colour = [RED, GOLD, WATER][(x >> 3) % 3]?.mid ?? INK;
    for (const row of [0, 1, 2]) flags.rect(x + row, sag(x + 2) + 1 + 2 * row, 5 - 2 * row, 2, colour);
  }
  return flags;
}

export function logs(): Picture {
  const pile = tiles();
  for (const [x, y] of [[1, 8] as const, [8, 8] as const, [4, 3] as const])
    pile
      .oval(x, y, 7, 7, WOOD.dark)
      .oval(x + 1, y + 1, 5, 5, WOOD.light)
      .dot(x + 3, y + 3, WOOD.mid);
  return pile.outline().shadow(0, 11, 16, 5);
}

export const lamp = () =>
  tiles(1, 2)
    .rect(7, 12, 2, 16, STONE.deep)
    .rect(6, 27, 4, 2, STONE.deep)
    .rect(5, 6, 6, 6, GOLD.mid)
    .rect(7, 7, 2, 4, GOLD.light)
    .rect(4, 5, 8, 1, STONE.deep)
    .rect(6, 4, 4, 1, STONE.deep)
    .outline()
    .shadow(3, 27, 11, 5);

export function signpost(): Picture {
  const sign = tiles(1, 2).rect(1, 5, 2, 24, WOOD.dark).rect(1, 6, 14, 1, WOOD.dark).rect(5, 8, 10, 10, RED.dark);
  sign.rect(7, 11, 5, 5, GOLD.mid).rect(7, 10, 5, 2, LINEN.light).rect(12, 12, 1, 3, GOLD.dark);
  return sign.outline().shadow(0, 27, 9, 5);
}

export const anvil = () =>
  tiles()
    .rect(4, 10, 8, 5, WOOD.dark)
    .rect(6, 6, 4, 4, STONE.deep)
    .rect(3, 4, 10, 3, STONE.dark)
    .rect(1, 3, 12, 2, STONE.light)
    .rect(6, 3, 4, 1, RED.light)
    .outline()
    .shadow(1, 12, 15, 4);

export function forge(): Picture {
  const furnace = tiles(1, 2);
  masonry(8, 12, furnace, 4, 3);
  masonry(14, 16, furnace, 1, 15);
  furnace.rect(5, 3, 6, 2, INK).oval(3, 19, 10, 10, INK).oval(4, 22, 8, 6, RED.mid).oval(6, 24, 4, 4, GOLD.mid);
  return furnace.outline();
}

export function fence(across: number): Picture {
  const rails = tiles(across);
  rails.rect(3, 7, rails.width - 6, 1, WOOD.light).rect(3, 11, rails.width - 6, 1, WOOD.mid);
  for (let x = 3; x < rails.width; x += 8) rails.rect(x, 4, 2, 10, WOOD.mid).rect(x, 4, 2, 1, WOOD.light);
  return rails.outline(WOOD.deep);
}

export function jetty(across: number): Picture {
  const planks = tiles(across).fill((x, y) => y > 0 && y < 13 && (x % 4 === 3 ? WOOD.dark : WOOD.light));
  planks.rect(0, 12, planks.width, 1, WOOD.deep).rect(0, 13, planks.width, 2, SHADOW);
  for (let x = 12; x < planks.width; x += 16) planks.rect(x, 10, 3, 6, WOOD.deep).rect(x, 10, 3, 1, WOOD.mid);
  return planks;
}

export const scarecrow = () =>
  tiles(1, 2)
    .rect(7, 14, 2, 15, WOOD.dark)
    .rect(1, 16, 14, 2, GOLD.mid)
    .rect(3, 15, 10, 3, WATER.dark)
    .rect(5, 15, 6, 8, WATER.dark)
    .oval(5, 9, 6, 6, LINEN.mid)
    .dot(6, 12, INK)
    .dot(9, 12, INK)
    .rect(3, 9, 10, 1, WOOD.mid)
    .rect(5, 6, 6, 3, WOOD.mid)
    .outline()
    .shadow(3, 27, 11, 5);
