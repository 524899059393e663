import { type Json, Outcome } from "../../../schemas/common.ts";
import { ticksToCover } from "../../core/clock.ts";
import { unknownName } from "../../core/suggest.ts";
import { isObject, own } from "../../core/value.ts";
import { Mistake, type NameSet, type Term } from "../../expression/term.ts";
import type { TickContext } from "../../model/tick-context.ts";
import type { Declarations } from "./language.ts";

const HOUR = 3_600;

/** A value that moves with time: read plainly it is polled, and compared it wakes its reader for the crossing. */
const drifting = (
  value: (ctx: TickContext) => number,
  ticksUntil: (ctx: TickContext, now: number, bound: number) => number,
) => ({
  evaluate(ctx: TickContext) {
    ctx.wakeIn(1);
    return value(ctx);
  },
  drift: {
    against(ctx: TickContext, bound: number) {
      const now = value(ctx);
      ctx.wakeIn(ticksUntil(ctx, now, bound));
      return now;
    },
  },
});

export const BUILT_IN: Record<string, Term<TickContext>> = {
  self: { evaluate: (ctx) => ctx.state.id },
  index: { evaluate: (ctx) => ctx.state.index },
  onShift: { evaluate: (ctx) => ctx.state.onShift },
  time: drifting(
    (ctx) => ctx.stage.t,
    ({ stage }, now, bound) =>
      bound < now ? Number.POSITIVE_INFINITY : ticksToCover(bound - now, stage.world.clock.tick),
  ),
  hour: drifting(
    ({ stage, tick }) => stage.gameClock.secondOfDay(tick) / HOUR,
    ({ stage, tick }, now, bound) => {
      const next = bound < now ? 24 : Math.min(bound, 24);
      const ticks = ticksToCover((next - now) * HOUR, stage.world.clock.pace);
      return Math.min(ticks, stage.gameClock.nextOffsetChange(tick) - tick);
    },
  ),
  day: {
    evaluate(ctx) {
      const { gameClock } = ctx.stage;
      ctx.reachedInScene(gameClock.next(0, ctx.tick));
      return gameClock.day(ctx.tick);
    },
  },
};

export const OF_THE_AGENT = ["self", "index", "onShift"];

/** Names that mean something, but not on their own or not everywhere. */
export const ONLY_WITHIN: Record<string, string> = {
  shared: "needs a key, as in shared.raining",
  needs: "needs a name, as in needs.hunger",
  interrupt: "needs a member, as in interrupt.target",
  signal: "is known only in a signal's handler; copy what is needed into a key there",
  target: "is known only in a mapping that has a `target`; elsewhere, declare it in `blackboard`",
  outcome: "is known only in `finally`; elsewhere, declare it in `blackboard`",
  it: "is known only in the second argument of functions such as nearest() and filter()",
};

export const OUTCOMES: NameSet = { what: "outcome", names: Outcome.options };

/** The names that no blackboard key may have. */
export const RESERVED = [...Object.keys(BUILT_IN), "shared", "needs", "interrupt", "signal", "true", "false", "null"];

export const needTerm = (name: string): Term<TickContext> => ({
  evaluate: (ctx) => ctx.level(ctx.need(name)),
  drift: { against: (ctx, bound) => ctx.level(ctx.need(name), bound) },
});

const held = (ctx: TickContext) => ctx.offered ?? ctx.state.interrupt;

const INTERRUPT: Record<string, (ctx: TickContext) => Json> = {
  active: (ctx) => ctx.state.interrupt !== null,
  kind: (ctx) => held(ctx)?.kind ?? null,
  last: (ctx) => ctx.state.lastInterrupt,
  count: (ctx) => ctx.state.interruptCounts,
  source: (ctx) => held(ctx)?.source ?? null,
  target: (ctx) => held(ctx)?.target ?? null,
  data: (ctx) => held(ctx)?.data ?? null,
};

export function interruptTerm(parts: readonly string[], { definition }: Declarations): Term<TickContext> | undefined {
  const [, name, key] = parts as [string, string, string?];
  const evaluate = own(INTERRUPT, name);
  if (!evaluate) throw new Mistake(unknownName("member of `interrupt` called", name, Object.keys(INTERRUPT)));
  const { kinds } = definition.interrupts;
  const refersTo =
    name === "kind" || name === "last" ? { what: "interrupt kind", names: Object.keys(kinds) } : undefined;
  if (key === undefined) return { evaluate, ...(refersTo && { refersTo }) };
  if (parts.length > 3 || (name !== "count" && name !== "data")) return undefined;
  if (name === "count" && !own(kinds, key)) throw new Mistake(unknownName("interrupt kind", key, Object.keys(kinds)));
  const missing = name === "count" ? 0 : null;
  return {
    evaluate(ctx) {
      const members = evaluate(ctx);
      return (isObject(members) ? own(members, key) : undefined) ?? missing;
    },
  };
}
