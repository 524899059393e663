import type { JsonObject, Point } from "../../schemas/common.ts";
import type { WorldMap } from "../../schemas/map.ts";
import type { Problems } from "../core/problems.ts";
import type { Grid } from "./grid.ts";
import { readRows } from "./rows.ts";

export type MapObject = {
  id: string;
  at: Point;
  tags: string[];
  size?: Point;
  blackboard: JsonObject;
  points?: Point[];
};

export function loadMap(map: WorldMap, problems: Problems): { grid: Grid; objects: MapObject[] } | undefined {
  if (!map.rows) {
    problems.error("map", "a map needs `rows`");
    return undefined;
  }
  const grid = readRows(map.rows, problems);
  return grid && { grid, objects: [] };
}
