import type { GridView } from "../../schemas/map.ts";
import { memoize } from "../core/memoize.ts";
import type { Grid } from "./grid.ts";
import { WALL } from "./terrain.ts";

/** A character for each kind of ground, by its number. */
const CHARACTERS = [...".#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+="];

/** A map as clients are given it. `terrain` and `edges` are left out where the map has none. */
export const gridView = memoize(viewOf);

function viewOf(grid: Grid): GridView {
  const { left, top, width, height, edges } = grid;
  const view: GridView = { left, top, rows: grid.rows() };
  const named = grid.kinds.map((kind, i) => [CHARACTERS[i], kind]).slice(WALL + 1);
  if (named.length > 0) view.terrain = { rows: grid.rows(CHARACTERS), kinds: Object.fromEntries(named) };
  if (edges) view.edges = Array.from({ length: height }, (_, y) => edges.subarray(y * width, (y + 1) * width).join(""));
  return view;
}
