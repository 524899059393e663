import { LIMITS } from "../core/limits.ts";
import type { Stage } from "../model/stage.ts";
import type { AgentState, Ending, Interrupt } from "../model/state.ts";

/** Ticks from an ending to the end of its cooldown: the agent's, or with `bySource` the source's as well. */
function lengthOf({ world }: Stage, ending: Ending, bySource: boolean): number {
  const kind = world.kinds.get(ending.kind);
  return kind ? world.clock.ticksIn(kind.agentCooldown + (bySource ? kind.sourceCooldown : 0)) : 0;
}

/** Ticks until the agent may take this kind from that source, or with a null source from anybody. */
export function cooldownLeft(stage: Stage, state: AgentState, kind: string, source: string | null): number {
  const last = state.endings.findLast((each) => each.kind === kind && (source === null || each.source === source));
  return last ? Math.max(0, last.tick + lengthOf(stage, last, source !== null) - stage.state.tick) : 0;
}

/** Whether an ending still keeps its interest spot from asking again. */
export function keepsSpotQuiet(stage: Stage, { spot, tick }: Ending): boolean {
  const again = spot === null ? undefined : stage.entities.get(spot)?.shape.interestSpot?.again;
  return again !== undefined && stage.state.tick < tick + stage.world.clock.ticksIn(again);
}

export function startCooldowns(stage: Stage, state: AgentState, { kind, source, spot }: Interrupt): void {
  const { tick } = stage.state;
  const matters = (ending: Ending) =>
    tick < ending.tick + lengthOf(stage, ending, ending.source !== null) || keepsSpotQuiet(stage, ending);
  state.endings = [...state.endings, { kind, source, spot, tick }].filter(matters).slice(-LIMITS.endings);
}
