import { LIMITS } from "../core/limits.ts";
import { MapError } from "../space/map-error.ts";
import { type Level, orderOfTriangles, reordered } from "./level.ts";

/** In metres: the cells in which vertices are merged, tried in turn until few enough triangles are left. */
const CELLS = [0.05, 0.1, 0.2, 0.4, 0.8, 1.6];
/** The triangles that a level may keep: so many, and so many more for each square metre. */
const [ALLOWANCE, PER_SQUARE_METRE] = [5_000, 4];

/** The triangles that block sight, simplified, and in the order of a `BoxTree`. */
export function occludersOf(level: Level): Float32Array {
  const opaque = Array.from({ length: level.count }, (_, i) => i).filter((triangle) => {
    const blocks = level.blocksOf(triangle);
    return blocks !== "walking" && blocks !== "none";
  });
  const all = reordered(level.triangles.coordinates, opaque);
  const area = (level.most[0] - level.least[0]) * (level.most[1] - level.least[1]);
  const allowed = Math.min(LIMITS.sightTriangles, ALLOWANCE + PER_SQUARE_METRE * area);
  for (const cell of CELLS) {
    const kept = clustered(all, cell);
    // Coarser cells than 0.4 m close doorways, so from that size only the hard limit applies.
    if (kept.length / 9 <= (cell < 0.4 ? allowed : LIMITS.sightTriangles))
      return reordered(kept, orderOfTriangles(kept));
  }
  const advice = "give foliage `blocks: none` in `terrain`, or split the level into `maps`";
  throw new MapError(
    "map.mesh",
    `over ${LIMITS.sightTriangles} triangles block sight, even when simplified; ${advice}`,
  );
}

/** Vertex clustering: the first vertex in each cell stands for the rest, so no gap opens between triangles. */
function clustered(coordinates: Float32Array, cell: number): Float32Array {
  const firstIn = new Map<number, number>();
  const representative = (start: number) => {
    const along = (axis: number) => Math.round((coordinates[start + axis] as number) / cell) & 0xffff;
    const key = (along(0) * 0x10000 + along(1)) * 0x10000 + along(2);
    if (!firstIn.has(key)) firstIn.set(key, start);
    return firstIn.get(key) as number;
  };
  const triangles = new Map<string, number[]>();
  for (let start = 0; start < coordinates.length; start += 9) {
    const [a, b, c] = [representative(start), representative(start + 3), representative(start + 6)];
    if (a !== b && b !== c && a !== c) triangles.set([a, b, c].sort((m, n) => m - n).join(), [a, b, c]);
  }
  const kept = new Float32Array(9 * triangles.size);
  for (const [i, start] of [...triangles.values()].flat().entries())
    kept.set(coordinates.subarray(start, start + 3), 3 * i);
  return kept;
}
