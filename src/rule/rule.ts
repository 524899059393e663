import type { Rule as RuleDefinition } from "../../schemas/days.ts";
import { fallsOn, timeOfDay, weekdaysOf } from "../clock/hours.ts";
import { modulo } from "../core/calendar.ts";
import { DAY, toMicros } from "../core/clock.ts";
import type { ClockProgress, GameClock } from "../core/game-clock.ts";
import type { Weekdays } from "../core/hours.ts";
import { LIMITS } from "../core/limits.ts";
import type { Expr, Node } from "../model/node.ts";
import { buildInstant, buildUnit } from "../tree/compile/build.ts";
import type { Site } from "../tree/compile/site.ts";
import { descendants } from "../tree/frames.ts";

interface Timing {
  /** The first tick after this one on which the rule may be due. */
  next(clock: GameClock, tick: number): number;
  /** The game time at which the rule was last due, if that was after `from` and no later than `to`. */
  lastDue(clock: GameClock, from: ClockProgress, to: ClockProgress): number | undefined;
}

export interface Rule extends Timing {
  readonly when: Expr<boolean> | null;
  readonly do: Node;
}

/** The instant nodes that act on the agent that runs them. */
const NEED_AN_AGENT = ["elect", "invoke", "plug", "unplug", "reset", "teleport", "tell", "say"];

/** How many days are searched for one of a rule's `days`: the longest week. */
const MOST_TRIES = LIMITS.calendar;

const atTimeOfDay = (second: number, days: Weekdays): Timing => ({
  next: (clock, tick) => clock.next(second, tick),
  lastDue(clock, from, to) {
    const last = Math.floor((to.gameTime - second) / DAY);
    for (let day = last; day > last - MOST_TRIES && day * DAY + second > from.gameTime; day--)
      if (fallsOn(days, clock, day)) return day * DAY + second;
    return undefined;
  },
});

/** `period` is in ticks, and `pace` is the game seconds in a tick. */
const everySoOften = (period: number, pace: number, days: Weekdays): Timing => ({
  next: (clock, tick) => tick + period - modulo(clock.progress(tick).ticks, period),
  lastDue(clock, from, to) {
    let ticksAgo = modulo(to.ticks, period);
    for (let tries = 0; tries < MOST_TRIES && to.ticks - ticksAgo > Math.max(0, from.ticks); tries++) {
      const time = toMicros(to.gameTime - ticksAgo * pace);
      if (fallsOn(days, clock, Math.floor(time / DAY))) return time;
      // Go back to the rule's last run before that day.
      ticksAgo += period * (Math.floor(modulo(time, DAY) / (period * pace) + 1e-9) + 1);
    }
    return undefined;
  },
});

export function buildRule({ at, every, days, when, do: nodes }: RuleDefinition, outer: Site): Rule {
  const site = outer.with({ inRule: true });
  const { declared, problems } = site.compiler;
  if ((at === undefined) === (every === undefined))
    site.error('a rule needs one of `at` and `every`, as in at: "06:00" or every: hours(2)');
  const weekdays = weekdaysOf(days, site.at("days"));
  const node = buildUnit("rules", nodes, site.at("do"), buildInstant);
  for (const { kind, path } of descendants(node).filter((each) => NEED_AN_AGENT.includes(each.kind)))
    problems.error(path, `a rule has no agent for \`${kind}\` to act on; \`signal\` one, and put this in its handler`);
  return {
    ...(at === undefined
      ? everySoOften(declared.clock.periodOf(every ?? 1), declared.clock.pace, weekdays)
      : atTimeOfDay(timeOfDay(at, site.at("at")), weekdays)),
    // It is read once each time, so unlike a watched condition it may draw at random.
    when: when === undefined ? null : site.at("when").expr(when, Boolean),
    do: node,
  };
}
