import type { Json, Point } from "../../schemas/common.ts";
import type { WorldMap } from "../../schemas/map.ts";
import { gridView } from "../../src/space/grid-view.ts";
import { readRows } from "../../src/space/rows.ts";
import { Terrain } from "../../src/space/terrain.ts";
import type { Floor } from "../map/contents.ts";
import { freshName, type Keys, valueAt } from "../text/data.ts";
import type { Edit } from "../text/edits.ts";
import { namesIn } from "../world-facts.ts";
import type { Change } from "./row-edits.ts";

/** A map that a draft writes as a list of `rows`, which are at `keys`. */
export interface DraftRows {
  keys: Keys;
  rows: string[];
}

/** `map` is undefined in a world that has no `maps`. A map that is `like` another has the rows of that one. */
export function rowsIn(world: Json, map: string | undefined): DraftRows | undefined {
  const keys = map === undefined ? ["map"] : ["maps", String(valueAt(world, ["maps", map, "like"]) ?? map)];
  const rows = valueAt(world, [...keys, "rows"]);
  return Array.isArray(rows) && rows.length > 0 ? { keys: [...keys, "rows"], rows: rows.map(String) } : undefined;
}

/** A draft's walls and terrain, if its map is a list of `rows`. */
export function floorIn(world: Json, name: string | undefined): Floor | undefined {
  const written = rowsIn(world, name);
  if (!written) return undefined;
  try {
    const terrain = valueAt(world, written.keys.with(-1, "terrain")) as WorldMap["terrain"];
    return { name, ...gridView(readRows(written.rows, new Terrain(terrain))) };
  } catch {
    // The dry run says what is wrong. Meanwhile the walls are still drawn.
    return { name, left: 0, top: 0, rows: written.rows };
  }
}

/** Builds or knocks down the wall in the cell at a place. */
export function toggleWall({ keys, rows }: DraftRows, place: Point): Change | undefined {
  const [x, y] = place.map(Math.floor) as Point;
  const cells = [...(rows[y] ?? "")];
  if (cells[x] === undefined) return undefined;
  const value = cells.with(x, cells[x] === "#" ? "." : "#").join("");
  return { edits: [{ type: "set", at: [...keys, y], value }] };
}

const ROOM = ["##########", ...new Array(5).fill("#........#"), "##########"];

/** Adds an empty room. A world has `map` or `maps`, so its one `map` becomes the first of them. */
export function addMap(world: Json): Change {
  const at = ["maps", freshName("room", namesIn(world, "maps"))];
  const isFirst = valueAt(world, ["map"]) !== undefined && valueAt(world, ["maps"]) === undefined;
  const move: Edit[] = isFirst ? [{ type: "move", at: ["map"], to: ["maps", "main"] }] : [];
  return { edits: [...move, { type: "set", at, value: { rows: ROOM } }], select: at };
}
