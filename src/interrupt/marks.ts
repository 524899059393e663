import type { Place } from "../../schemas/common.ts";
import type { Mark } from "../../schemas/entity.ts";
import { samePoint, tidy } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { onMap } from "../core/position.ts";
import { type Agent, claimOn, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, EntityShape } from "../model/state.ts";
import type { TickContext } from "../model/tick-context.ts";
import { distanceBetween, isReachable } from "../movement/reach.ts";
import type { Interrupt } from "./state.ts";

const markClaim = (group: Entity, index: number) => claimOn(group, `mark${index}`);

export const holderOfMark = (stage: Stage, group: Entity, index: number): Agent | undefined =>
  stage.claims.holdersOf(markClaim(group, index))[0];

/** The marks that nobody holds, nearest first. Ties go to the first listed. */
function freeMarks(ctx: TickContext, group: Entity): { index: number; at: Position }[] {
  const { stage, here } = ctx;
  const { marks = [], map } = stage.shapeOf(group);
  stage.work.steps += marks.length >> 3;
  return (group.enabled ? marks : [])
    .map(({ at }, index) => ({ index, at: onMap(at, map), away: tidy(distanceBetween(ctx, here, onMap(at, map))) }))
    .filter(({ index }) => !holderOfMark(stage, group, index))
    .sort((a, b) => a.away - b.away || 0);
}

/** The nearest free mark that the agent has a path to. With none, the nearest: a handler need not walk. */
export function bestFreeMark(ctx: TickContext, group: Entity): number | undefined {
  const free = freeMarks(ctx, group);
  return (free.find(({ at }) => isReachable(ctx, at)) ?? free[0])?.index;
}

export function holdMark(stage: Stage, agent: Agent, interrupt: Interrupt, group: Entity, index: number): void {
  const claim = markClaim(group, index);
  interrupt.mark = { group: group.id, index, claim, reached: false };
  aimAt(interrupt, stage.shapeOf(group), index);
  stage.claim(agent, claim, group);
}

export function aimAt(interrupt: Interrupt, { marks, map }: EntityShape, index: number): void {
  const mark = marks?.[index] as Mark;
  interrupt.target = onMap(mark.at, map);
  interrupt.facing = mark.facing;
}

export function freeMark(stage: Stage, agent: Agent, interrupt: Interrupt): void {
  if (interrupt.mark) stage.release(agent, interrupt.mark.claim, interrupt.mark.group);
  interrupt.mark = null;
}

/** The mark that the agent's interrupt holds, if `place` is that mark. */
export function markAt({ interrupt }: AgentState, place: Place): Interrupt["mark"] {
  return interrupt?.mark && typeof place !== "string" && samePoint(place, interrupt.target as Position)
    ? interrupt.mark
    : null;
}

/** An agent that has reached its mark keeps its interrupt if the mark is withdrawn. */
export function reachMark({ interrupt }: AgentState): void {
  if (interrupt?.mark) interrupt.mark.reached = true;
}

export function noteMarkReached(state: AgentState): void {
  if (state.interrupt?.mark && samePoint(state.at, state.interrupt.target as Position)) reachMark(state);
}

export const hasFreeMark = (stage: Stage, group: Entity): boolean =>
  group.enabled && (group.shape.marks ?? []).some((_, index) => !holderOfMark(stage, group, index));
