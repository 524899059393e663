import type { Place } from "../../schemas/common.ts";
import type { World as WorldDefinition } from "../../schemas/world.ts";
import { type MapName, mapOf, onMap, type Position, toPoint } from "../core/position.ts";
import { unknownName } from "../core/suggest.ts";
import { own, show } from "../core/value.ts";
import { onGround } from "./ground.ts";
import type { World } from "./world.ts";

/** The map that a body is on unless it says otherwise. */
export const firstMapOf = ({ maps }: WorldDefinition): MapName => Object.keys(maps ?? {})[0];

/** Why a body cannot be on a map, if it cannot. */
export function mapProblem({ maps }: WorldDefinition, map: MapName): string | undefined {
  if (map === undefined || own(maps ?? {}, map)) return undefined;
  return maps ? unknownName("map", map, Object.keys(maps)) : "this world has no `maps`; remove `map`, or add them";
}

/** Why `map` cannot stand beside a `place` that was found at a position, if it cannot. */
export const otherMapProblem = (place: Place, found: Position, map: MapName): string | undefined =>
  map === undefined || map === mapOf(found)
    ? undefined
    : `${show(place)} is on the map ${show(mapOf(found) ?? null)}; leave \`map\` out`;

/** A position from another world, or from before an edit: on its own map if this world has that, or else on the first. */
export const onKnownMap = ({ maps, firstMap }: World, at: Position): Position =>
  onGround(maps, firstMap === undefined ? toPoint(at) : maps.has(mapOf(at)) ? at : onMap(at, firstMap));
