import type { Json } from "../../schemas/common.ts";
import type { Factor as FactorDefinition, Selector } from "../../schemas/plans.ts";
import { clamp, sorted, valueAt } from "../core/curve.ts";
import { tidy } from "../core/geometry.ts";
import { asData } from "../expression/convert.ts";
import type { Factor } from "../model/mapping.ts";
import type { Expr } from "../model/node.ts";
import type { TickContext } from "../model/tick-context.ts";
import type { Site } from "../tree/compile/site.ts";

const VETO = -1;

export const buildFactors = (factors: readonly FactorDefinition[], site: Site): Factor[] =>
  factors.map(({ score, weight, curve }, i) => ({
    score: site.at(i, "score").number(score),
    weight,
    curve: curve ? sorted(curve) : null,
  }));

/** The weighted mean of the scores, which is 1 if there are none; undefined for a veto. */
export function scoreOf(ctx: TickContext, factors: readonly Factor[]): number | undefined {
  let sum = 0;
  let weights = 0;
  for (const { score, weight, curve } of factors) {
    const raw = ctx.evaluate(score) ?? 0;
    const value = curve && raw !== VETO ? valueAt(curve, raw) : raw;
    if (value === VETO) return undefined;
    sum += clamp(value, 0, 1) * weight;
    weights += weight;
  }
  return weights > 0 ? tidy(sum / weights) : 1;
}

export interface BuiltSelector {
  readonly exprs: readonly Expr<unknown>[];
  pick(ctx: TickContext): Json | undefined;
}

/** The factors' score says how far along the range or the choices to go. With no factors, that is left to chance. */
export function buildSelector({ min, max, choices, value, factors: written }: Selector, site: Site): BuiltSelector {
  const isRange = min !== undefined && max !== undefined;
  if (
    [min ?? max, choices, value].filter((form) => form !== undefined).length !== 1 ||
    (!isRange && !choices && value === undefined)
  ) {
    site.error("a selector has `min` and `max`, or `choices`, or `value`; give it exactly one of these");
  }
  const factors = buildFactors(written, site.at("factors"));
  const range = isRange ? ([site.at("min").number(min), site.at("max").number(max)] as const) : null;
  const options = choices?.map((choice, i) => site.at("choices", i).expr(choice, asData)) ?? [
    site.at("value").expr(value ?? null, asData),
  ];
  return {
    exprs: [...factors.map(({ score }) => score), ...(range ?? options)],
    pick(ctx) {
      const part = factors.length > 0 ? scoreOf(ctx, factors) : ctx.draw();
      if (part === undefined) return undefined;
      if (!range) return ctx.evaluate(options[Math.min(options.length - 1, Math.floor(part * options.length))] as Expr);
      const [low, high] = range.map((end) => ctx.evaluate(end));
      return low === undefined || high === undefined ? undefined : tidy(low * (1 - part) + high * part);
    },
  };
}
