import type { Point } from "../../schemas/common.ts";
import type { Mark } from "../../schemas/entity.ts";
import { distance, NOISE } from "../core/geometry.ts";
import { type Agent, claimOn, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Interrupt } from "../model/state.ts";

const markClaim = (group: Entity, index: number) => claimOn(group, `mark${index}`);

export const holderOfMark = (stage: Stage, group: Entity, index: number): Agent | undefined =>
  stage.claims.holdersOf(markClaim(group, index))[0];

/** Ties go to the first listed. */
export function nearestFreeMark(stage: Stage, group: Entity, from: Point): number | undefined {
  if (!group.enabled) return undefined;
  let nearest: number | undefined;
  let least = Number.POSITIVE_INFINITY;
  const { marks = [] } = stage.shapeOf(group);
  stage.steps += marks.length >> 3;
  for (const [index, mark] of marks.entries()) {
    const away = distance(from, mark.at);
    if (away >= least - NOISE || holderOfMark(stage, group, index)) continue;
    nearest = index;
    least = away;
  }
  return nearest;
}

export function holdMark(stage: Stage, agent: Agent, interrupt: Interrupt, group: Entity, index: number): void {
  const claim = markClaim(group, index);
  interrupt.mark = { group: group.id, index, claim, reached: false };
  aimAt(interrupt, stage.shapeOf(group).marks?.[index] as Mark);
  stage.claim(agent, claim, group);
}

export function aimAt(interrupt: Interrupt, mark: Mark): void {
  interrupt.target = mark.at;
  interrupt.facing = mark.facing;
}

export function freeMark(stage: Stage, agent: Agent, interrupt: Interrupt): void {
  if (interrupt.mark) stage.release(agent, interrupt.mark.claim, interrupt.mark.group);
  interrupt.mark = null;
}
