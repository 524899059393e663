import type { Json, Outcome } from "../../schemas/common.ts";
import type { NodeObject, Posture } from "../../schemas/node.ts";
import { NEVER } from "../core/clock.ts";
import type { Position } from "../core/position.ts";
import { asPositive } from "../expression/convert.ts";
import { noteMarkReached } from "../interrupt/marks.ts";
import type { Action, Frame } from "../model/frame.ts";
import type { Expr, Logic, Node, Status } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { type Arrival, arrivalAt, isParted } from "../movement/arrival.ts";
import type { Site } from "../tree/compile/site.ts";
import { NO_CHILDREN } from "../tree/nodes/instant.ts";
import { compileLook } from "./look.ts";
import { actionsState } from "./state.ts";
import {
  abandonWalk,
  announceArrival,
  announcePath,
  beginWalk,
  continueWalk,
  goalOf,
  setOffAgain,
  type WalkSpec,
} from "./walking.ts";

const DEFAULT_GRACE = 5;

/** The actions that an agent falls back on, so `why` goes on naming what failed before them. */
export const PASS_TIME: readonly string[] = ["idle", "wait"];

/** What one kind of action does. Any of it but `release` may throw a `Mistake`, which fails the action. */
export interface ActionSpec<Detail> {
  /** The action's posture once it is at its place. */
  readonly posture: Posture;
  /** Evaluates the action's expressions and makes its claims. Null fails the action before it starts. */
  prepare(ctx: TickContext, frame: Frame, node: Node, action: Action): Detail | null;
  /** The walk to the action's place, if it has one. */
  readonly walk?: WalkSpec<Detail>;
  /** False fails the action, as when its target has gone. */
  isStillValid?(ctx: TickContext, detail: Detail): boolean;
  /** Called when the agent gets to the action's place. */
  begin?(ctx: TickContext, action: Action<Detail>): void;
  perform(ctx: TickContext, action: Action<Detail>): Status;
  /** Whether the action can only be performed at its place. If either is moved, the agent walks there again. */
  isTiedToPlace?(detail: Detail): boolean;
  /** Undoes `begin`, as the agent sets off again. */
  leave?(ctx: TickContext, action: Action<Detail>): void;
  /** The ticks that the action needs in order to stop, even without `graceful`. */
  holdsFor?(action: Action<Detail>): number | null;
  /** Releases the claims that `prepare` made. */
  release?(ctx: TickContext, action: Action<Detail>, outcome: Outcome, node: Node): void;
}

type ActionState<Detail> = Action<Detail> & { arrival?: Arrival };

export interface ActionLogic extends Logic<Action> {
  /** Its posture once it is at its place. */
  readonly posture: Posture;
  readonly play: Expr<string> | null;
}

/** Succeeds once `action.until` has come. */
export const untilDone = (ctx: TickContext, action: Action): Status =>
  ctx.reached(action.until) ? "success" : "running";

/** Records, for `why`, what kept a node from starting. */
export function failToStart(ctx: TickContext, { path }: Node, cause: string, to?: Position): null {
  actionsState(ctx).lastFailure = { at: path, cause, ...(to !== undefined && { to }) };
  return null;
}

