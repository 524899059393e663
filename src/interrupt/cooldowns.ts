import { LIMITS } from "../core/limits.ts";
import type { Stage } from "../model/stage.ts";
import type { Ending, Interrupt, ReceiverState } from "./state.ts";

/** The length of an ending's cooldown in ticks: `agentCooldown`, plus `sourceCooldown` if `bySource`. */
function lengthOf({ world }: Stage, ending: Ending, bySource: boolean): number {
  const kind = world.kinds.get(ending.kind);
  return kind ? world.clock.ticksIn(kind.agentCooldown + (bySource ? kind.sourceCooldown : 0)) : 0;
}

/** Ticks until the agent may take this kind from that source, or with a null source from anybody. */
export function cooldownLeft(stage: Stage, state: ReceiverState, kind: string, source: string | null): number {
  const last = state.endings.findLast((each) => each.kind === kind && (source === null || each.source === source));
  return last ? Math.max(0, last.tick + lengthOf(stage, last, source !== null) - stage.state.tick) : 0;
}

/** Whether an ending is so recent that its interest spot may not ask again. */
export function isSpotCoolingDown(stage: Stage, { spot, tick }: Ending): boolean {
  const again = spot === null ? undefined : stage.entities.get(spot)?.shape.interestSpot?.again;
  return again !== undefined && stage.state.tick < tick + stage.world.clock.ticksIn(again);
}

export function startCooldowns(stage: Stage, state: ReceiverState, { kind, source, spot }: Interrupt): void {
  const { tick } = stage.state;
  const matters = (ending: Ending) =>
    tick < ending.tick + lengthOf(stage, ending, ending.source !== null) || isSpotCoolingDown(stage, ending);
  state.endings = [...state.endings, { kind, source, spot, tick }].filter(matters).slice(-LIMITS.endings);
}
