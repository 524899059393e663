import type { Point } from "../../../schemas/common.ts";

/** Cells along the side of a chunk, as a power of two. */
const CHUNK_BITS = 4;
const CHUNK_MASK = (1 << CHUNK_BITS) - 1;
/** Enough for a map of 640 x 640. Past this the points are forgotten, and shared afresh. */
const MOST_CHUNKS = 1_600;

/** Cells further from the origin would have the keys of others, so they are not shared. */
const FURTHEST = 1 << (14 + CHUNK_BITS);

type Chunk = (Point | undefined)[];

const chunks = new Map<number, Chunk>();
/** A path's next cell is nearly always in the same chunk. */
let last: { key: number; chunk: Chunk } = { key: -1, chunk: [] };

function chunkFor(key: number): Chunk {
  const known = chunks.get(key);
  if (known) return known;
  if (chunks.size === MOST_CHUNKS) chunks.clear();
  const chunk: Chunk = new Array(1 << (2 * CHUNK_BITS));
  chunks.set(key, chunk);
  return chunk;
}

/** The centre of a cell. Thousands of walkers hold paths down the same streets, so they share the points. */
export function sharedCentre(x: number, y: number): Point {
  if (Math.abs(x) >= FURTHEST || Math.abs(y) >= FURTHEST) return [x + 0.5, y + 0.5];
  const key = (((y >> CHUNK_BITS) & 0x7fff) << 15) | ((x >> CHUNK_BITS) & 0x7fff);
  if (key !== last.key) last = { key, chunk: chunkFor(key) };
  const { chunk } = last;
  const slot = ((y & CHUNK_MASK) << CHUNK_BITS) | (x & CHUNK_MASK);
  chunk[slot] ??= [x + 0.5, y + 0.5];
  return chunk[slot];
}
