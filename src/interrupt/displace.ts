import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { isCapFull, placesTaken } from "./cap.ts";
import { cancelInterrupt } from "./end.ts";
import type { Interrupt } from "./state.ts";

const interruptOf = ({ state }: Agent) => state.interrupt as Interrupt;

/** Frees a place under a full cap by cancelling what tokens offered, oldest first. If that is too little, nothing changes. */
export function makeRoom(stage: Stage): void {
  if (!isCapFull(stage)) return;
  // The cap may have been lowered since the places were taken.
  const needed = placesTaken(stage) - stage.state.settings.maxConcurrent + 1;
  const holders = stage.roster.agents.filter(({ state }) => state.interrupt?.byToken);
  if (holders.length < needed) return;
  holders.sort((a, b) => interruptOf(a).offer - interruptOf(b).offer);
  for (const holder of holders.slice(0, needed)) cancelInterrupt(stage, holder);
}
