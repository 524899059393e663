import type { JsonObject, Outcome } from "../../schemas/common.ts";
import type { Timing } from "../../schemas/plans.ts";
import type { PlanView } from "../../schemas/why.ts";
import { NEVER } from "../core/clock.ts";
import type { Position } from "../core/position.ts";
import { type Body, Entity } from "../model/body.ts";
import type { Frame } from "../model/frame.ts";
import type { Mapping } from "../model/mapping.ts";
import type { Logic, Status } from "../model/node.ts";
import { setElectionCalled } from "../model/signals.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { World } from "../model/world.ts";
import { type Arrival, arrivalAt, isParted } from "../movement/arrival.ts";
import { navigationAt } from "../movement/doors.ts";
import { isWithinReach } from "../movement/reach.ts";
import { isAvailable } from "../tree/candidates.ts";
import { runningNodes } from "../tree/frames.ts";
import { tick } from "../tree/interpreter.ts";
import { NO_CHILDREN } from "../tree/nodes/instant.ts";
import type { Plan } from "./plan.ts";
import { plansState } from "./state.ts";
import { isClaimed, planClaim, withLocal } from "./targets.ts";
import { fire, fireContacts, fireSignalled, fireTimed, type Progress } from "./timings.ts";

/** A plan that is being run. */
export interface RunningPlan extends Progress {
  readonly view: PlanView;
  readonly reduction: number;
  /** `claim` is held until the step is over. */
  readonly steps: { mapping: string; locals: JsonObject; cost: number; walk: number; claim: string | null }[];
  at: number;
  /** The target was there when the agent last looked, so if it has gone, that was someone else's doing. */
  hadTarget: boolean;
  /** Set while `do` runs at a target. */
  arrival?: Arrival;
  /** Own tick of the next `replan`, and whether one is waiting for its election. */
  replanAt: number;
  replanning: boolean;
}

type Step = RunningPlan["steps"][number];

const WALK = 0;
const DO = 1;

const stepOf = (plan: RunningPlan) => plan.steps[plan.at] as Step;
const mappingOf = (world: World, plan: RunningPlan) => world.mappings.get(stepOf(plan).mapping) as Mapping;

/** Records the latest plan of each drive, and of `achieve`, for `why`. */
export function recordPlan(ctx: TickContext, view: PlanView): void {
  const state = plansState(ctx);
  state.lastPlans = [...state.lastPlans.filter(({ need }) => need !== view.need), view];
}

/** Claims a plan's targets and announces it. */
export function startPlan(ctx: TickContext, plan: Plan): RunningPlan {
  const steps = (plan.steps ?? []).map(({ mapping, locals, cost, walk }) => {
    const target = mapping.target?.claim ? ctx.find(locals.target as string) : undefined;
    if (target) ctx.claim(planClaim(target), target);
    return { mapping: mapping.name, locals, cost, walk, claim: target ? planClaim(target) : null };
  });
  // Planning draws from a copy of the stream, so without this the next plan would draw the same numbers.
  ctx.draw();
  const view = plan.view();
  recordPlan(ctx, { ...view, status: "running" });
  ctx.emit({ type: "plan.started", need: view.need, steps: view.steps, cost: view.cost as number });
  const progress: Progress = { phase: "ready", began: 0, inside: [], stopped: false };
  return {
    view,
    reduction: plan.reduction,
    steps,
    at: 0,
    hadTarget: false,
    replanAt: NEVER,
    replanning: false,
    ...progress,
  };
}

function enter(ctx: TickContext, plan: RunningPlan): void {
  const mapping = mappingOf(ctx.world, plan);
  const context = {
    locals: stepOf(plan).locals,
    fire(timing: Timing) {
      const outer = ctx.scope;
      ctx.scope = context;
      fire(ctx, mapping, plan, timing);
      ctx.scope = outer;
    },
  };
  ctx.scope = context;
}

function targetOf(ctx: TickContext, plan: RunningPlan): Body | undefined {
  const { target } = stepOf(plan).locals;
  const body = mappingOf(ctx.world, plan).target ? ctx.find(target as string) : undefined;
  return body && isAvailable(ctx, body) ? body : undefined;
}

function stillHolds(ctx: TickContext, plan: RunningPlan, { target, item, requires }: Mapping): boolean {
  const body = targetOf(ctx, plan);
  if (target && !(body && !isClaimed(ctx, body) && withLocal(ctx, "target", body, () => ctx.passes(target.where))))
    return false;
  if (item && !(ctx.carrying.includes(stepOf(plan).locals.item as string) && ctx.passes(item.where))) return false;
  return requires.every((condition) => ctx.passes(condition));
}

/**
 * A memo key, set when the scene has changed under a plan. The plan did not fail, so its drive does not wait for
 * `retry`.
 */
export const INVALIDATED = {};

function invalidate(ctx: TickContext): "failure" {
  ctx.setMemo(INVALIDATED, true);
  return "failure";
}

/** Where a target stands, if it is a thing that stays put. Agents and players move all the time. */
const restingPlace = (target: Body): Position =>
  target instanceof Entity && !target.shape.player ? target.at : [0, 0];

