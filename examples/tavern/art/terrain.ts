import { EARTH, GRASS, SOIL, STONE, WATER } from "./palette.ts";
import { type Colour, noise, type Picture, pick, TILE } from "./picture.ts";

/** Left, top, width and height, in tiles. */
export type Patch = [number, number, number, number];

/** The colour of a pixel of a tile. `depth` is 0 well outside the terrain, 0.5 at its edge and 1 well inside. */
type Texture = (x: number, y: number, variant: number, depth: number) => Colour | false;

const BLUR = 11;

export const covers = (patches: Patch[], i: number, j: number) =>
  patches.some(([left, top, width, height]) => i >= left && j >= top && i < left + width && j < top + height);

/** A pixel depends only on its place in its tile and on the tiles around, so the same few tiles come up everywhere. */
export function paintTerrain(ground: Picture, patches: Patch[], texture: Texture): void {
  const shares = (pixel: number): [cell: number, share: number][] => {
    const start = pixel + 0.5 - BLUR / 2;
    const cell = Math.floor(start / TILE);
    const share = Math.min(1, ((cell + 1) * TILE - start) / BLUR);
    return [
      [cell, share],
      [cell + 1, 1 - share],
    ];
  };
  ground.fill((x, y) => {
    let depth = 0;
    for (const [i, across] of shares(x))
      for (const [j, down] of shares(y)) if (covers(patches, i, j)) depth += across * down;
    if (depth === 0) return false;
    const [u, v] = [x % TILE, y % TILE];
    const ragged = depth < 0.99 ? (noise(u >> 1, v >> 1) - 0.5) * 0.17 : 0;
    return texture(u, v, Math.floor(noise(x >> 4, y >> 4) * 3), depth + ragged);
  });
}

export const grass: Texture = (x, y, variant) => {
  const tuft = (u: number, v: number) => u > 0 && u < 15 && v > 1 && noise(u, v, variant, 1) < 0.004 + variant * 0.007;
  if (tuft(x, y) || tuft(x - 1, y + 1) || tuft(x + 1, y + 1)) return GRASS.dark;
  return noise(x, y >> 1, variant, 2) < 0.025 ? GRASS.light : GRASS.mid;
};

export const road: Texture = (x, y, variant, depth) => {
  if (depth < 0.58) return depth > 0.47 && GRASS.dark;
  if (depth < 0.7) return EARTH.dark;
  const grit = noise(x >> 1, y, variant, 3);
  return grit < 0.03 ? EARTH.dark : grit > 0.95 ? EARTH.light : EARTH.mid;
};

export const cobbles: Texture = (x, y, variant, depth) => {
  if (depth < 0.6) return depth > 0.48 && "#9b8a6c";
  const row = y >> 2;
  const along = (x + row * 3) % TILE;
  const stone = along < 5 ? 0 : along < 11 ? 1 : 2;
  const isEnd = [0, 5, 11].includes(along);
  if (y % 4 === 3 || isEnd) return "#9a8f85";
  if (y % 4 === 0 && [4, 10, 15].includes(along)) return "#a59b90";
  return pick(["#b9b0a3", "#c2b9aa", "#b1a99f", "#b9b0a3", "#cac1af"], noise(stone, row, variant));
};

export const furrows: Texture = (x, y, variant, depth) => {
  if (depth < 0.55) return depth > 0.45 && GRASS.deep;
  if (noise(x, y, variant) < 0.06) return SOIL.dark;
  return pick([SOIL.light, SOIL.mid, SOIL.mid, SOIL.mid, SOIL.mid, SOIL.dark, SOIL.deep, SOIL.dark], (y % 8) / 8);
};

export const water: Texture = (x, y, variant, depth) => {
  if (depth < 0.42) return depth > 0.14 && (depth < 0.24 ? GRASS.dark : EARTH.mid);
  if (depth < 0.52) return STONE.dark;
  if (depth < 0.62) return WATER.light;
  if (depth < 0.9) return WATER.mid;
  return noise(x >> 2, y, variant, 4) < 0.05 ? WATER.mid : WATER.dark;
};
