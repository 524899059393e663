import type { JsonObject } from "../../schemas/common.ts";
import { tidy } from "../core/geometry.ts";
import { type Body, bySerial, claimOn } from "../model/body.ts";
import type { Picker } from "../model/mapping.ts";
import type { TickContext } from "../model/tick-context.ts";
import { distanceBetween } from "../movement/reach.ts";
import { candidates, isAvailable } from "../tree/candidates.ts";
import { scoreOf } from "./factors.ts";

export const planClaim = (body: Body): string => claimOn(body, "plan");

export const isClaimed = (ctx: TickContext, body: Body): boolean =>
  ctx.holdersOf(planClaim(body)).some((holder) => holder !== ctx.agent);

/** Runs `work` with one more local in scope. */
export function withLocal<T>(ctx: TickContext, local: string, { id }: Body, work: () => T): T {
  const { scope } = ctx;
  ctx.scope = { locals: { ...scope.locals, [local]: id } as JsonObject };
  const result = work();
  ctx.scope = scope;
  return result;
}

/** The unclaimed bodies that pass `where`. */
export function targetsOf(ctx: TickContext, { tags, where }: Picker): Body[] {
  const tagged = ctx.attempt("mappings", () => tags.flatMap((tag) => candidates(ctx, tag))) ?? [];
  const bodies = tags.length > 1 ? [...new Set(tagged)].sort(bySerial) : tagged;
  const passes = (body: Body) => where === null || withLocal(ctx, "target", body, () => ctx.passes(where));
  return bodies.filter((body) => !isClaimed(ctx, body) && passes(body));
}

export const itemsOf = (ctx: TickContext, { tags }: Picker): Body[] =>
  ctx.carrying.flatMap((id) => ctx.find(id) ?? []).filter((item) => item.tags.some((tag) => tags.includes(tag)));

/** The bodies that pass `where` and are not vetoed, best first. Ties go to the nearest, then to the first made. */
export function ranked(ctx: TickContext, local: string, { where, factors }: Picker, bodies: readonly Body[]): Body[] {
  const entries: { body: Body; score: number; away: number }[] = [];
  ctx.steps += bodies.length >> 2;
  for (const body of bodies) {
    if (!isAvailable(ctx, body)) continue;
    const isPlain = where === null && factors.length === 0;
    const score = isPlain
      ? 1
      : withLocal(ctx, local, body, () => (ctx.passes(where) ? scoreOf(ctx, factors) : undefined));
    if (score !== undefined)
      entries.push({ body, score, away: tidy(distanceBetween(ctx, ctx.here, ctx.positionOf(body))) });
  }
  return entries.sort((a, b) => b.score - a.score || a.away - b.away || 0).map(({ body }) => body);
}
