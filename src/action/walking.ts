import type { Posture } from "../../schemas/node.ts";
import { samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { NONE } from "../core/value.ts";
import { sizeOfPath } from "../model/event-log.ts";
import type { Action } from "../model/frame.ts";
import type { Status } from "../model/node.ts";
import { raiseSignal } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import { Doors } from "../movement/doors.ts";
import { hasRoomHere, radiusOf } from "../movement/occupancy.ts";
import { clearPlace, stepAside } from "../movement/personal-space.ts";
import { isReachable } from "../movement/reach.ts";
import { passPortal, startWalk } from "../movement/start-walk.ts";
import type { Walk } from "../movement/state.ts";
import { goalsAhead, stopWalk } from "../movement/walk.ts";

/** Whether a path is the action's first, replaces another, or goes on with a route beyond a portal. */
export type PathRequest = "first" | "again" | "onward";

/** How an action gets to its place. */
export interface WalkSpec<Detail> {
  /** By default `walking`. */
  readonly posture?: Posture;
  /** The points to pass through; none if there is nowhere to go. */
  goals(ctx: TickContext, detail: Detail, request: PathRequest, speed: number): readonly Position[];
  /** What `why` says if the walk cannot start, for one that has no place to name. */
  readonly noWay?: string;
  /** How far short of the last goal to stop. */
  within?(detail: Detail, request: PathRequest): number;
  /** The goal is read on each update, and followed if it moves. */
  readonly follows?: boolean;
  /** With no way to the goal, the agent goes as near as it can. */
  readonly isPartial?: boolean;
  /** Whether the goal is the agent's own, like a seat, so that it does not stop short for those who stand there. */
  isExact?(ctx: TickContext, detail: Detail): boolean;
  /** For a walk that ends on a condition, such as a chase: whether that holds, or the path must be planned again. */
  progress?(ctx: TickContext, action: Action<Detail>): "there" | "astray" | "onCourse";
}

export function beginWalk<Detail>(
  ctx: TickContext,
  action: Action<Detail>,
  spec: WalkSpec<Detail>,
  request: PathRequest,
): boolean {
  const { stage, agent, state } = ctx;
  const { detail, speed } = action;
  const isFixed = !spec.follows && !spec.progress;
  const goals = isFixed && state.walk ? goalsAhead(stage, agent, state.walk) : spec.goals(ctx, detail, request, speed);
  const within = spec.within?.(detail, request) ?? 0;
  const isExact = radiusOf(agent) > 0 && spec.isExact?.(ctx, detail) === true;
  const isPartial = spec.isPartial === true;
  if (goals.length > 0 && startWalk(ctx, { goals, within, speed, isExact, isPartial })) return true;
  ctx.missedGoal = goals.length > 1 ? goals.find((goal) => !isReachable(ctx, goal)) : goals[0];
  raiseSignal(stage, agent, "moveFailed", { name: action.name, to: goals.at(-1) ?? null });
  return false;
}

/** Checks a walk, takes it through portals, and plans it again if need be. Gives "success" once it has stopped. */
export function continueWalk<Detail>(ctx: TickContext, action: Action<Detail>, spec: WalkSpec<Detail>): Status {
  const { stage, agent, state } = ctx;
  stage.system(Doors).refresh();
  const progress = spec.progress?.(ctx, action);
  let isOffCourse = progress !== "there" && needsNewPath(ctx, action, spec, progress);
  let passed: readonly string[] = NONE;
  while (progress !== "there" && state.walk) {
    const { portal, arrives } = state.walk;
    if (!isOffCourse && !ctx.reached(arrives)) return "running";
    let request: PathRequest = "again";
    if (!isOffCourse && portal) {
      // A portal may take no time, so a route that turns back whenever it is passed would never let the tick end.
      if (passed.includes(portal.id)) {
        ctx.wakeIn(1);
        return "running";
      }
      passed = [...passed, portal.id];
      if (passPortal(ctx, portal)) request = "onward";
    } else if (!isOffCourse && (hasRoomHere(stage, agent) || spec.isExact?.(ctx, action.detail))) {
      // Somebody may have stepped onto the end of the walk since it was reserved, hence the check for room.
      break;
    }
    if (!beginWalk(ctx, action, spec, request)) return "failure";
    if (announceReroute(ctx, action) && progress) ctx.wakeIn(1);
    isOffCourse = false;
  }
  stopWalk(stage, agent);
  if (radiusOf(agent) > 0 && spec.isExact?.(ctx, action.detail)) clearPlace(stage, agent);
  return "success";
}

function needsNewPath<Detail>(
  ctx: TickContext,
  action: Action<Detail>,
  spec: WalkSpec<Detail>,
  progress: "astray" | "onCourse" | undefined,
): boolean {
  const { walk } = ctx.state;
  if (!walk) return false;
  const hasFallenShort = progress !== undefined && !walk.portal && ctx.now >= walk.arrives;
  if (walk.blocked || progress === "astray" || hasFallenShort) return true;
  return spec.follows === true && !samePoint(goalOf(ctx, action, spec), walk.goals.at(-1) as Position);
}

/** Sends the event for a new path; false if the agent had no need to walk. */
export function announceReroute(ctx: TickContext, action: Action): boolean {
  const { walk } = ctx.state;
  if (walk) announcePath(ctx, "action.rerouted", action, walk);
  return walk !== null;
}

/** Sends an event that has a path. Like all the events of actions, it is built whole to save the copy in `emit`. */
export function announcePath(
  { stage: { events, t }, state }: TickContext,
  type: "action.started" | "action.rerouted",
  { name, play }: Action,
  { path, speed }: Walk,
): void {
  events.add({ seq: events.seq + 1, t, agent: state.id, type, name, play, path, speed }, sizeOfPath(path));
}

export const goalOf = <Detail>(ctx: TickContext, action: Action<Detail>, spec: WalkSpec<Detail>): Position =>
  spec.goals(ctx, action.detail, "again", action.speed).at(-1) as Position;

/** For an action that walks now and then: sets off, unless the agent is there already. False if it cannot. */
export function setOffAgain<Detail>(ctx: TickContext, action: Action<Detail>, spec: WalkSpec<Detail>): boolean {
  if (ctx.state.walk || !beginWalk(ctx, action, spec, "again")) return false;
  action.walking = announceReroute(ctx, action);
  return true;
}

export function announceArrival({ stage: { events, t }, state }: TickContext, action: Action): void {
  const { name, play } = action;
  action.walking = false;
  events.add({ seq: events.seq + 1, t, agent: state.id, type: "action.arrived", name, play }, 0);
}

/** Stops a walk short. If the agent then stays where it is, in someone else, it steps aside. */
export function abandonWalk({ stage, agent }: TickContext): void {
  stopWalk(stage, agent);
  if (radiusOf(agent) > 0) stage.defer(() => stepAside(stage, agent));
}
