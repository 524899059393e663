import { deactivate } from "../election/control.ts";
import { endInterrupt } from "../interrupt/end.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { Turn } from "../model/turn.ts";
import { abandonRun } from "../tree/run.ts";

/** Ends everything that an agent has under way, inner before outer. */
export function standDown(stage: Stage, agent: Agent): void {
  const turn = new Turn(stage, agent);
  abandonRun(turn);
  endInterrupt(turn, "cancelled");
  deactivate(turn);
  // A `deactivate` hook may have offered it another.
  endInterrupt(turn, "cancelled");
  agent.state.bookmark = null;
  agent.state.displaced = null;
}
