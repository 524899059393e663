import type { InterruptOutcome } from "../../schemas/interrupts.ts";
import { samePoint } from "../core/geometry.ts";
import type { Position } from "../core/position.ts";
import { own } from "../core/value.ts";
import type { Agent, Entity } from "../model/body.ts";
import { callElection } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import type { EntityShape } from "../model/state.ts";
import { TickContext } from "../model/tick-context.ts";
import { abandonRun } from "../tree/run.ts";
import { ActiveInterrupts } from "./cap.ts";
import { startCooldowns } from "./cooldowns.ts";
import { recordEnd } from "./history.ts";
import { aimAt, freeMark, holderOfMark } from "./marks.ts";
import { endService } from "./queue.ts";
import { receiverState } from "./state.ts";

/** Every way of ending an interrupt comes through here. */
export function endInterrupt(ctx: TickContext, outcome: InterruptOutcome): void {
  const { stage, agent } = ctx;
  const state = receiverState(agent);
  const { interrupt } = state;
  if (!interrupt) return;
  if (agent.state.run?.hosted) abandonRun(ctx);
  const { kind, source, service } = interrupt;
  state.interrupt = null;
  stage.system(ActiveInterrupts).count--;
  freeMark(stage, agent, interrupt);
  startCooldowns(stage, state, interrupt);
  state.lastInterrupt = kind;
  state.interruptCounts = { ...state.interruptCounts, [kind]: (own(state.interruptCounts, kind) ?? 0) + 1 };
  recordEnd(stage, agent, interrupt, outcome);
  ctx.emit({ type: "interrupt.ended", kind, source, outcome });
  if (service) endService(stage, agent, service, outcome);
  callElection(stage, agent);
}

/** Cancels an agent's interrupt from outside its update. */
export const cancelInterrupt = (stage: Stage, agent: Agent): void =>
  endInterrupt(new TickContext(stage, agent), "cancelled");

/** A mark group has changed or gone: holders follow marks that moved, and lose those that were withdrawn. */
export function reviewMarks(stage: Stage, group: Entity, before: EntityShape): void {
  const marks = group.gone || !group.enabled ? [] : (stage.shapeOf(group).marks ?? []);
  for (const index of before.marks?.keys() ?? []) {
    const holder = holderOfMark(stage, group, index);
    const interrupt = holder?.state.interrupt;
    if (!holder || !interrupt?.mark) continue;
    if (marks[index]) aimAt(interrupt, stage.shapeOf(group), index);
    else if (interrupt.mark.reached || samePoint(stage.positionOf(holder), interrupt.target as Position)) {
      freeMark(stage, holder, interrupt);
    } else cancelInterrupt(stage, holder);
    stage.wake(holder);
  }
}
