import { LIMITS } from "../core/limits.ts";
import { pathTo } from "../core/problems.ts";
import { Grid } from "./grid.ts";
import { MapError } from "./map-error.ts";

/** Reads a map drawn as text: one character is one cell, and `#` blocks. */
export function readRows(written: readonly string[]): Grid {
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
  const blocked = new Uint8Array(width * rows.length);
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
    for (let x = 0; x < width; x++) if (cells[x] === "#") blocked[y * width + x] = 1;
  }
  return new Grid(0, 0, width, rows.length, blocked);
}

/** By code point, without a line ending or byte-order mark, and cut soon after the limit. */
const cellsOf = (row: string): string[] => [...row.slice(0, 2 * LIMITS.mapSide + 8).replace(/^\uFEFF|\r?\n$|\r$/g, "")];
