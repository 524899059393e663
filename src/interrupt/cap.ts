import type { Body } from "../model/body.ts";
import { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { System } from "../model/system.ts";
/** Counts the agents that hold an interrupt, for the cap. */
export class ActiveInterrupts implements System {
  count = 0;

  added(body: Body): void {
    if (body instanceof Agent && body.state.interrupt) this.count++;
  }
}

/** The places under the cap that are taken, here or by lease. */
export const placesTaken = (stage: Stage): number => stage.system(ActiveInterrupts).count + stage.state.leases.count;

export function isCapFull(stage: Stage): boolean {
  const { maxConcurrent } = stage.state.settings;
  return maxConcurrent > 0 && placesTaken(stage) >= maxConcurrent;
}
