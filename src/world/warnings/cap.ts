import type { Json, Place } from "../../../schemas/common.ts";
import { EPSILON } from "../../core/geometry.ts";
import { mapOf, onMap, type Position } from "../../core/position.ts";
import { type Problems, pathTo } from "../../core/problems.ts";
import { distanceOutside, placeOfShape } from "../../model/body.ts";
import type { Node } from "../../model/node.ts";
import type { EntityShape } from "../../model/state.ts";
import type { AgentSeed, Archetype, World } from "../../model/world.ts";
import { resolve } from "../../tree/compile/params.ts";
import { allTrees, nodesOfArchetype, type Plugs } from "./trees.ts";

/** Mark groups, interest spots and `offer` nodes that are for more agents than the cap lets in. */
export function capCutsShort(world: World, problems: Problems, plugs: Plugs): void {
  const cap = world.definition.interrupts.maxConcurrent;
  const receivers = world.agents.filter(({ archetype }) => world.archetypes.get(archetype)?.handlers.size);
  if (cap === 0 || receivers.length <= cap) return;
  const warn = (path: string, count: number, what: string) => {
    const message = `${what}, and only ${cap} agents may hold an interrupt at once; raise \`interrupts.maxConcurrent\`, or set it to 0 for no cap`;
    if (count > cap) problems.warn("CapCutsShort", path, message);
  };

  const destinations = destinationsIn(world, plugs);
  for (const shape of world.entities) {
    const { id, marks = [], interestSpot: spot } = shape;
    const path = world.paths.get(id) as string;
    if (marks.length > 0) warn(pathTo(path, "marks"), marks.length, `there are ${marks.length} marks`);
    else if (spot && isSameForAll(spot.when)) {
      const count = visitorsOf(shape, receivers, world, destinations);
      warn(pathTo(path, "interestSpot"), count * spot.chance, `${count} agents start within this spot or walk to it`);
    }
  }
  for (const nodes of allTrees(world, plugs)) {
    // The copies that an `each` makes share one path.
    const offers = new Map<string, number>();
    for (const node of nodes.filter(({ kind }) => kind === "offer"))
      offers.set(node.path, (offers.get(node.path) ?? 0) + groupSize(node, receivers, world));
    for (const [path, count] of offers) warn(path, count, `this offers to ${count} agents`);
  }
}

/** Whether a spot's `when` reads only the time and shared keys, and so lets in all of a crowd or none. */
const isSameForAll = (when: Json | undefined): boolean =>
  !/\p{L}/u.test(
    String(when ?? true).replace(
      /'[^']*'|"[^"]*"|\bshared\.\w+|\b(?:true|time|hour|day|weekday|season|dayOfSeason|year|date|has)\b/g,
      "",
    ),
  );

type Destinations = (archetype: Archetype) => Position[];

/** Gives the fixed places that an archetype's trees and schedule walk to. Each archetype is searched once, if asked. */
function destinationsIn({ entities, firstMap }: World, plugs: Plugs): Destinations {
  const placed = new Map(entities.map((shape) => [shape.id, placeOfShape(shape)]));
  const known = new Map<Archetype, Position[]>();
  const locate = (place: Place) =>
    typeof place === "string" ? placed.get(place) : onMap(place, mapOf(place) ?? firstMap);
  return (archetype) => {
    const places =
      known.get(archetype) ??
      nodesOfArchetype(archetype, plugs)
        .flatMap(({ places }) => places.map(locate))
        .filter((at) => at !== undefined);
    known.set(archetype, places);
    return places;
  };
}

/** How many agents handle a spot's kind, and start within the spot or walk to a fixed place within it. */
function visitorsOf(
  shape: EntityShape,
  receivers: readonly AgentSeed[],
  world: World,
  destinations: Destinations,
): number {
  const { kind, radius } = shape.interestSpot as NonNullable<EntityShape["interestSpot"]>;
  const isInside = (at: Position) => distanceOutside(shape, at, radius) <= EPSILON;
  const walksIn = new Map<Archetype, boolean>();
  return receivers.filter((seed) => {
    const archetype = world.archetypes.get(seed.archetype) as Archetype;
    if (!archetype.handlers.has(kind)) return false;
    if (!walksIn.has(archetype)) walksIn.set(archetype, destinations(archetype).some(isInside));
    return walksIn.get(archetype) || isInside(seed.at);
  }).length;
}

/** How many agents an `offer` is for, as far as that is known at load: a list, or `all` of a tag with no filter. */
function groupSize({ source, params }: Node, receivers: readonly AgentSeed[], { archetypes }: World): number {
  const { value: to } = resolve(source.to ?? null, params);
  if (Array.isArray(to)) return to.length;
  const tag = /^all\(\s*['"]([^'"]+)['"]\s*\)$/.exec(String(to))?.[1];
  if (tag === undefined) return 1;
  return receivers.filter(({ archetype, own }) =>
    (own.tags ?? archetypes.get(archetype)?.definition.tags)?.includes(tag),
  ).length;
}
