import type { EntityView, Live, LiveAgent, Point, Position } from "../src/client/index.ts";
import { along, distanceToPath, EPSILON } from "../src/core/geometry.ts";
import { asPoint } from "../src/core/position.ts";
import type { DrawnAgent, DrawnEntity } from "./map/contents.ts";
import { entitiesOn } from "./map/portals.ts";

/** A socket's copy of the scene, or a moment of the past. */
interface Bodies extends Pick<Live, "scene" | "agents" | "entities"> {
  positionOf(body: LiveAgent | EntityView, now: number): Position;
}

/** The points of a walk that are still to come. */
function remainingPathOf(
  { path, departed, speed }: NonNullable<LiveAgent["walk"]>,
  at: Point,
  t: number,
  tick: number,
): Point[] {
  const { next } = along(path, (t - departed * tick) * speed);
  // The agent is drawn at a slightly different time from `t`, so it may be on the leg before or after.
  const gapTo = (end: number) =>
    path[end - 1] && path[end] ? distanceToPath(at, path.slice(end - 1, end + 1)) : Infinity;
  return path.slice(
    [next + 1, next - 1].reduce((best, end) => (gapTo(end) < gapTo(best) - EPSILON ? end : best), next),
  );
}

/** Every agent on a map, at its interpolated position. */
export function drawnAgentsOf(
  live: Bodies,
  map: string | undefined,
  t: number,
  colourOf: (behaviour: string | null) => string,
): DrawnAgent[] {
  const now = performance.now();
  const tick = live.scene?.clock.tick ?? 0;
  return [...live.agents.values()]
    .filter((agent) => agent.map === map)
    .map((agent) => {
      const { x, y, z, facing, moving } = live.positionOf(agent, now);
      const { id, walk, behaviour, action, paused, interrupt } = agent;
      const at = asPoint(x, y, z);
      const remainingPath = walk && moving ? () => remainingPathOf(walk, at, t, tick) : undefined;
      return {
        id,
        at,
        facing,
        colour: colourOf(behaviour),
        action: action?.name,
        badge: paused ? "paused" : interrupt?.state,
        interruptSource: interrupt?.source,
        remainingPath,
      };
    });
}

/**
 * Every entity on a map, at its interpolated position, and whether any is moving. `held` is the player that the user is dragging.
 */
export function drawnEntitiesOf(
  live: Bodies,
  map: string | undefined,
  held: Pick<DrawnEntity, "id" | "at"> | undefined,
): { entities: DrawnEntity[]; isGliding: boolean } {
  const now = performance.now();
  let isGliding = false;
  const entities = entitiesOn(map, [...live.entities.values()]).map((entity): DrawnEntity => {
    if (entity.id === held?.id) return { ...entity, at: held.at };
    const { x, y, z, moving } = live.positionOf(live.entities.get(entity.id) as EntityView, now);
    isGliding ||= moving;
    return moving ? { ...entity, at: asPoint(x, y, z) } : entity;
  });
  return { entities, isGliding };
}