/** Whether the agent or its target has been moved during `do`, so far that it can no longer reach. */
function isOutOfReach(ctx: TickContext, { phase, arrival }: RunningPlan, mapping: Mapping, target: Body): boolean {
  return phase === "doing" && isParted(ctx, arrival, restingPlace(target)) && !isAtTarget(ctx, mapping, target);
}

const isAtTarget = (ctx: TickContext, { target }: Mapping, body: Body): boolean =>
  isWithinReach(navigationAt(ctx.stage, ctx.here), ctx.here, ctx.positionOf(body), target?.reach ?? 0);

/** Ticks the plan's present mapping. */
function work(ctx: TickContext, frame: Frame<RunningPlan>): Status {
  const plan = frame.state;
  const mapping = mappingOf(ctx.world, plan);
  const target = targetOf(ctx, plan);
  const isFresh = plan.phase === "ready";
  if (isFresh) {
    if (ctx.mustWait) return "running";
    if (!stillHolds(ctx, plan, mapping)) return plan.at === 0 ? "failure" : invalidate(ctx);
    plan.phase = "walking";
    plan.replanAt = mapping.replan === null ? NEVER : ctx.now + mapping.replan;
  } else if (target ? isOutOfReach(ctx, plan, mapping, target) : plan.hadTarget) return invalidate(ctx);
  else fireSignalled(ctx, mapping, plan);
  if (target) fireContacts(ctx, mapping, plan, target);

  if (plan.phase === "walking") {
    if (plan.stopped) return "failure";
    const isThere = !frame.kid && (!target || isAtTarget(ctx, mapping, target));
    const status = isThere ? "success" : tick(ctx, frame, mapping.walk, WALK);
    if (status !== "success") return status;
    if (ctx.mustWait) return "running";
    if (!isFresh && !stillHolds(ctx, plan, mapping)) return invalidate(ctx);
    plan.phase = "doing";
    plan.began = ctx.now;
    fire(ctx, mapping, plan, "beforeStart");
  }
  fireTimed(ctx, mapping, plan);
  return plan.stopped ? "failure" : tick(ctx, frame, mapping.do, DO);
}

function run(ctx: TickContext, frame: Frame<RunningPlan>): Status {
  const plan = frame.state;
  for (;;) {
    const mapping = mappingOf(ctx.world, plan);
    const status = work(ctx, frame);
    if (status === "failure" || plan.stopped) return "failure";
    if (status === "running") {
      const target = targetOf(ctx, plan);
      plan.hadTarget = target !== undefined;
      if (target && plan.phase === "doing") plan.arrival = arrivalAt(ctx, restingPlace(target));
      // A walk that has just begun has to be watched from now on.
      if (target && plan.phase !== "ready") fireContacts(ctx, mapping, plan, target);
      if (plan.view.need !== null && plan.phase !== "ready" && ctx.reached(plan.replanAt))
        callReplan(ctx, plan, mapping);
      return plan.stopped ? "failure" : "running";
    }
    plan.phase = "ready";
    plan.inside = [];
    fire(ctx, mapping, plan, "finish");
    if (plan.stopped) return "failure";
    if (plan.at === plan.steps.length - 1) return "success";
    release(ctx, stepOf(plan));
    plan.at++;
    enter(ctx, plan);
  }
}

function callReplan(ctx: TickContext, plan: RunningPlan, { replan }: Mapping): void {
  plan.replanAt = ctx.now + (replan as number);
  plan.replanning = true;
  setElectionCalled(ctx.state, true);
  ctx.reached(plan.replanAt);
}

function release(ctx: TickContext, { claim, locals }: Step): void {
  if (claim !== null) ctx.release(claim, locals.target as string);
}

function end(ctx: TickContext, plan: RunningPlan, outcome: Outcome): void {
  if (plan.phase === "doing") fire(ctx, mappingOf(ctx.world, plan), plan, "interrupt");
  for (const step of plan.steps.slice(plan.at)) release(ctx, step);
  const status = outcome === "success" ? "finished" : "interrupted";
  const { need, steps, cost } = plan.view;
  recordPlan(ctx, { ...plan.view, status });
  ctx.emit({ type: "plan.ended", need, steps, cost: cost as number, status });
}

/** Runs a plan's mappings in order, checking each again first, and putting in a walk where one is needed. */
export const planRunner = (start: Logic<RunningPlan>["start"]): Logic<RunningPlan> => ({
  children: NO_CHILDREN,
  lasts: true,
  start,
  enter,
  run,
  end,
  childAt: (world, plan, index) => mappingOf(world, plan)[index === WALK ? "walk" : "do"],
  survives: ({ steps, at }, before, after) =>
    steps
      .slice(at)
      .every(({ mapping }) => before.mappings.get(mapping)?.fingerprint === after.mappings.get(mapping)?.fingerprint),
});

/** A paused agent's tree does not run, but the game's signals for its plans are no less true. */
export function fireSignalledWhilePaused(ctx: TickContext): void {
  const { scope } = ctx;
  for (const { node, frame } of ctx.delivered.length > 0 ? runningNodes(ctx.world, ctx.state) : []) {
    const plan = frame.state as RunningPlan;
    if (node.kind !== "plan" || plan.phase === "ready") continue;
    enter(ctx, plan);
    fireSignalled(ctx, mappingOf(ctx.world, plan), plan);
  }
  ctx.scope = scope;
}
