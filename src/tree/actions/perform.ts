import type { Json, Place, Point } from "../../../schemas/common.ts";
import type { NodeObject } from "../../../schemas/node.ts";
import { samePoint } from "../../core/geometry.ts";
import { asList, asPlace, isPoint } from "../../expression/convert.ts";
import type { EntityShape, Interrupt } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import { choose } from "../choices.ts";
import type { NodeKind } from "../compile/language.ts";
import type { Site } from "../compile/site.ts";
import { action, untilDone } from "./action.ts";
import { compileLength, startTimer } from "./length.ts";

export const compileWithin = (source: NodeObject, site: Site, otherwise = 0) =>
  site.at("within").amount(source.within ?? otherwise).evaluate;

/** The mark that a place is, if it is the one that the agent's interrupt holds. */
function markAt({ state: { interrupt } }: Turn, place: Place): Interrupt["mark"] {
  return interrupt?.mark && isPoint(place) && samePoint(place, interrupt.target as Point) ? interrupt.mark : null;
}

function animationAt(turn: Turn, place: Place): EntityShape["animation"] {
  const { entities } = turn.stage;
  const mark = markAt(turn, place);
  const shape = entities.get(mark?.group ?? (place as string))?.shape;
  const goalItem = shape?.goalItem === undefined ? undefined : entities.get(shape.goalItem)?.shape.animation;
  return mark ? (goalItem ?? shape?.animation) : (shape?.animation ?? goalItem);
}

/** Walks to a place, and performs there. A place is looked up once, but a mark is followed if its group moves. */
const goTo: NodeKind = {
  build(source, site) {
    const place = site.at("goTo").destination(source.goTo as Json);
    const within = compileWithin(source, site);
    const length = compileLength(source, site);
    const isBare = source.play === undefined && source.for === undefined;
    return action<{ goal: Point; within: number; ticks: number; toMark: boolean }>("goTo", source, site, {
      posture: "performing",
      prepare(turn, frame, node, state) {
        const to = choose(turn, frame, node, place);
        const goal = typeof to === "string" ? turn.stage.positionOf(turn.body(to)) : to;
        const animation = isBare ? animationAt(turn, to) : undefined;
        state.play ??= animation?.play ?? null;
        const ticks =
          animation?.for === undefined ? length(turn, state) : turn.stage.world.clock.ticksIn(animation.for);
        return { goal, within: within(turn), ticks, toMark: markAt(turn, to) !== null };
      },
      way: {
        follows: true,
        goals: ({ state: { interrupt } }, { goal, toMark }) => [
          toMark && interrupt ? (interrupt.target as Point) : goal,
        ],
        within: (detail) => detail.within,
      },
      begin(turn, state) {
        const mark = turn.state.interrupt?.mark;
        if (mark && state.detail.toMark) mark.reached = true;
        startTimer(turn, state);
      },
      perform: untilDone,
    });
  },
};

/** Performs where it stands. */
const onTheSpot = (kind: "play" | "look" | "for"): NodeKind => ({
  build(source, site) {
    const length = compileLength(source, site);
    return action(kind, source, site, {
      posture: "performing",
      prepare(turn, _frame, _node, state) {
        state.until = turn.now + length(turn, state);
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
      prepare(turn, _frame, _node, state) {
        state.until = turn.now + ticks.evaluate(turn);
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
    return action<Point[]>("route", source, site, {
      posture: "route",
      prepare(turn, frame, node) {
        const { routes } = turn.stage.world;
        const points = choose(turn, frame, node, places).flatMap(
          (place) => routes.get(place as string) ?? [turn.pointOf(place)],
        );
        turn.steps += points.length;
        return points.length > 0 ? points : [turn.here];
      },
      way: { posture: "route", goals: (_, points) => points },
      perform: () => "success",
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
