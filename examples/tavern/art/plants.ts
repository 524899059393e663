import { AUTUMN, BLOSSOM, GOLD, GRASS, LEAF, LINEN, type Ramp, RED, STONE, WOOD } from "./palette.ts";
import { noise, type Picture, pick, tiles } from "./picture.ts";

/** Balls of leaves, each lit from the top left, the later in front. */
function foliage(onto: Picture, balls: [x: number, y: number, radius: number][], leaf: Ramp): Picture {
  for (const [centreX, centreY, radius] of balls) {
    onto.fill((x, y) => {
      const [dx, dy] = [(x - centreX) / radius, (y - centreY) / radius];
      const rough = noise((x + (y & 2) / 2) >> 1, y >> 1, 9) - 0.5;
      if (dx * dx + dy * dy > 1 + rough * 0.3) return false;
      const shade = dx * 0.4 + dy * 0.8 + rough * 0.55;
      return shade < -0.42 ? leaf.light : shade < 0.2 ? leaf.mid : shade < 0.72 ? leaf.dark : leaf.deep;
    });
  }
  return onto;
}

export function tree(leaf: Ramp, fruit?: Ramp): Picture {
  const trunk = tiles(3, 3)
    .rect(21, 28, 6, 16, WOOD.dark)
    .rect(25, 28, 2, 16, WOOD.deep)
    .rect(19, 42, 10, 2, WOOD.dark);
  // biome-ignore format: a list of circles
  foliage(trunk, [[13, 25, 9], [34, 25, 9], [24, 27, 8], [15, 15, 9], [32, 15, 9], [23, 11, 9], [23, 19, 8]], leaf);
  for (let i = 0; fruit && i < 7; i++) {
    const [x, y] = [10 + i * 4, 10 + Math.floor(noise(i, 4) * 18)];
    trunk.oval(x, y, 3, 3, fruit.mid).dot(x + 1, y, fruit.light);
  }
  return trunk.outline(leaf === LEAF ? "#1d3a38" : "#4d2b38").shadow(8, 37, 34, 11);
}

export function bush(hasBerries: boolean): Picture {
  // biome-ignore format: a list of circles
  const shrub = foliage(tiles(), [[5, 10, 4], [10, 10, 4], [8, 7, 5]], LEAF);
  if (hasBerries) shrub.rect(5, 6, 2, 1, RED.light).rect(10, 8, 2, 1, RED.light).rect(6, 11, 2, 1, RED.light);
  return shrub.outline("#1d3a38").shadow(1, 11, 15, 5);
}

export function flowers(variant: number): Picture {
  const patch = tiles();
  const petal = pick([LINEN.light, BLOSSOM.light, GOLD.mid, "#b9c4ff"], (variant % 4) / 4);
  for (let i = 0; i < 3; i++) {
    const [x, y] = [2 + i * 5, 2 + Math.floor(noise(i, variant) * 10)];
    patch
      .rect(x, y + 2, 1, 2, GRASS.deep)
      .rect(x - 1, y, 3, 1, petal)
      .rect(x, y - 1, 1, 3, petal)
      .dot(x, y, GOLD.dark);
  }
  return patch;
}

export const cabbage = () =>
  tiles().oval(3, 5, 10, 8, LEAF.mid).oval(5, 4, 6, 7, LEAF.light).oval(6, 5, 3, 3, "#c4e294").outline(LEAF.deep);

export const pumpkin = () =>
  tiles()
    .oval(2, 5, 12, 9, AUTUMN.dark)
    .oval(3, 5, 9, 7, AUTUMN.mid)
    .rect(6, 6, 1, 7, AUTUMN.dark)
    .rect(9, 6, 1, 7, AUTUMN.dark)
    .rect(7, 3, 2, 3, LEAF.mid)
    .outline(AUTUMN.deep);

export function wheat(): Picture {
  const stalks = tiles();
  for (let x = 1; x < 16; x += 3) {
    const top = Math.floor(noise(x) * 4);
    stalks
      .rect(x, top + 4, 1, 10 - top, GOLD.dark)
      .rect(x, top, 2, 5, GOLD.mid)
      .dot(x, top, GOLD.light);
  }
  return stalks;
}

export const lily = () =>
  tiles().oval(2, 6, 9, 6, LEAF.light).oval(10, 2, 5, 3, LEAF.light).rect(5, 6, 3, 2, BLOSSOM.light).outline(LEAF.dark);

export function reeds(): Picture {
  const clump = tiles();
  for (const x of [4, 7, 11]) clump.rect(x, (x % 3) + 5, 1, 8, LEAF.dark).rect(x, (x % 3) + 2, 2, 4, WOOD.dark);
  return clump;
}

export const rock = () =>
  tiles()
    .oval(2, 5, 12, 9, STONE.dark)
    .oval(3, 5, 9, 6, STONE.mid)
    .oval(4, 6, 4, 2, STONE.light)
    .outline()
    .shadow(1, 11, 15, 5);
