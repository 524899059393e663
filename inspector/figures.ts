import type { Live, LiveAgent, Point } from "../src/client/index.ts";
import { along, distance } from "../src/core/geometry.ts";
import type { Figure, Thing } from "./map/picture.ts";

/** The points of a walk that are still to come. */
function aheadOf(
  { path, departed, speed }: NonNullable<LiveAgent["walk"]>,
  at: Point,
  t: number,
  tick: number,
): Point[] {
  let { next } = along(path, (t - departed * tick) * speed);
  // The agent is drawn a moment away from `t`, which may be either side of a corner.
  const isOnLeg = (end: number) => {
    const [from, to] = [path[end - 1], path[end]];
    return from && to && distance(from, at) + distance(at, to) - distance(from, to) < 1e-6;
  };
  next = [next, next + 1, next - 1].find(isOnLeg) ?? next;
  return path.slice(next);
}

/** Every agent where it is to be drawn now. */
export function figuresOf(live: Live, t: number, colourOf: (behaviour: string | null) => string): Figure[] {
  const now = performance.now();
  const tick = live.scene?.clock.tick ?? 0;
  return Array.from(live.agents.values(), (agent) => {
    const { x, y, facing, moving } = live.positionOf(agent, now);
    const { id, walk, behaviour, action, paused, interrupt } = agent;
    const at: Point = [x, y];
    const ahead = walk && moving ? () => aheadOf(walk, at, t, tick) : undefined;
    return {
      id,
      at,
      facing,
      colour: colourOf(behaviour),
      doing: action?.name,
      badge: paused ? "paused" : interrupt?.state,
      drawnBy: interrupt?.source,
      ahead,
    };
  });
}

/** Every entity likewise, and whether any is gliding. `held` is a player in the user's hand. */
export function thingsOf(
  live: Live,
  held: Pick<Thing, "id" | "at"> | undefined,
): { things: Thing[]; isGliding: boolean } {
  const now = performance.now();
  let isGliding = false;
  const things = Array.from(live.entities.values(), (entity): Thing => {
    if (entity.id === held?.id) return { ...entity, at: held.at };
    const { x, y, moving } = live.positionOf(entity, now);
    isGliding ||= moving;
    return moving ? { ...entity, at: [x, y] } : entity;
  });
  return { things, isGliding };
}
