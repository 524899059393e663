import type { Place } from "../../../schemas/common.ts";
import { type MapName, mapOf, type Position, toPoint } from "../../core/position.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { quote } from "../../core/suggest.ts";
import { show } from "../../core/value.ts";
import { placeOfShape } from "../../model/body.ts";
import { meshOf, surfaceProblem } from "../../model/ground.ts";
import type { Archetype, World } from "../../model/world.ts";
import { createNavigation } from "../../space/create-navigation.ts";
import { Grid } from "../../space/grid.ts";
import type { Navigation } from "../../space/navigation.ts";
import { nodesOfArchetype, type Plugs } from "./trees.ts";

/** Which parts of a world's maps are joined, by open ground or by portals. Doors and portals count as open both ways. */
class Connections {
  private readonly navigations = new Map<MapName, Navigation>();
  private readonly regionsByCell = new Map<string, string[]>();
  /** A union-find forest over the regions. */
  private readonly parents = new Map<string, string>();

  constructor(private readonly world: World) {
    const shapes = new Map(world.entities.map((shape) => [shape.id, shape]));
    for (const shape of world.entities) {
      const other = shapes.get(shape.portal?.to ?? "");
      const [first, ...rest] = other ? [shape, other].flatMap((end) => this.regionsAt(placeOfShape(end))) : [];
      for (const region of rest) this.parents.set(this.rootOf(region), this.rootOf(first as string));
    }
  }

  navigationOn(map: MapName): Navigation {
    const navigation = this.navigations.get(map) ?? createNavigation(this.world.maps.get(map));
    this.navigations.set(map, navigation);
    return navigation;
  }

  /** Two places with a name in common have a way between them. */
  regionsAt(at: Position): string[] {
    const map = mapOf(at);
    const cell = `${meshOf(this.world.maps, map) ? toPoint(at) : toPoint(at).map(Math.floor)} ${map}`;
    const regions =
      this.regionsByCell.get(cell) ??
      this.navigationOn(map)
        .regionsAt(at)
        .map((n) => `${n} ${map}`);
    this.regionsByCell.set(cell, regions);
    return regions.map((region) => this.rootOf(region));
  }

  private rootOf(region: string): string {
    let root = region;
    while ((this.parents.get(root) ?? root) !== root) root = this.parents.get(root) as string;
    return root;
  }
}

/** Warns of places that agents have no way to. */
export function unreachable(world: World, problems: Problems, plugs: Plugs): void {
  if (world.maps.size === 0) return;
  const connections = new Connections(world);
  const placed = new Map([
    ...world.entities.map((shape) => [shape.id, placeOfShape(shape)] as const),
    ...world.agents.map(({ id, at }) => [id, at] as const),
  ]);
  const positionOf = (place: Place) => (typeof place === "string" ? placed.get(place) : place);
  const regionsOf = (place: Place) => {
    const at = positionOf(place);
    // With several maps, a bare point is on whichever the agent has got to.
    return at && (world.firstMap === undefined) === (mapOf(at) === undefined) ? connections.regionsAt(at) : undefined;
  };
  /** The trees that have been checked from each region, since archetypes share most of theirs. */
  const checked = new Map<string, Set<object>>();
  for (const { id, archetype: name, at, sockets } of world.agents) {
    const home = connections.regionsAt(at);
    const seen = checked.get(home.join()) ?? new Set();
    checked.set(home.join(), seen);
    const problem = startProblem(world, id, at);
    if (problem) problems.warn("Unreachable", pathTo(world.paths.get(id) as string, "at"), problem);
    const archetype = world.archetypes.get(name) as Archetype;
    const asItStarts = { ...archetype, sockets: { ...archetype.sockets, ...sockets } };
    for (const { path, places, source } of nodesOfArchetype(asItStarts, plugs, seen)) {
      const place = places.find((each) => regionsOf(each)?.some((region) => home.includes(region)) === false);
      if (place === undefined || source.partial || world.nodeKinds.has("teleport")) continue;
      const cause = surfaceProblem(world.maps, positionOf(place) as Position);
      const advice = cause ? `: ${cause}` : "; open one, or move either";
      problems.warn("Unreachable", path, `the map has no way from ${quote(id)} to ${show(place)}${advice}`);
    }
  }
}

function startProblem({ maps }: World, id: string, at: Position): string | undefined {
  const ground = maps.get(mapOf(at));
  if (ground instanceof Grid && !ground.contains(Math.floor(at[0]), Math.floor(at[1])))
    return `${quote(id)} starts at ${show(toPoint(at))}, outside the map; move it onto the map`;
  const cause = surfaceProblem(maps, at);
  return cause && `${quote(id)} cannot walk: ${cause}`;
}

/** A level's own empty nodes are left alone, since many of them are there for its lights and cameras. */
export function entityOffMesh({ maps, entities, paths }: World, problems: Problems): void {
  for (const shape of entities) {
    const path = paths.get(shape.id) as string;
    const cause = path.startsWith("entities") && surfaceProblem(maps, placeOfShape(shape));
    if (cause) problems.warn("Unreachable", pathTo(path, "at"), `nobody can walk to ${quote(shape.id)}: ${cause}`);
  }
}

/** Whoever is sent to a mark in a wall stops somewhere beside it, and not where the author put it. */
export function markInWall({ maps, entities, paths }: World, problems: Problems): void {
  for (const { id, marks, map } of entities) {
    const navigation = marks && createNavigation(maps.get(map));
    for (const [i, { at }] of marks?.entries() ?? []) {
      if (navigation?.isWalkable(at)) continue;
      const message = `the mark at ${show(at)} is in a wall or off the map, so nobody can stand on it; move it onto open ground`;
      problems.warn("MarkInWall", pathTo(paths.get(id) as string, "marks", i), message);
    }
  }
}
