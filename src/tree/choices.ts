import type { Json, JsonObject } from "../../schemas/common.ts";
import { own, without } from "../core/value.ts";
import type { Parent } from "../model/frame.ts";
import type { Expr, Node } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import { kidsOf } from "./frames.ts";
import { treeState } from "./state.ts";

// A step that resumes after a displacement keeps the places that it had chosen. Frames collect the choices, the
// suspended run stores them, and each is reused once.

/** In `Expr.reads`: what the agent perceives. That is not a choice, so it is always read afresh. */
export const PERCEPTS = "percepts";

/** Makes a choice and records it. `make` gets the choice from before a displacement, to reuse if it is still valid. */
export function keepChoice<T extends Json>(
  ctx: TickContext,
  frame: Parent,
  key: string,
  make: (earlier: T | undefined) => T,
): T {
  const { run } = ctx;
  const earlier = run?.chosen ? own(run.chosen, key) : undefined;
  if (run?.chosen && earlier !== undefined) run.chosen = without(run.chosen, key);
  const choice = make(earlier as T | undefined);
  if (run) {
    // Several times quicker than a literal with a computed key.
    frame.chosen = frame.chosen ? { ...frame.chosen } : {};
    frame.chosen[key] = choice;
  }
  return choice;
}

/** Evaluates a place, or reuses the one chosen before the step was displaced. Throws a `Mistake`. */
export function choose<T extends Json>(ctx: TickContext, frame: Parent, node: Node, expr: Expr<T>, part = ""): T {
  if (expr.constant !== undefined || expr.reads.has(PERCEPTS)) return expr.evaluate(ctx);
  return keepChoice<T>(ctx, frame, node.id + part, (earlier) => {
    const stillStands =
      typeof earlier === "string" ? ctx.find(earlier)?.enabled : earlier && typeof earlier === "object";
    return stillStands ? (earlier as T) : expr.evaluate(ctx);
  });
}

export function handUpChoices({ chosen }: Parent, parent: Parent): void {
  if (chosen) parent.chosen = parent.chosen ? { ...parent.chosen, ...chosen } : chosen;
}

export function choicesIn(parent: Parent): JsonObject | null {
  const { chosen } = parent;
  const inner = kidsOf(parent)
    .map(choicesIn)
    .filter((each) => each !== null);
  return inner.length === 0 ? chosen : Object.assign({}, chosen, ...inner);
}

/** The tree has moved on, so what it chose before a displacement no longer stands. */
export function forgetChoices(ctx: TickContext): void {
  if (ctx.run) ctx.run.chosen = null;
}

/** Records what cut a running branch short, for `why`. */
export function recordAbort(ctx: TickContext, by: Pick<Expr<unknown>, "at" | "text">, change: string): void {
  treeState(ctx).lastAbort = { t: ctx.stage.t, by: by.at, cause: `${by.text} ${change}` };
  forgetChoices(ctx);
}

/** Keeps a number for the next start of a `resume` node that has been cancelled. */
export function setResumePoint(ctx: TickContext, { id }: Node, point: number): void {
  treeState(ctx).resuming = { ...ctx.state.resuming, [id]: point };
}

/** Gives what `setResumePoint` kept, once; otherwise 0. */
export function takeResumePoint(ctx: TickContext, { id }: Node): number {
  const point = ctx.state.resuming[id] ?? 0;
  treeState(ctx).resuming = without(ctx.state.resuming, id);
  return point;
}
