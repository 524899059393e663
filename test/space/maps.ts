import { Problems } from "../../src/core/problems.ts";
import { GridNavigation } from "../../src/space/grid/grid-navigation.ts";
import { loadMap } from "../../src/space/load-map.ts";

export function load(map) {
  const problems = new Problems();
  const loaded = loadMap(map, problems);
  problems.refuseIfAny();
  return loaded;
}

/** Every error of a map that must not load, as `place: message` lines. */
export function refusalOf(map) {
  const problems = new Problems();
  if (loadMap(map, problems)) throw new Error("the map loaded");
  return problems.errors.map(({ path, message }) => `${path}: ${message}`).join("\n");
}

export const terrainOf = (...rows) => new GridNavigation(load({ rows }).grid);

export const centre = (x, y) => [x + 0.5, y + 0.5];
