import { distance, EPSILON } from "../core/geometry.ts";
import { onSameMap } from "../core/position.ts";
import { Mistake } from "../expression/term.ts";
import { type Body, bySerial, Entity } from "../model/body.ts";
import type { TickContext } from "../model/tick-context.ts";
import { distanceBetween, hasExitNear } from "../movement/reach.ts";

const REACHES = [16, 64];

/** Whether an agent could go to a body and use it: it is enabled, and is not in someone else's hands. */
export function isAvailable(ctx: TickContext, body: Body): boolean {
  if (!(body instanceof Entity)) return body !== ctx.agent;
  const { carriedBy } = body.state;
  return ctx.keyOf(body, "enabled") === true && (carriedBy === null || carriedBy === ctx.state.id);
}

/** The available bodies with a tag, in the order in which they were made. */
export function candidates(ctx: TickContext, tag: string): Body[] {
  ctx.watch(tag);
  const bodies = ctx.stage.tags.bodies(tag);
  ctx.steps += bodies.length >> 3;
  if (ctx.exhausted) throw new Mistake("the search ran out of steps");
  return bodies.filter((body) => isAvailable(ctx, body));
}

/** Plain text is an id if a body has that id, and otherwise a tag. */
export type IdOrTag = string | { tag: string };

export const bodyCalled = (ctx: TickContext, name: IdOrTag): Body | undefined =>
  typeof name === "string" ? ctx.find(name) : undefined;

export const textOf = (name: IdOrTag): string => (typeof name === "string" ? name : name.tag);

/** The entity with that id, or else the entities with that tag. */
export function entitiesCalled(ctx: TickContext, name: IdOrTag): Entity[] {
  const body = bodyCalled(ctx, name);
  const bodies = body ? [body].filter((each) => isAvailable(ctx, each)) : candidates(ctx, textOf(name));
  return bodies.filter((each) => each instanceof Entity);
}

/** The nearest body that passes a test, which is run as seldom as possible. Ties go to the first. */
function nearestOf<T extends Body>(ctx: TickContext, bodies: readonly T[], test: (body: T) => boolean): T | undefined {
  if (bodies.length === 0) return undefined;
  const { here } = ctx;
  let nearest: T | undefined;
  let least = Number.POSITIVE_INFINITY;
  const consider = (body: T, away: number) => {
    if (away >= least - EPSILON || !test(body)) return;
    nearest = body;
    least = away;
  };
  let areAllHere = true;
  for (const body of bodies) {
    const at = ctx.positionOf(body);
    if (onSameMap(here, at)) consider(body, distance(here, at));
    else areAllHere = false;
  }
  // Measuring to another map takes a search, so it is only done if something there could be nearer.
  if (areAllHere || (nearest && !hasExitNear(ctx, here, least))) return nearest;
  for (const body of bodies) {
    const at = ctx.positionOf(body);
    if (!onSameMap(here, at)) consider(body, distanceBetween(ctx, here, at));
  }
  return nearest;
}

/**
 * `nearestOf` among the `candidates` of a tag, looking close by first so that a large town costs no more than a small
 * one. A `pool` holds all that could pass the test, and is looked through in place of the tag if it is smaller.
 */
export function nearestTagged(
  ctx: TickContext,
  tag: string,
  test: (body: Body) => boolean,
  pool?: ReadonlySet<Body>,
): Body | undefined {
  const { tags } = ctx.stage;
  const nearestAmong = (bodies: readonly Body[]) => {
    ctx.steps += 1 + (bodies.length >> 3);
    return nearestOf(ctx, bodies, (body) => isAvailable(ctx, body) && test(body));
  };
  ctx.watch(tag);
  const grid = tags.grid(tag);
  for (const reach of REACHES) {
    if (ctx.exhausted || !grid || (pool && pool.size < reach)) break;
    const { here } = ctx;
    const nearest = nearestAmong(withCarried(ctx, tag, grid.near(here, reach)));
    // A walker that is out of reach now may become the nearest.
    if (grid.hasWalkers) ctx.wakeIn(1);
    const away = nearest ? distance(here, ctx.positionOf(nearest)) : Number.POSITIVE_INFINITY;
    if (away <= reach + EPSILON && !hasExitNear(ctx, here, away)) return nearest;
  }
  if (!pool || pool.size >= tags.count(tag)) return nearestOfAll(ctx, tag, test);
  return nearestAmong([...pool].filter((body) => body.tags.includes(tag)).sort(bySerial));
}

export const nearestOfAll = (ctx: TickContext, tag: string, test: (body: Body) => boolean): Body | undefined =>
  nearestOf(ctx, candidates(ctx, tag), test);

/** Adds the agent's own items that have a tag, which are in no grid. */
function withCarried(ctx: TickContext, tag: string, bodies: Body[]): Body[] {
  if (ctx.state.carrying.length === 0) return bodies;
  const carried = ctx.state.carrying.flatMap((id) => ctx.stage.entities.get(id) ?? []);
  return [...bodies, ...carried.filter(({ tags }) => tags.includes(tag))].sort(bySerial);
}
