import { GOLD, LEAF, LINEN, type Ramp, RED, STONE, WATER, WOOD } from "./palette.ts";
import { noise, type Picture, pick, tiles } from "./picture.ts";

const mug = (onto: Picture, x: number, y: number) =>
  onto
    .rect(x, y + 1, 3, 3, GOLD.dark)
    .rect(x, y, 3, 1, LINEN.light)
    .dot(x + 3, y + 2, WOOD.deep);

export function bed(quilt: Ramp): Picture {
  const frame = tiles(1, 2).rect(1, 1, 14, 29, WOOD.dark).rect(1, 1, 14, 1, WOOD.light);
  frame.rect(2, 4, 12, 22, LINEN.dark).rect(3, 5, 10, 6, LINEN.light).rect(2, 13, 12, 2, LINEN.light);
  frame.fill((x, y) => x > 1 && x < 14 && y > 14 && y < 27 && (((x - 2) / 3) ^ (y / 3)) % 2 === 0 && quilt.light);
  frame.fill((x, y) => x > 1 && x < 14 && y > 14 && y < 27 && (((x - 2) / 3) ^ (y / 3)) % 2 === 1 && quilt.mid);
  return frame.rect(1, 27, 14, 1, WOOD.light).outline();
}

export function counter(across: number): Picture {
  const bar = tiles(across);
  const width = bar.width - 2;
  bar.rect(1, 1, width, 6, WOOD.light).rect(1, 6, width, 1, "#e3b374").rect(1, 7, width, 8, WOOD.dark);
  bar.rect(1, 7, width, 1, WOOD.deep);
  for (let x = 3; x < width; x += 8) bar.rect(x, 9, 5, 4, WOOD.deep);
  for (const x of [7, 13, width - 12]) mug(bar, x, 1);
  return bar.outline();
}

export function bottles(across: number): Picture {
  const shelf = tiles(across);
  for (let x = 3; x < shelf.width - 4; x += 4) {
    const glass = pick([LEAF.mid, RED.mid, WATER.dark, GOLD.dark, LEAF.dark], noise(x, 5));
    const top = pick([1, 2, 3], noise(x));
    shelf
      .rect(x, top + 2, 3, 7 - top, glass)
      .rect(x + 1, top, 1, 2, glass)
      .dot(x, top + 3, "#ffffff90");
  }
  return shelf.rect(1, 9, shelf.width - 2, 2, WOOD.deep);
}

export function barrel(): Picture {
  const cask = tiles().oval(2, 1, 12, 14, WOOD.mid).rect(3, 4, 10, 10, WOOD.mid).rect(10, 5, 3, 9, WOOD.dark);
  cask.rect(5, 6, 1, 8, WOOD.light).rect(2, 8, 12, 1, STONE.deep).rect(3, 12, 10, 1, STONE.deep);
  return cask.oval(3, 1, 10, 6, WOOD.deep).oval(4, 2, 8, 4, WOOD.light).outline().shadow(1, 11, 15, 5);
}

export function table(): Picture {
  const top = tiles().rect(6, 10, 4, 5, WOOD.deep).oval(1, 3, 14, 10, WOOD.dark).oval(1, 1, 14, 10, "#dca868");
  top.rect(9, 3, 2, 4, LINEN.light).rect(9, 1, 2, 2, GOLD.mid).rect(8, 7, 4, 1, STONE.dark);
  return mug(top, 3, 4).outline().shadow(1, 11, 15, 5);
}

export const stool = () =>
  tiles()
    .rect(5, 11, 1, 3, WOOD.deep)
    .rect(10, 11, 1, 3, WOOD.deep)
    .oval(4, 7, 8, 5, RED.dark)
    .oval(4, 6, 8, 5, RED.mid)
    .outline()
    .shadow(3, 12, 11, 4);

export const chest = () =>
  tiles()
    .rect(2, 3, 12, 10, WOOD.dark)
    .rect(2, 3, 12, 4, WOOD.mid)
    .rect(2, 7, 12, 1, WOOD.deep)
    .rect(4, 3, 1, 10, STONE.mid)
    .rect(11, 3, 1, 10, STONE.mid)
    .rect(7, 6, 2, 3, GOLD.mid)
    .outline()
    .shadow(1, 11, 15, 5);

export function appleBarrel(): Picture {
  const cask = barrel();
  for (const x of [4, 8, 6]) cask.oval(x, x === 6 ? 0 : 2, 4, 4, RED.mid).dot(x + 1, x === 6 ? 1 : 3, RED.light);
  return cask;
}

export function honeyStand(): Picture {
  const stand = tiles().rect(2, 9, 12, 6, WOOD.dark).rect(1, 6, 14, 4, WOOD.light);
  for (const x of [2, 6, 10]) stand.rect(x, 3, 3, 5, GOLD.dark).rect(x, 2, 3, 1, LINEN.light).dot(x, 4, GOLD.light);
  return stand.outline();
}

export const pottedPlant = () =>
  tiles()
    .rect(5, 10, 6, 5, RED.light)
    .rect(4, 9, 8, 2, RED.mid)
    .oval(3, 1, 10, 9, LEAF.dark)
    .oval(4, 1, 7, 6, LEAF.mid)
    .oval(5, 2, 3, 3, LEAF.light)
    .outline();
