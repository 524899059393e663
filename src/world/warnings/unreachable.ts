import { type Position, toPoint } from "../../core/position.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { show } from "../../core/value.ts";
import type { Archetype, World } from "../../model/world.ts";
import { createNavigation } from "../../space/create-navigation.ts";
import { nodesOfArchetype, type Plugs } from "./trees.ts";

/** Warns of places that agents have no path to. Doors count as open, since they may be opened. */
export function unreachable(world: World, problems: Problems, plugs: Plugs): void {
  if (!world.grid) return;
  const navigation = createNavigation(world.grid);
  const placed = new Map([...world.entities, ...world.agents].map(({ id, at }) => [id, at]));
  const known = new Map<string, readonly number[]>();
  const regionsOf = (place: string | Position) => {
    const at = typeof place === "string" ? placed.get(place) : place;
    if (!at) return undefined;
    const cell = toPoint(at).map(Math.floor).join();
    return known.get(cell) ?? known.set(cell, navigation.regionsAt(at)).get(cell);
  };
  /** The trees that have been checked from each region of the map, since archetypes share most of theirs. */
  const checked = new Map<string, Set<object>>();
  for (const { id, archetype: name, at, sockets } of world.agents) {
    const home = regionsOf(at) as number[];
    const seen = checked.get(home.join()) ?? new Set();
    checked.set(home.join(), seen);
    if (!world.grid.contains(Math.floor(at[0]), Math.floor(at[1]))) {
      problems.warn(
        "Unreachable",
        pathTo(world.paths.get(id) as string, "at"),
        `${quote(id)} starts at ${show(at)}, outside the map; move it onto the map`,
      );
    }
    const archetype = world.archetypes.get(name) as Archetype;
    const asItStarts = { ...archetype, sockets: { ...archetype.sockets, ...sockets } };
    for (const { path, places } of nodesOfArchetype(asItStarts, plugs, seen)) {
      const place = places.find((each) => regionsOf(each)?.some((region) => home.includes(region)) === false);
      if (place === undefined) continue;
      problems.warn(
        "Unreachable",
        path,
        `the map has no way from ${quote(id)} to ${show(place)}; open one, or move either`,
      );
    }
  }
}

/** Whoever is sent to a mark in a wall stops somewhere beside it, and not where the author put it. */
export function markInWall({ grid, entities, paths }: World, problems: Problems): void {
  if (!grid || !entities.some(({ marks }) => marks)) return;
  const navigation = createNavigation(grid);
  for (const { id, marks = [] } of entities) {
    for (const [i, { at }] of marks.entries()) {
      if (navigation.isWalkable(at)) continue;
      const message = `the mark at ${show(at)} is in a wall or off the map, so nobody can stand on it; move it onto open ground`;
      problems.warn("MarkInWall", pathTo(paths.get(id) as string, "marks", i), message);
    }
  }
}
