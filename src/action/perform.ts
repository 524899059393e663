import type { Json, Place } from "../../schemas/common.ts";
import type { NodeObject } from "../../schemas/node.ts";
import type { Position } from "../core/position.ts";
import { asList, asPlace } from "../expression/convert.ts";
import { markAt, reachMark } from "../interrupt/marks.ts";
import type { EntityShape } from "../model/state.ts";
import type { TickContext } from "../model/tick-context.ts";
import { goalsAhead } from "../movement/walk.ts";
import { choose, setResumePoint, takeResumePoint } from "../tree/choices.ts";
import type { NodeKind } from "../tree/compile/language.ts";
import type { Site } from "../tree/compile/site.ts";
import { action, untilDone } from "./action.ts";
import { compileDuration, pauseTimer, startTimer } from "./duration.ts";

export const compileWithin = (source: NodeObject, site: Site, otherwise = 0) =>
  site.at("within").amount(source.within ?? otherwise).evaluate;

function animationAt(ctx: TickContext, place: Place): EntityShape["animation"] {
  const { entities } = ctx.stage;
  const mark = markAt(ctx.state, place);
  const shape = entities.get(mark?.group ?? (place as string))?.shape;
  const goalItem = shape?.goalItem === undefined ? undefined : entities.get(shape.goalItem)?.shape.animation;
  return mark ? (goalItem ?? shape?.animation) : (shape?.animation ?? goalItem);
}

/** Walks to a place, and performs there. A place is looked up once, but a mark is followed if its group moves. */
const goTo: NodeKind = {
  build(source, site) {
    const place = site.at("goTo").destination(source.goTo as Json);
    const within = compileWithin(source, site);
    const length = compileDuration(source, site);
    const isBare = source.play === undefined && source.for === undefined;
    return action<{ goal: Position; within: number; ticks: number; toMark: boolean }>("goTo", source, site, {
      posture: "performing",
      prepare(ctx, frame, node, state) {
        const to = choose(ctx, frame, node, place);
        const goal = typeof to === "string" ? ctx.stage.positionOf(ctx.body(to)) : ctx.pointOf(to);
        const animation = isBare ? animationAt(ctx, to) : undefined;
        state.play ??= animation?.play ?? null;
        const ticks = animation?.for === undefined ? length(ctx, state) : ctx.world.clock.ticksIn(animation.for);
        return { goal, within: within(ctx), ticks, toMark: markAt(ctx.state, to) !== null };
      },
      walk: {
        follows: true,
        goals: ({ state: { interrupt } }, { goal, toMark }) => [
          toMark && interrupt ? (interrupt.target as Position) : goal,
        ],
        within: (detail) => detail.within,
        isPartial: source.partial,
        isExact: (_, { toMark, within }) => toMark && within === 0,
      },
      begin(ctx, state) {
        if (state.detail.toMark) reachMark(ctx.state);
        startTimer(ctx, state);
      },
      isTiedToPlace: ({ toMark }) => toMark,
      leave: pauseTimer,
      perform: untilDone,
    });
  },
};

/** An action that the agent performs where it stands. */
const onTheSpot = (kind: "play" | "look" | "for"): NodeKind => ({
  build(source, site) {
    const length = compileDuration(source, site);
    return action(kind, source, site, {
      posture: "performing",
      prepare(ctx, _frame, _node, state) {
        state.until = ctx.now + length(ctx, state);
        return 0;
      },
      perform: untilDone,
    });
  },
});

const standing = (kind: "wait" | "idle", posture: "waiting" | "idle"): NodeKind => ({
  build(source, site) {
    const ticks = site.at(kind).ticks(source[kind] as Json);
    return action(kind, source, site, {
      posture,
      prepare(ctx, _frame, _node, state) {
        state.until = ctx.now + ticks.evaluate(ctx);
        return 0;
      },
      perform: untilDone,
    });
  },
});

const asRoute = (value: Json): Place[] => (typeof value === "string" ? [value] : asList(value).map(asPlace));

/** One walk through several places. The id of a line drawn on the map stands for its points. */
const route: NodeKind = {
  build(source, site) {
    const places = site.at("route").expr(source.route as Json, asRoute);
    if (places.constant !== undefined) site.scope.places.push(...asRoute(places.constant));
    return action<Position[]>("route", source, site, {
      posture: "route",
      prepare(ctx, frame, node) {
        const { routes } = ctx.world;
        const points = choose(ctx, frame, node, places).flatMap(
          (place) => routes.get(place as string) ?? [ctx.pointOf(place)],
        );
        ctx.steps += points.length;
        const ahead = source.resume ? points.slice(-takeResumePoint(ctx, node)) : points;
        return ahead.length > 0 ? ahead : [ctx.here];
      },
      walk: { posture: "route", goals: (_, points) => points },
      perform: () => "success",
      release(ctx, _, outcome, node) {
        const { walk } = ctx.state;
        if (!source.resume || !walk || outcome !== "cancelled") return;
        // What is kept is how many places were still ahead.
        setResumePoint(ctx, node, goalsAhead(ctx.stage, ctx.agent, walk).length);
      },
    });
  },
};

export const PERFORMING_NODES = {
  goTo,
  route,
  wait: standing("wait", "waiting"),
  idle: standing("idle", "idle"),
  play: onTheSpot("play"),
  look: onTheSpot("look"),
  for: onTheSpot("for"),
};
