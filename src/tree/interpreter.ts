import type { JsonObject, Outcome } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import type { Action, Frame, Parent } from "../model/frame.ts";
import type { Node, Status } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { handUpChoices, recordAbort } from "./choices.ts";
import { attach, childOf, detach, frameAt, kidsOf } from "./frames.ts";
import { treeState } from "./state.ts";

// Modifiers, holds and cancelling live here and nowhere else. A node's counts and timers are in its frame, which is
// dropped when the node ends, so there is nothing for a node to forget to reset.

/** Ticks a child, starting it if it is not running. */
export function tick(ctx: TickContext, parent: Parent, node: Node, index: number): Status {
  const frame = frameAt(parent, index);
  if (!frame) return start(ctx, parent, node, index);
  ctx.evaluations++;
  if (node.when === null || ctx.passes(node.when)) return resume(ctx, parent, node, frame);
  if (stop(ctx, parent, node, index) === "running") return "running";
  recordAbort(ctx, node.when, "stopped holding");
  return "failure";
}

/** Whether a node that is not running could start. */
export const canStart = (ctx: TickContext, node: Node): boolean =>
  ctx.passes(node.when) && !isCooling(ctx, node) && (node.logic.guard?.(ctx) ?? true);

function isCooling(ctx: TickContext, node: Node): boolean {
  const until = node.cooldown && ctx.state.cooling[node.id];
  return typeof until === "number" && !ctx.reached(until);
}

function start(ctx: TickContext, parent: Parent, node: Node, index: number): Status {
  // A node that may not start yet counts as running, so its parent keeps its place.
  if (ctx.mustWait) return "running";
  ctx.steps++;
  if (!ctx.passes(node.when) || isCooling(ctx, node)) return "failure";
  if (ctx.depth >= LIMITS.treeDepth) {
    ctx.logError(
      node.path,
      `nodes nest more than ${LIMITS.treeDepth} deep; look for a socket or plan that runs itself`,
    );
    return "failure";
  }
  const timeout = node.timeout && ctx.evaluate(node.timeout);
  if (timeout === undefined) return "failure";

  const deadline = timeout === null ? null : ctx.now + timeout;
  const frame: Frame = { index, deadline, state: null, kid: null, others: null, chosen: null };
  if (timeout !== 0) frame.state = node.logic.start(ctx, node, frame);
  if (frame.state === null) {
    close(ctx, node, frame, "failure");
    return "failure";
  }
  const status = runFrame(ctx, parent, node, frame);
  if (status === "running") attach(parent, frame);
  return status;
}

function resume(ctx: TickContext, parent: Parent, node: Node, frame: Frame): Status {
  const status = runFrame(ctx, parent, node, frame);
  if (status !== "running") detach(parent, frame);
  return status;
}

function runFrame(ctx: TickContext, parent: Parent, node: Node, frame: Frame): Status {
  if (frame.deadline !== null && ctx.reached(frame.deadline)) {
    close(ctx, node, frame, "cancelled");
    return "failure";
  }
  const { stopping, scope } = ctx;
  if (node.commit) ctx.stopping = false;
  ctx.depth++;
  node.logic.enter?.(ctx, frame.state);
  const status = node.logic.run(ctx, frame, node);
  ctx.depth--;
  ctx.stopping = stopping;
  ctx.scope = scope;
  if (status === "running") return status;
  close(ctx, node, frame, status);
  if (status === "success") handUpChoices(frame, parent);
  return status;
}

/**
 * Asks a child to stop. A child that holds is ticked, unless it `ran` already, and nothing new starts outside the hold.
 * Gives how the child ended, or "running" while it still holds.
 */
export function stop(ctx: TickContext, parent: Parent, node: Node, index: number, ran = false): Status | "cancelled" {
  const frame = frameAt(parent, index);
  if (!frame) return "cancelled";
  if (!ran && holds(ctx, node, frame, false)) {
    const { stopping } = ctx;
    ctx.stopping = true;
    const status = resume(ctx, parent, node, frame);
    ctx.stopping = stopping;
    if (status !== "running") return status;
  } else if (!ran) return cancel(ctx, parent, node, frame);
  if (!holds(ctx, node, frame, true)) return cancel(ctx, parent, node, frame);
  cancelOverdue(ctx, node, frame);
  return "running";
}

/** An action gets no more than its own grace, though another beside it holds for longer. */
function cancelOverdue(ctx: TickContext, node: Node, frame: Frame): void {
  if (node.commit) return;
  const { scope } = ctx;
  node.logic.enter?.(ctx, frame.state);
  for (const kid of kidsOf(frame)) {
    const child = childOf(ctx.world, node, frame, kid.index);
    const stopAt = child.logic.action ? (kid.state as Action).stopAt : null;
    if (stopAt !== null && ctx.now >= stopAt) {
      cancel(ctx, frame, child, kid);
      handUpChoices(kid, frame);
    } else cancelOverdue(ctx, child, kid);
  }
  ctx.scope = scope;
}

function holds(ctx: TickContext, node: Node, frame: Frame, ran: boolean): boolean {
  if (node.commit) return true;
  let held = node.logic.holds?.(ctx, frame.state, ran) ?? false;
  // Every child is asked, so that each graceful action is told.
  for (let kid = frame.kid, i = 0; kid; kid = frame.others?.[i++] ?? null)
    held = holds(ctx, childOf(ctx.world, node, frame, kid.index), kid, ran) || held;
  return held;
}

/** Ends a running child now, whatever holds. */
export function cancel(ctx: TickContext, parent: Parent, node: Node, frame: Frame): "cancelled" {
  detach(parent, frame);
  close(ctx, node, frame, "cancelled");
  return "cancelled";
}

/** Every ending comes through here: children first, then the node, its `finally` and its `cooldown`. */
function close(ctx: TickContext, node: Node, frame: Frame, outcome: Outcome): void {
  const { logic } = node;
  if (frame.state !== null && (logic.end || frame.kid)) {
    const { scope } = ctx;
    logic.enter?.(ctx, frame.state);
    while (frame.kid) cancel(ctx, frame, childOf(ctx.world, node, frame, frame.kid.index), frame.kid);
    logic.end?.(ctx, frame.state, outcome, node);
    ctx.scope = scope;
  }
  ctx.stage.events.tracer?.nodeEnded(ctx, node, frame, outcome);
  if (node.finally) runInstant(ctx, node.finally, { outcome });
  if (node.cooldown) startCooldown(ctx, node, ctx.evaluate(node.cooldown) ?? 0, outcome);
}

function startCooldown(ctx: TickContext, node: Node, ticks: number, outcome: Outcome): void {
  if (ticks === 0) return;
  const cooling = Object.entries(ctx.state.cooling).filter(([, until]) => until > ctx.now);
  ctx.steps += cooling.length;
  treeState(ctx).cooling = Object.fromEntries([...cooling, [node.id, ctx.now + ticks]]);
  if (outcome === "cancelled") ctx.cooldownsBegun?.push(node.id);
}

/** Runs a handler or a `finally`, which no hold delays. */
export function runInstant(ctx: TickContext, node: Node, locals?: JsonObject): void {
  const { inHandler, scope, run } = ctx;
  if (!inHandler) ctx.effortBeforeHandler = ctx.effort;
  ctx.inHandler = true;
  ctx.run = null;
  if (locals) ctx.scope = { ...scope, locals: { ...scope.locals, ...locals } };
  start(ctx, { kid: null, others: null, chosen: null }, node, 0);
  ctx.inHandler = inHandler;
  ctx.scope = scope;
  ctx.run = run;
}
