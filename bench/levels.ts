import type { Geometry } from "../schemas/map.ts";

type Box = [west: number, north: number, east: number, south: number];

const WALL_HEIGHT = 2.5;

/** A flat floor with a wall for each run of `#` in some rows. Walls have no tops, so that only the floor is walkable. */
export function levelOf(rows: readonly string[]): Required<Omit<Geometry, "groups">> {
  const [width, depth] = [rows[0]?.length ?? 0, rows.length];
  const positions = [0, 0, 0, 0, 0, depth, width, 0, depth, width, 0, 0];
  for (const [y, row] of rows.entries()) {
    for (const { index, 0: run } of row.matchAll(/#+/g))
      positions.push(...sidesOf([index, y, index + run.length, y + 1]));
  }
  const quads = Array.from({ length: positions.length / 12 }, (_, quad) => quad);
  return { positions, indices: quads.flatMap((quad) => [0, 1, 2, 0, 2, 3].map((corner) => 4 * quad + corner)) };
}

function sidesOf([west, north, east, south]: Box): number[] {
  const xs = [west, west, east, east, west];
  const zs = [north, south, south, north, north];
  return [0, 1, 2, 3].flatMap((i) => {
    const [x0, z0, x1, z1] = [xs[i], zs[i], xs[i + 1], zs[i + 1]] as Box;
    return [x0, WALL_HEIGHT, z0, x0, 0, z0, x1, 0, z1, x1, WALL_HEIGHT, z1];
  });
}

/** A town's rows with a wood to the south of it, which has a trunk in each square of four metres. */
export function withWood(rows: readonly string[], depth: number): string[] {
  const isTrunk = (x: number, y: number) => {
    const [column, row] = [x >> 2, y >> 2];
    return x % 4 === 1 + (((column * 7 + row * 3) % 3) & 1) && y % 4 === 1 + (((column * 5 + row * 11) % 7) & 1);
  };
  const rowAt = (y: number) => Array.from(rows[0] ?? "", (_, x) => (isTrunk(x, y) ? "#" : ".")).join("");
  return [...rows, ...Array.from({ length: depth }, (_, y) => rowAt(y))];
}
