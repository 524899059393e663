import type { Live, LiveAgent, Point } from "../src/client/index.ts";
import { along, distance } from "../src/core/geometry.ts";
import type { DrawnAgent, DrawnEntity } from "./map/contents.ts";

/** The points of a walk that are still to come. */
function remainingPathOf(
  { path, departed, speed }: NonNullable<LiveAgent["walk"]>,
  at: Point,
  t: number,
  tick: number,
): Point[] {
  let { next } = along(path, (t - departed * tick) * speed);
  // The agent is drawn at a slightly different time from `t`, so it may be on the leg before or after.
  const isOnLeg = (end: number) => {
    const [from, to] = [path[end - 1], path[end]];
    return from && to && distance(from, at) + distance(at, to) - distance(from, to) < 1e-6;
  };
  next = [next, next + 1, next - 1].find(isOnLeg) ?? next;
  return path.slice(next);
}

/** Every agent at its interpolated position. */
export function drawnAgentsOf(live: Live, t: number, colourOf: (behaviour: string | null) => string): DrawnAgent[] {
  const now = performance.now();
  const tick = live.scene?.clock.tick ?? 0;
  return Array.from(live.agents.values(), (agent) => {
    const { x, y, facing, moving } = live.positionOf(agent, now);
    const { id, walk, behaviour, action, paused, interrupt } = agent;
    const at: Point = [x, y];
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
 * Every entity at its interpolated position, and whether any is moving. `held` is the player that the user is dragging.
 */
export function drawnEntitiesOf(
  live: Live,
  held: Pick<DrawnEntity, "id" | "at"> | undefined,
): { entities: DrawnEntity[]; isGliding: boolean } {
  const now = performance.now();
  let isGliding = false;
  const entities = Array.from(live.entities.values(), (entity): DrawnEntity => {
    if (entity.id === held?.id) return { ...entity, at: held.at };
    const { x, y, moving } = live.positionOf(entity, now);
    isGliding ||= moving;
    return moving ? { ...entity, at: [x, y] } : entity;
  });
  return { entities, isGliding };
}
