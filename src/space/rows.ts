import { LIMITS } from "../core/limits.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { Grid } from "./grid.ts";

/** Reads a map drawn as text: one character is one cell, and `#` blocks. */
export function readRows(rows: readonly string[], problems: Problems): Grid | undefined {
  const refuse = (path: string, message: string) => void problems.error(path, message);
  if (rows.length > LIMITS.mapSide) {
    return refuse(
      "map.rows",
      `the map has ${rows.length} rows, and the limit is ${LIMITS.mapSide}; split it into scenes`,
    );
  }
  const width = cellsOf(rows[0] ?? "").length;
  if (width === 0)
    return refuse("map.rows", 'the map has no cells; draw them as in ["..#", "..."], or leave `map` out');
  const blocked = new Uint8Array(width * rows.length);
  for (const [y, row] of rows.entries()) {
    const cells = cellsOf(row);
    const path = pathTo("map.rows", y);
    if (cells.length > LIMITS.mapSide) {
      return refuse(path, `the row is longer than the limit of ${LIMITS.mapSide} cells; split the map into scenes`);
    }
    if (cells.length !== width) {
      return refuse(
        path,
        `the row has ${cells.length} cells, but the first has ${width}; fill rows out with "." or "#"`,
      );
    }
    for (let x = 0; x < width; x++) if (cells[x] === "#") blocked[y * width + x] = 1;
  }
  return new Grid(0, 0, width, rows.length, blocked);
}

/** By code point, without the line ending or byte-order mark left by splitting a file, and cut soon after the limit. */
const cellsOf = (row: string): string[] => [...row.slice(0, 2 * LIMITS.mapSide + 8).replace(/^\uFEFF|\r?\n$|\r$/g, "")];