/** What all actions share: a name, events, a walk, a look, and being told to stop. */
export function action<Detail>(kind: string, source: NodeObject, site: Site, spec: ActionSpec<Detail>): ActionLogic {
  const play = source.play === undefined ? null : site.at("play").name(source.play);
  const speed = source.speed === undefined ? null : site.at("speed").expr(source.speed, asPositive);
  const look = source.look === undefined ? null : compileLook(source.look, site.at("look"));
  const graceful = source.graceful ?? false;
  const grace =
    graceful === false ? null : site.at("graceful").ticks(graceful === true ? DEFAULT_GRACE : (graceful as Json));
  const { walk } = spec;
  const onlyPassesTime = PASS_TIME.includes(kind);
  const walkingPosture = source.posture ?? walk?.posture ?? "walking";

  function prepare(ctx: TickContext, node: Node, frame: Frame): Action<Detail> | null {
    const state: Action<Detail> = {
      name: kind,
      play: play ? play.evaluate(ctx) : null,
      posture: walk ? walkingPosture : (source.posture ?? spec.posture),
      since: ctx.tick,
      walking: walk !== undefined,
      speed: speed ? speed.evaluate(ctx) : ctx.agent.archetype.definition.speed,
      until: NEVER,
      grace: grace ? grace.evaluate(ctx) : null,
      stopAt: null,
      detail: null as Detail,
    };
    // An agent walks one way at a time.
    if (walk && ctx.state.walk) return failToStart(ctx, node, "it is already walking");
    const { lastFailure } = ctx.state;
    const detail = spec.prepare(ctx, frame, node, state);
    if (detail === null) {
      const hasGivenCause = ctx.state.lastFailure !== lastFailure;
      return hasGivenCause ? null : failToStart(ctx, node, `there was nothing free for \`${kind}\``);
    }
    state.detail = detail;
    state.name = node.name ?? state.play ?? state.name;
    if (!walk || beginWalk(ctx, state, walk, "first")) return state;
    spec.release?.(ctx, state, "failure", node);
    return failToStart(ctx, node, walk.noWay ?? "there was no way to its place", ctx.missedGoal);
  }

  /** Sets off again if the agent or its place has been moved since it arrived. False if it cannot. */
  function keepToPlace(ctx: TickContext, state: ActionState<Detail>, walk: WalkSpec<Detail>): boolean {
    if (!spec.isTiedToPlace?.(state.detail)) return true;
    const goal = goalOf(ctx, state, walk);
    const hasParted = isParted(ctx, state.arrival, goal);
    if (hasParted || !state.arrival) state.arrival = arrivalAt(ctx, goal);
    if (!hasParted) return true;
    if (!setOffAgain(ctx, state, walk)) return false;
    if (!state.walking) return true;
    spec.leave?.(ctx, state);
    state.posture = walkingPosture;
    return true;
  }

  function advance(ctx: TickContext, state: ActionState<Detail>, isNew: boolean): Status {
    if (spec.isStillValid && !spec.isStillValid(ctx, state.detail)) return "failure";
    if (walk && !state.walking && !keepToPlace(ctx, state, walk)) return "failure";
    if (walk && state.walking) {
      const status = continueWalk(ctx, state, walk);
      if (status !== "success") return status;
      noteMarkReached(ctx.state);
      state.posture = source.posture ?? spec.posture;
      if (spec.isTiedToPlace?.(state.detail)) state.arrival = arrivalAt(ctx, goalOf(ctx, state, walk));
      announceArrival(ctx, state);
    } else if (!isNew) return spec.perform(ctx, state);
    spec.begin?.(ctx, state);
    look?.(ctx);
    return spec.perform(ctx, state);
  }

  const logic: Logic<Action<Detail>> = {
    children: NO_CHILDREN,
    lasts: true,
    action: true,
    start(ctx, node, frame) {
      let state: Action<Detail> | null;
      try {
        state = prepare(ctx, node, frame);
      } catch (error) {
        return ctx.report(node.path, error);
      }
      if (!state) return null;
      actionsState(ctx).actions++;
      if (!onlyPassesTime) actionsState(ctx).lastFailure = null;
      ctx.justStarted = state;
      const { name, play } = state;
      const started = walk && ctx.state.walk;
      // Most events come from actions, so each is built whole here, which saves the copy that `emit` makes.
      const { events, t } = ctx.stage;
      if (started) announcePath(ctx, "action.started", state, started);
      else events.add({ seq: events.seq + 1, t, agent: ctx.state.id, type: "action.started", name, play }, 0);
      return state;
    },
    run(ctx, { state }, node) {
      if (!ctx.stopping) state.stopAt = null;
      const isNew = ctx.justStarted === state;
      ctx.justStarted = null;
      try {
        const status = advance(ctx, state, isNew);
        if (ctx.state.faults.length > 0) ctx.clearError(node.path);
        return status;
      } catch (error) {
        return ctx.report(node.path, error) ?? "failure";
      }
    },
    holds(ctx, state, ran) {
      const ticks = Math.max(state.grace ?? 0, spec.holdsFor?.(state) ?? 0);
      if (ticks === 0) return false;
      if (state.stopAt === null) {
        state.stopAt = ctx.now + ticks;
        ctx.emit({ type: "action.stopping", name: state.name, play: state.play });
      }
      // The action still runs on the last tick of its grace.
      return ran ? !ctx.reached(state.stopAt) : ctx.now <= state.stopAt;
    },
    end(ctx, state, outcome, node) {
      spec.release?.(ctx, state, outcome, node);
      if (state.walking) abandonWalk(ctx);
      actionsState(ctx).actions--;
      const { events, t } = ctx.stage;
      events.add({ seq: events.seq + 1, t, agent: ctx.state.id, type: "action.ended", name: state.name, outcome }, 0);
    },
  };
  return { ...(logic as Logic<Action>), posture: source.posture ?? spec.posture, play };
}
