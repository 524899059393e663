import type { Json, Place } from "../../schemas/common.ts";
import { ticksToCover } from "../core/clock.ts";
import { distance, NOISE, samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { asPlace } from "../expression/convert.ts";
import type { Action } from "../model/frame.ts";
import type { TickContext } from "../model/tick-context.ts";
import { navigationOf } from "../movement/doors.ts";
import { choose } from "../tree/choices.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import { action } from "./action.ts";
import { Escape } from "./escape.ts";
import { compileWithin } from "./perform.ts";

/** `was` is the other's position when the walk was planned. */
type Pursuit = { other: Place; range: number; was: Position };

const DEFAULT_FLIGHT = 10;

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
  if (left <= NOISE) return "there";
  ctx.wakeIn(ticksToCover(left, speed * ctx.world.clock.tick));
  if (samePoint(there, detail.was)) return "onCourse";
  // A new path for each of the other's steps would flood the game with events.
  ctx.wakeIn(1);
  return distance(there, detail.was) > Math.max(0.5, apart / 5) ? "astray" : "onCourse";
}

const chase: NodeKind = {
  build(source, site) {
    const target = site.at("chase").destination(source.chase as Json);
    const within = compileWithin(source, site, 1);
    return action<Pursuit>("chase", source, site, {
      posture: "walking",
      prepare(ctx, frame, node) {
        const other = choose(ctx, frame, node, target);
        return { other, range: within(ctx), was: ctx.pointOf(other) };
      },
      isStillValid: isHere,
      walk: {
        goals(ctx, pursuit) {
          pursuit.was = ctx.pointOf(pursuit.other);
          return [pursuit.was];
        },
        // A walk that aims to stop short of a moving target would never quite reach it.
        within: ({ range }, request) => (request === "first" ? range : 0),
        progress: (ctx, state) =>
          progress(ctx, state, (apart, there) => {
            const left = apart - state.detail.range;
            const { stage, agent } = ctx;
            const isWalledOff = left <= NOISE && !navigationOf(stage).canTouch(stage.positionOf(agent), there);
            return isWalledOff ? 2 * NOISE : left;
          }),
      },
      perform: () => "success",
    });
  },
};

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
        goals(ctx, pursuit, request) {
          pursuit.was = ctx.pointOf(pursuit.other);
          const search = new Escape(ctx, pursuit.was);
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

export const PURSUIT_NODES = { chase, flee };
