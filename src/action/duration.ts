import type { NodeObject } from "../../schemas/node.ts";
import { NEVER } from "../core/clock.ts";
import { own } from "../core/value.ts";
import type { Action } from "../model/frame.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Site } from "../tree/compile/site.ts";

/** How many ticks an action performs for: its `for`, else as long as what it plays, else none. */
export function compileDuration(source: NodeObject, site: Site): (ctx: TickContext, action: Action) => number {
  if (source.for !== undefined) return site.at("for").ticks(source.for).evaluate;
  const { clock, definition } = site.compiler.declared;
  return (_, { play }) => (play === null ? 0 : clock.ticksIn(own(definition.animations, play) ?? 0));
}

/** For an action that is done a number of ticks after it gets to its place. */
export function startTimer(ctx: TickContext, action: Action<{ ticks: number }>): void {
  action.until = ctx.now + action.detail.ticks;
}

/** Keeps the time that is left for the next `startTimer`. */
export function pauseTimer(ctx: TickContext, action: Action<{ ticks: number }>): void {
  if (action.until !== NEVER) action.detail.ticks = Math.max(1, action.until - ctx.now);
  action.until = NEVER;
}
