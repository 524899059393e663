import type { Posture } from "../../schemas/node.ts";
import { samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import type { Action } from "../model/frame.ts";
import type { Status } from "../model/node.ts";
import { raiseSignal } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import { Doors } from "../movement/doors.ts";
import { isReachable, startWalk } from "../movement/paths.ts";
import { remainderOf } from "../movement/walk.ts";

/** Whether a path is the action's first, or replaces another. */
export type PathRequest = "first" | "again";

/** How an action gets to its place. */
export interface WalkSpec<Detail> {
  /** By default `walking`. */
  readonly posture?: Posture;
  /** The points to pass through; none if there is nowhere to go. */
  goals(ctx: TickContext, detail: Detail, request: PathRequest): readonly Position[];
  /** How far short of the last goal to stop. */
  within?(detail: Detail, request: PathRequest): number;
  /** The goal is read on each update, and followed if it moves. */
  readonly follows?: boolean;
  /**
   * For a walk that ends on a condition, such as a chase: whether it holds, or else whether the path must be planned
   * again.
   */
  progress?(ctx: TickContext, action: Action<Detail>): "there" | "astray" | "onCourse";
}

export function beginWalk<Detail>(
  ctx: TickContext,
  action: Action<Detail>,
  spec: WalkSpec<Detail>,
  request: PathRequest,
): boolean {
  const { stage, agent, state } = ctx;
  const isFixed = !spec.follows && !spec.progress;
  const goals =
    isFixed && state.walk ? remainderOf(stage, agent, state.walk).goals : spec.goals(ctx, action.detail, request);
  const within = spec.within?.(action.detail, request) ?? 0;
  if (goals.length > 0 && startWalk(ctx, goals, within, action.speed)) return true;
  ctx.missedGoal = goals.length > 1 ? goals.find((goal) => !isReachable(ctx, goal)) : goals[0];
  raiseSignal(stage, agent, "moveFailed", { name: action.name, to: goals.at(-1) ?? null });
  return false;
}

/** Checks a walk, and plans it again if need be. Gives "success" on arrival. */
export function continueWalk<Detail>(ctx: TickContext, action: Action<Detail>, spec: WalkSpec<Detail>): Status {
  const { state } = ctx;
  ctx.stage.system(Doors).refresh();
  const progress = spec.progress?.(ctx, action);
  if (progress === "there" || !state.walk) return "success";
  const isSpent = progress !== undefined && ctx.now >= state.walk.arrives;
  if (state.walk.blocked || progress === "astray" || isSpent || (spec.follows && hasMoved(ctx, action, spec))) {
    if (!beginWalk(ctx, action, spec, "again")) return "failure";
    if (!announceReroute(ctx, action)) return "success";
    if (progress) ctx.wakeIn(1);
  }
  return ctx.reached(state.walk.arrives) ? "success" : "running";
}

/** Sends the event for a new path; false if the agent had no need to walk. */
export function announceReroute(ctx: TickContext, { name, play }: Action): boolean {
  const { walk } = ctx.state;
  if (walk) ctx.emit({ type: "action.rerouted", name, play, path: walk.path, speed: walk.speed });
  return walk !== null;
}

export const goalOf = <Detail>(ctx: TickContext, action: Action<Detail>, spec: WalkSpec<Detail>): Position =>
  spec.goals(ctx, action.detail, "again").at(-1) as Position;

const hasMoved = <Detail>(ctx: TickContext, action: Action<Detail>, spec: WalkSpec<Detail>): boolean =>
  !samePoint(goalOf(ctx, action, spec), ctx.state.walk?.goals.at(-1) as Position);
