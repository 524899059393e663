import type { Place, Point } from "../../schemas/common.ts";
import type { Mark } from "../../schemas/entity.ts";
import { distance, NOISE, samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { isPoint } from "../expression/convert.ts";
import { type Agent, claimOn, type Entity } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState } from "../model/state.ts";
import type { Interrupt } from "./state.ts";

const markClaim = (group: Entity, index: number) => claimOn(group, `mark${index}`);

export const holderOfMark = (stage: Stage, group: Entity, index: number): Agent | undefined =>
  stage.claims.holdersOf(markClaim(group, index))[0];

/** The index of the nearest mark that nobody holds. Ties go to the first listed. */
export function nearestFreeMark(stage: Stage, group: Entity, from: Position): number | undefined {
  if (!group.enabled) return undefined;
  let nearest: number | undefined;
  let least = Number.POSITIVE_INFINITY;
  const { marks = [] } = stage.shapeOf(group);
  stage.work.steps += marks.length >> 3;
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

/** The mark that the agent's interrupt holds, if `place` is that mark. */
export function markAt({ interrupt }: AgentState, place: Place): Interrupt["mark"] {
  return interrupt?.mark && isPoint(place) && samePoint(place, interrupt.target as Point) ? interrupt.mark : null;
}

/** An agent that has reached its mark keeps its interrupt if the mark is withdrawn. */
export function reachMark({ interrupt }: AgentState): void {
  if (interrupt?.mark) interrupt.mark.reached = true;
}

export function noteMarkReached(state: AgentState): void {
  if (state.interrupt?.mark && samePoint(state.at, state.interrupt.target as Point)) reachMark(state);
}
