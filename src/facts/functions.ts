import type { Json } from "../../schemas/common.ts";
import { EPSILON } from "../core/geometry.ts";
import { unknownName } from "../core/suggest.ts";
import { own } from "../core/value.ts";
import { asId, asText } from "../expression/convert.ts";
import { Mistake, type Term } from "../expression/term.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { WorldFunction } from "../tree/compile/language.ts";
import type { Names } from "../tree/compile/names.ts";
import { type Recollection, recall } from "./recall.ts";
import { ticksLeft } from "./strength.ts";

type Argument = Term<TickContext>;

// Strengths fall in straight lines, so a reader sleeps until the tick on which its answer could change. Learning and
// forgetting wake the agent themselves.

/** A number that changes by `slope` on each tick, for the next `ticks`. */
interface Trend {
  value: number;
  slope: number;
  ticks: number;
}

/** Wakes the agent no later than the tick on which a trend meets a bound, or ends. */
function wakeForCrossing(ctx: TickContext, { value, slope, ticks }: Trend, bound: number): void {
  ctx.wakeIn(ticks);
  if (slope === 0) return;
  const gap = (bound - value) * Math.sign(slope);
  const tolerance = EPSILON * (1 + Math.abs(value));
  if (gap >= -tolerance) ctx.wakeIn(Math.max(1, Math.floor((gap - tolerance) / Math.abs(slope))));
}

/** Compared or used as a condition, the number wakes its reader for the crossing. Otherwise it is polled as it fades. */
function fadingTerm(trendOf: (ctx: TickContext) => Trend): Argument {
  const against = (ctx: TickContext, bound: number) => {
    const trend = trendOf(ctx);
    wakeForCrossing(ctx, trend, bound);
    return trend.value;
  };
  return {
    evaluate(ctx) {
      const { value, ticks } = trendOf(ctx);
      if (ticks < Number.POSITIVE_INFINITY) ctx.wakeIn(1);
      return value;
    },
    drift: { against },
    truth: (ctx) => against(ctx, 0),
  };
}

/** Compiles the name of a kind of fact. One that is written out is checked at load. */
function kindNamed(name: Argument, names: Names): (ctx: TickContext) => string {
  names.needsAgent("knowing a fact");
  const { facts } = names.declared.definition;
  const checked = (value: Json) => {
    const kind = asText(value);
    if (!own(facts, kind)) throw new Mistake(unknownName("kind of fact", kind, Object.keys(facts)));
    return kind;
  };
  if (name.constant !== undefined) checked(name.constant);
  return (ctx) => checked(name.evaluate(ctx));
}

export const asSubject = (value: Json): string | null => (value === null ? null : asId(value));

function recalled(ctx: TickContext, kind: string | undefined, about?: string | null): Recollection[] {
  ctx.steps += ctx.state.beliefs.length >> 4;
  // A subject of null is a key that holds nobody yet.
  return about === null ? [] : recall(ctx.stage, ctx.agent, kind, about);
}

/** Of equals, the one that was learned first. */
const strongestOf = (all: Recollection[]): Recollection | undefined =>
  all.reduce((best, each) => (each.strength > (best as Recollection).strength ? each : best), all[0]);

const knows: WorldFunction = {
  takes: [1, 2],
  build([name, about], names) {
    const kind = kindNamed(name as Argument, names);
    return fadingTerm((ctx) => {
      const best = strongestOf(recalled(ctx, kind(ctx), about && asSubject(about.evaluate(ctx))));
      if (!best) return { value: 0, slope: 0, ticks: Number.POSITIVE_INFINITY };
      return { value: best.strength, slope: -best.fading, ticks: ticksLeft(ctx.stage, best.fact) };
    });
  },
};

const subjectOf: WorldFunction = {
  takes: [1, 1],
  build([name], names) {
    const kind = kindNamed(name as Argument, names);
    return (ctx) => {
      const all = recalled(ctx, kind(ctx));
      const best = strongestOf(all);
      if (!best) return null;
      const ticks = ticksLeft(ctx.stage, best.fact);
      // A fact that is trusted less fades more slowly, and may overtake the strongest.
      for (const { strength, fading } of all)
        wakeForCrossing(ctx, { value: best.strength - strength, slope: fading - best.fading, ticks }, 0);
      return best.fact.about;
    };
  },
};

const opinion: WorldFunction = {
  takes: [1, 1],
  build([about], names) {
    names.needsAgent("opinion()");
    return fadingTerm((ctx) => {
      const trend = { value: 0, slope: 0, ticks: Number.POSITIVE_INFINITY };
      for (const each of recalled(ctx, undefined, asSubject((about as Argument).evaluate(ctx)))) {
        if (each.kind.opinion === 0) continue;
        trend.value += each.kind.opinion * each.strength;
        trend.slope -= each.kind.opinion * each.fading;
        trend.ticks = Math.min(trend.ticks, ticksLeft(ctx.stage, each.fact));
      }
      return trend;
    });
  },
};

export const FACT_FUNCTIONS = { knows, subjectOf, opinion };
