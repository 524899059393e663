import type { JsonObject } from "../../schemas/common.ts";
import { distance, tidy } from "../core/geometry.ts";
import { type Body, bySerial, claimOn } from "../model/body.ts";
import type { Picker } from "../model/mapping.ts";
import type { Turn } from "../model/turn.ts";
import { candidates, isAvailable } from "../tree/candidates.ts";
import { scoreOf } from "./factors.ts";

export const planClaim = (body: Body): string => claimOn(body, "plan");

export const isClaimed = (turn: Turn, body: Body): boolean =>
  turn.stage.claims.holdersOf(planClaim(body)).some((holder) => holder !== turn.agent);

/** Works something out with one more local in scope. */
export function supposing<T>(turn: Turn, local: string, { id }: Body, work: () => T): T {
  const { context } = turn;
  turn.context = { locals: { ...context.locals, [local]: id } as JsonObject };
  const result = work();
  turn.context = context;
  return result;
}

/** The unclaimed bodies that pass `where`. */
export function targetsOf(turn: Turn, { tags, where }: Picker): Body[] {
  const tagged = turn.attempt("mappings", () => tags.flatMap((tag) => candidates(turn, tag))) ?? [];
  const bodies = tags.length > 1 ? [...new Set(tagged)].sort(bySerial) : tagged;
  return bodies.filter((body) => !isClaimed(turn, body) && supposing(turn, "target", body, () => turn.passes(where)));
}

export const itemsOf = (turn: Turn, { tags }: Picker): Body[] =>
  turn.carrying.flatMap((id) => turn.find(id) ?? []).filter((item) => item.tags.some((tag) => tags.includes(tag)));

/** Those that pass and are not vetoed, best first. Ties go to the nearest, then to the first made. */
export function ranked(turn: Turn, local: string, { where, factors }: Picker, bodies: readonly Body[]): Body[] {
  const entries: { body: Body; score: number; away: number }[] = [];
  turn.steps += bodies.length >> 2;
  for (const body of bodies) {
    if (!isAvailable(turn, body)) continue;
    const isPlain = where === null && factors.length === 0;
    const score = isPlain
      ? 1
      : supposing(turn, local, body, () => (turn.passes(where) ? scoreOf(turn, factors) : undefined));
    if (score !== undefined) entries.push({ body, score, away: tidy(distance(turn.here, turn.positionOf(body))) });
  }
  return entries.sort((a, b) => b.score - a.score || a.away - b.away).map(({ body }) => body);
}
