import type { Place } from "../../schemas/common.ts";
import type { AgentPage, Anchors, EntityView, PathView, SceneSummary } from "../../schemas/views.ts";
import { todayOn } from "../clock/date.ts";
import { tidy } from "../core/geometry.ts";
import { mapOf, type Position } from "../core/position.ts";
import { Refusal } from "../core/refusal.ts";
import { quote } from "../core/suggest.ts";
import { byName } from "../core/value.ts";
import { placesTaken } from "../interrupt/cap.ts";
import { holderOfMark } from "../interrupt/marks.ts";
import { type Agent, claimOn, type Entity } from "../model/body.ts";
import { agentView } from "../model/features.ts";
import { findPlace } from "../model/find.ts";
import type { Stage } from "../model/stage.ts";
import { navigationAt } from "../movement/doors.ts";
import { type Link, secondsThrough } from "../movement/link.ts";
import { type Leg, planRoute } from "../movement/route.ts";
import { activeWalk } from "../movement/walk.ts";
import { needState } from "../need/levels.ts";
import { seatClaim } from "../objects/seats.ts";
import { slotClaim } from "../objects/use-slot.ts";

const PAGE = 1_000;

export function summaryOf(stage: Stage): SceneSummary {
  const { world, state } = stage;
  const { mode, tick } = world.definition.clock;
  const { day, date, ...inCalendar } = todayOn(stage);
  return {
    t: stage.t,
    clock: { day, time: stage.gameClock.timeOfDay(state.tick), ...inCalendar, ...(date && { date }), mode, tick },
    shared: byName(world.shared, state.shared),
    agents: stage.roster.size,
    interrupts: { active: placesTaken(stage), ...state.settings },
  };
}

export function anchorsOf(agent: Agent): Anchors {
  const { pausedTicks } = agent.state;
  const walk = activeWalk(agent);
  const levels = agent.archetype.needs.map((need) => {
    const { level, since } = needState(agent, need);
    return [need.name, { level, since, perTick: need.perTick }];
  });
  return {
    walk: walk && {
      path: walk.path,
      speed: walk.speed,
      departed: walk.departed + pausedTicks,
      arrives: walk.arrives + pausedTicks,
    },
    needs: Object.fromEntries(levels),
  };
}

/**
 * A page of agents in spawn order. The cursor is a serial number, which stays valid if its agent is removed; an id
 * works too.
 */
export function agentPage(stage: Stage, { limit = PAGE, after }: { limit?: number; after?: string }): AgentPage {
  const serial =
    after === undefined ? 0 : /^~\d+$/.test(after) ? Number(after.slice(1)) : stage.agent(after)?.state.serial;
  if (serial === undefined) {
    throw Refusal.invalid([
      { path: "after", message: `${quote(after ?? "")} is not an agent; pass the \`next\` of the page before` },
    ]);
  }
  const rest = stage.roster.agents.filter(({ state }) => state.serial > serial);
  const next = rest.length > limit ? `~${rest[limit - 1]?.state.serial}` : null;
  return { agents: rest.slice(0, limit).map((agent) => agentView(stage, agent)), next };
}

export function entityView(stage: Stage, entity: Entity): EntityView {
  const { marks, ...shape } = stage.shapeOf(entity);
  const { carriedBy, queue } = entity.state;
  const view: EntityView = shape;
  if (marks) view.marks = marks.map((mark, i) => ({ ...mark, heldBy: holderOfMark(stage, entity, i)?.id ?? null }));
  if (carriedBy !== null) view.carriedBy = carriedBy;
  if (shape.servicePoint) view.queue = queue.map(({ id }) => id);
  if (shape.seat || shape.slots || shape.gathering) {
    const claims = [
      seatClaim(entity),
      claimOn(entity, "place"),
      ...(shape.slots ?? []).map((_, i) => slotClaim(entity, i)),
    ];
    view.usedBy = claims.flatMap((claim) =>
      stage.claims
        .holdersOf(claim)
        .map(({ id }) => id)
        .sort(),
    );
  }
  return view;
}

/** The way for nobody in particular, so through any portal that is enabled. */
export function pathView(stage: Stage, start: Place, goal: Place): PathView {
  const from = findPlace(stage, start, "from");
  const walker = {
    stage,
    speed: 1,
    navigationAt: (at: Position) => navigationAt(stage, at),
    isOpen: (link: Link) => link.isEnabled,
  };
  const route = planRoute(walker, from, [findPlace(stage, goal, "to", mapOf(from))], 0);
  if (!route) return { points: null, length: null, cost: null };
  const total = (measure: (leg: Leg) => number) => tidy(route.reduce((sum, leg) => sum + measure(leg), 0));
  const beyond = route.slice(1).map(({ from, path }, i) => ({
    portal: route[i]?.link?.portal.id as string,
    map: mapOf(from) ?? null,
    points: path,
  }));
  return {
    points: (route[0] as Leg).path,
    length: total(({ length }) => length),
    cost: total(({ from, path, link }) => walker.navigationAt(from).costOf(path) + (link ? secondsThrough(link) : 0)),
    ...(beyond.length > 0 && { beyond }),
  };
}
