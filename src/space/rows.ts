import { LIMITS } from "../core/limits.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { quote } from "../core/suggest.ts";
import { Grid } from "./grid.ts";
import { MapError } from "./map-error.ts";
import { OPEN, Terrain, WALL } from "./terrain.ts";

/** Reads a map drawn as text: one character is one cell, and `#` blocks unless `terrain` says otherwise. */
export function readRows(written: readonly string[], terrain = new Terrain()): Grid {
  // Splitting a file into lines leaves an empty one at the end.
  const rows = written.slice(0, written.findLastIndex((row) => row !== "" && row !== "\r") + 1);
  if (rows.length > LIMITS.mapSide) {
    throw new MapError(
      "map.rows",
      `the map has ${rows.length} rows, and the limit is ${LIMITS.mapSide}; split it into scenes`,
    );
  }
  const width = cellsOf(rows[0] ?? "").length;
  if (width === 0) throw new MapError("map.rows", 'the first row has no cells; draw the map as in ["..#", "..."]');
  const kinds = new Uint8Array(width * rows.length);
  const ofHash = terrain.numbers.get("#") ?? WALL;
  const ofDot = terrain.numbers.get(".") ?? OPEN;
  const wall = terrain.keepsWalls(ofHash) ? WALL : ofHash;
  for (const [y, row] of rows.entries()) {
    const cells = cellsOf(row);
    const path = pathTo("map.rows", y);
    if (cells.length > LIMITS.mapSide) {
      throw new MapError(
        path,
        `the row is longer than the limit of ${LIMITS.mapSide} cells; split the map into scenes`,
      );
    }
    if (cells.length !== width) {
      throw new MapError(
        path,
        `the row has ${cells.length} cells, but the first has ${width}; fill rows out with "." or "#"`,
      );
    }
    for (let x = 0; x < width; x++) {
      const cell = cells[x] as string;
      kinds[y * width + x] = cell === "#" ? wall : cell === "." ? ofDot : (terrain.numbers.get(cell) ?? OPEN);
    }
  }
  return new Grid(0, 0, width, rows.length, kinds, terrain.kinds);
}

/** Refuses a key of `terrain` that can be no cell. One that is merely not drawn yet gets a warning. */
export function checkCharacters(rows: readonly string[], terrain: Terrain, problems: Problems): void {
  for (const key of terrain.numbers.keys()) {
    const path = pathTo("map.terrain", key);
    if ([...key].length !== 1) {
      throw new MapError(path, `${quote(key)} is not one character; with \`rows\`, a key is a character such as "~"`);
    }
    if (rows.some((row) => row.includes(key))) continue;
    problems.warn("NeverMatches", path, `no cell of the map is ${quote(key)}; draw it in \`rows\`, or remove it`);
  }
}

/** By code point, without a line ending or byte-order mark, and cut soon after the limit. */
function cellsOf(row: string): ArrayLike<string> {
  const text = row.slice(0, 2 * LIMITS.mapSide + 8).replace(/^\uFEFF|\r?\n$|\r$/g, "");
  // Without surrogates each UTF-16 unit is a code point, so the text needs no splitting.
  return /[\uD800-\uDFFF]/.test(text) ? [...text] : text;
}
