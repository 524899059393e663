import { distance, NOISE } from "../core/geometry.ts";
import { Mistake } from "../expression/term.ts";
import { type Body, Entity } from "../model/body.ts";
import type { Turn } from "../model/turn.ts";

/** Whether an agent could go to a body and use it: it is enabled, and is not in someone else's hands. */
export function isAvailable(turn: Turn, body: Body): boolean {
  if (!(body instanceof Entity)) return body !== turn.agent;
  const { carriedBy } = body.state;
  return turn.keyOf(body, "enabled") === true && (carriedBy === null || carriedBy === turn.state.id);
}

/** The available bodies with a tag, in the order in which they were made. */
export function candidates(turn: Turn, tag: string): Body[] {
  turn.watch(tag);
  const bodies = turn.stage.tags.bodies(tag);
  turn.steps += bodies.length >> 3;
  if (turn.exhausted) throw new Mistake("the search ran out of steps");
  return bodies.filter((body) => isAvailable(turn, body));
}

/** The entity with an id, or else those with that tag. */
export function entitiesCalled(turn: Turn, name: string): Entity[] {
  const body = turn.find(name);
  const bodies = body ? [body].filter((each) => isAvailable(turn, each)) : candidates(turn, name);
  return bodies.filter((each) => each instanceof Entity);
}

/** The nearest that passes a test, which is asked as seldom as may be. Ties go to the first. */
export function nearestOf<T extends Body>(turn: Turn, bodies: readonly T[], test: (body: T) => boolean): T | undefined {
  if (bodies.length === 0) return undefined;
  const { here } = turn;
  let nearest: T | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const body of bodies) {
    const away = distance(here, turn.positionOf(body));
    if (away >= least - NOISE || !test(body)) continue;
    nearest = body;
    least = away;
  }
  return nearest;
}
