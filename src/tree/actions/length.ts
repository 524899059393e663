import type { NodeObject } from "../../../schemas/node.ts";
import { own } from "../../core/value.ts";
import type { Action } from "../../model/state.ts";
import type { Turn } from "../../model/turn.ts";
import type { Site } from "../compile/site.ts";

/** How many ticks an action performs for: its `for`, else as long as what it plays, else none. */
export function compileLength(source: NodeObject, site: Site): (turn: Turn, action: Action) => number {
  if (source.for !== undefined) return site.at("for").ticks(source.for).evaluate;
  const { clock, definition } = site.compiler.declared;
  return (_, { play }) => (play === null ? 0 : clock.ticksIn(own(definition.animations, play) ?? 0));
}

/** For an action that is done a number of ticks after it gets to its place. */
export function startTimer(turn: Turn, action: Action<{ ticks: number }>): void {
  action.until = turn.now + action.detail.ticks;
}
