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

export const terrainOf = (...rows) => new GridNavigation(load({ rows }).ground);

export const centre = (x, y) => [x + 0.5, y + 0.5];

/** A seeded source of whole numbers below its argument. */
export function dice(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(((state % 65_536) / 65_536) * below);
  };
}
