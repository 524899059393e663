import type { Json, Place } from "../../schemas/common.ts";
import type { NodeObject } from "../../schemas/node.ts";
import { NEVER, ticksToCover } from "../core/clock.ts";
import { distance, EPSILON, samePoint } from "../core/geometry.ts";
import { onSameMap, type Position } from "../core/position.ts";
import { asPlace } from "../expression/convert.ts";
import type { Action, Frame } from "../model/frame.ts";
import type { Node } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { navigationAt } from "../movement/doors.ts";
import { hasRoomHere } from "../movement/occupancy.ts";
import { choose } from "../tree/choices.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import type { Site } from "../tree/compile/site.ts";
import { action } from "./action.ts";
import { Escape } from "./escape.ts";
import { compileWithin } from "./perform.ts";
import { announceArrival, continueWalk, setOffAgain, type WalkSpec } from "./walking.ts";

/** `was` is the other's position when the walk was planned. */
type Pursuit = { other: Place; range: number; was: Position };

const DEFAULT_FLIGHT = 10;
const DEFAULT_FOLLOWING = 2;
/** A follower sets off once its leader is this much too far away, or has been too far at all for so many seconds. */
const [LAG, PATIENCE] = [1, 0.5];

const isHere = (ctx: TickContext, { other }: Pursuit) => typeof other !== "string" || ctx.find(other) !== undefined;

/** Tells how a chase or a flight is going. `gap` gives the distance left to go, from the distance between the two. */
function progress(
  ctx: TickContext,
  { detail, speed }: Action<Pursuit>,
  gap: (apart: number, there: Position) => number,
) {
  const there = ctx.pointOf(detail.other);
  const apart = distance(ctx.stage.positionOf(ctx.agent), there);
  const left = gap(apart, there);
  if (left <= EPSILON) return "there";
  ctx.wakeIn(ticksToCover(left, speed * ctx.world.clock.tick));
  if (samePoint(there, detail.was)) return "onCourse";
  // A new path for each of the other's steps would flood the game with events.
  ctx.wakeIn(1);
  const hasStrayed = !onSameMap(there, detail.was) || distance(there, detail.was) > Math.max(0.5, apart / 5);
  return hasStrayed ? "astray" : "onCourse";
}

/** How much further a chaser has to go. It is not there while a wall is between the two, or it stands in someone. */
function gapToTarget({ stage, agent }: TickContext, range: number, apart: number, there: Position): number {
  if (apart - range > EPSILON) return apart - range;
  const here = stage.positionOf(agent);
  return navigationAt(stage, here).canTouch(here, there) && hasRoomHere(stage, agent) ? 0 : 2 * EPSILON;
}

const CHASING: WalkSpec<Pursuit> = {
  goals(ctx, pursuit) {
    pursuit.was = ctx.pointOf(pursuit.other);
    return [pursuit.was];
  },
  // A walk that aims to stop short of a moving target would never quite reach it.
  within: ({ range }, request) => (request === "first" ? range : 0),
  progress: (ctx, state) => progress(ctx, state, (apart, there) => gapToTarget(ctx, state.detail.range, apart, there)),
};

function compileTarget(key: "chase" | "follow", source: NodeObject, site: Site, otherwise: number) {
  const target = site.at(key).destination(source[key] as Json);
  const within = compileWithin(source, site, otherwise);
  return (ctx: TickContext, frame: Frame, node: Node): Pursuit => {
    const other = choose(ctx, frame, node, target);
    return { other, range: within(ctx), was: ctx.pointOf(other) };
  };
}

const chase: NodeKind = {
  build: (source, site) =>
    action<Pursuit>("chase", source, site, {
      posture: "walking",
      prepare: compileTarget("chase", source, site, 1),
      isStillValid: isHere,
      walk: CHASING,
      perform: () => "success",
    }),
};

/** Chases whenever its leader gets too far, and stands in between. `until` is when its patience with a small gap ends. */
const follow: NodeKind = {
  build: (source, site) =>
    action<Pursuit>("follow", source, site, {
      posture: "walking",
      prepare: compileTarget("follow", source, site, DEFAULT_FOLLOWING),
      isStillValid: isHere,
      perform(ctx, state) {
        if (!state.walking && isLeftBehind(ctx, state) && !setOffAgain(ctx, state, CHASING)) return "failure";
        const status = state.walking ? continueWalk(ctx, state, CHASING) : "running";
        if (status !== "success") return status;
        announceArrival(ctx, state);
        ctx.wakeIn(1);
        return "running";
      },
    }),
};

function isLeftBehind(ctx: TickContext, state: Action<Pursuit>): boolean {
  const { other, range } = state.detail;
  const there = ctx.pointOf(other);
  const apart = distance(ctx.here, there);
  const isWithin = apart <= range + EPSILON && navigationAt(ctx.stage, there).canTouch(ctx.here, there);
  if (!isWithin && state.until === NEVER) state.until = ctx.now + ctx.world.clock.periodOf(PATIENCE);
  const isDue = !isWithin && (apart > range + LAG || ctx.reached(state.until));
  if (isWithin || isDue) state.until = NEVER;
  // If the follower can get no nearer, as in a crowd, it goes on trying.
  if (isDue) ctx.wakeIn(1);
  return isDue;
}

const flee: NodeKind = {
  build(source, site) {
    const threat = site.at("flee").expr(source.flee as Json, asPlace);
    const until = site.at("until").amount(source.until ?? DEFAULT_FLIGHT);
    return action<Pursuit>("flee", source, site, {
      posture: "walking",
      prepare(ctx) {
        const other = threat.evaluate(ctx);
        return { other, range: until.evaluate(ctx), was: ctx.pointOf(other) };
      },
      walk: {
        noWay: "it was cornered",
        goals(ctx, pursuit, request, speed) {
          // Keep to the route until its last goal, since a new search from here might lead back through the portal.
          const planned = request === "onward" ? ctx.state.walk?.goals : undefined;
          if (planned && !samePoint(planned.at(-1) as Position, ctx.state.at)) return planned;
          pursuit.was = ctx.pointOf(pursuit.other);
          const search = new Escape(ctx, pursuit.was, speed);
          const further = request === "again" ? search.goals(pursuit.range + 1) : [];
          return further.length > 0 ? further : search.goals(pursuit.range);
        },
        // There is no more need to flee what has gone.
        progress: (ctx, state) =>
          isHere(ctx, state.detail) ? progress(ctx, state, (apart) => state.detail.range - apart - 1e-6) : "there",
      },
      perform: () => "success",
    });
  },
};

export const PURSUIT_NODES = { chase, follow, flee };
