import { mapOf } from "../core/position.ts";
import { type Problems, pathTo } from "../core/problems.ts";
import { grouped } from "../core/value.ts";
import type { World } from "../model/world.ts";
/** A map is of use if portals join it to one on which an agent or player starts, or a `teleport` may lead there. */
export function mapsThatNothingLeadsTo(world: World, problems: Problems): void {
  const { firstMap, entities, agents, maps } = world;
  if (firstMap === undefined || world.nodeKinds.has("teleport")) return;
  const mapsById = new Map(entities.map(({ id, map }) => [id, map]));
  const ways = grouped(
    entities.flatMap(({ map, portal }) => {
      const other = mapsById.get(portal?.to ?? "");
      return portal ? [[map, other] as const, ...(portal.oneWay ? [] : [[other, map] as const])] : [];
    }),
  );
  const players = entities.filter(({ player }) => player);
  const reached = new Set([firstMap, ...agents.map(({ at }) => mapOf(at)), ...players.map(({ map }) => map)]);
  for (const map of reached) for (const next of ways.get(map) ?? []) reached.add(next);
  for (const name of maps.keys()) {
    const message =
      "no portal leads to this map, and nobody starts on it; give an entity a `portal` to an entity on it";
    if (!reached.has(name)) problems.warn("Unreachable", pathTo("maps", name as string), message);
  }
}
