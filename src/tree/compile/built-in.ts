import type { Json } from "../../../schemas/common.ts";
import { DAY, ticksToCover } from "../../core/clock.ts";
import { unknownName } from "../../core/suggest.ts";
import { isObject, own } from "../../core/value.ts";
import { Mistake, type Term } from "../../expression/term.ts";
import type { Turn } from "../../model/turn.ts";
import type { Declarations } from "./language.ts";

const HOUR = 3_600;

/** A value that moves with time: read plainly it is polled, and compared it wakes its reader for the crossing. */
const drifting = (value: (turn: Turn) => number, ticksUntil: (turn: Turn, now: number, bound: number) => number) => ({
  evaluate(turn: Turn) {
    turn.wakeIn(1);
    return value(turn);
  },
  drift: {
    against(turn: Turn, bound: number) {
      const now = value(turn);
      turn.wakeIn(ticksUntil(turn, now, bound));
      return now;
    },
  },
});

export const BUILT_IN: Record<string, Term<Turn>> = {
  self: { evaluate: (turn) => turn.state.id },
  index: { evaluate: (turn) => turn.state.index },
  onShift: { evaluate: (turn) => turn.state.onShift },
  time: drifting(
    (turn) => turn.stage.t,
    ({ stage }, now, bound) =>
      bound < now ? Number.POSITIVE_INFINITY : ticksToCover(bound - now, stage.world.clock.tick),
  ),
  hour: drifting(
    ({ stage, tick }) => stage.world.clock.secondOfDay(tick) / HOUR,
    ({ stage }, now, bound) => {
      const next = bound < now ? 24 : Math.min(bound, 24);
      return ticksToCover((next - now) * HOUR, stage.world.clock.pace);
    },
  ),
  day: {
    evaluate(turn) {
      const { clock } = turn.stage.world;
      turn.wakeIn(ticksToCover(DAY - clock.secondOfDay(turn.tick), clock.pace));
      return clock.day(turn.tick);
    },
  },
};

/** Names that mean something, but not on their own or not everywhere. */
export const ONLY_WITHIN: Record<string, string> = {
  shared: "needs a key, as in shared.raining",
  needs: "needs a name, as in needs.hunger",
  interrupt: "needs a member, as in interrupt.target",
  signal: "is known only in a signal's handler; copy what is needed into a key there",
  target: "is known only in a mapping that has a `target`; elsewhere, declare it in `blackboard`",
  outcome: "is known only in `finally`; elsewhere, declare it in `blackboard`",
  it: "is known only in the second argument of nearest() and anyOf()",
};

/** The names that no blackboard key may have. */
export const RESERVED = [...Object.keys(BUILT_IN), "shared", "needs", "interrupt", "signal", "true", "false", "null"];

export const needTerm = (name: string): Term<Turn> => ({
  evaluate: (turn) => turn.level(turn.need(name)),
  drift: { against: (turn, bound) => turn.level(turn.need(name), bound) },
});

const held = (turn: Turn) => turn.offered ?? turn.state.interrupt;

const INTERRUPT: Record<string, (turn: Turn) => Json> = {
  active: (turn) => turn.state.interrupt !== null,
  kind: (turn) => held(turn)?.kind ?? null,
  last: (turn) => turn.state.lastInterrupt,
  count: (turn) => turn.state.interruptCounts,
  source: (turn) => held(turn)?.source ?? null,
  target: (turn) => held(turn)?.target ?? null,
  data: (turn) => held(turn)?.data ?? null,
};

export function interruptTerm(parts: readonly string[], { definition }: Declarations): Term<Turn> | undefined {
  const [, name, key] = parts as [string, string, string?];
  const evaluate = own(INTERRUPT, name);
  if (!evaluate) throw new Mistake(unknownName("member of `interrupt` called", name, Object.keys(INTERRUPT)));
  if (key === undefined) return { evaluate };
  if (parts.length > 3 || (name !== "count" && name !== "data")) return undefined;
  const { kinds } = definition.interrupts;
  if (name === "count" && !own(kinds, key)) throw new Mistake(unknownName("interrupt kind", key, Object.keys(kinds)));
  const missing = name === "count" ? 0 : null;
  return {
    evaluate(turn) {
      const members = evaluate(turn);
      return (isObject(members) ? own(members, key) : undefined) ?? missing;
    },
  };
}
