import { deactivate } from "../election/control.ts";
import { forgetRun } from "../election/state.ts";
import { endInterrupt } from "../interrupt/end.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import { TickContext } from "../model/tick-context.ts";
import { abandonRun } from "../tree/run.ts";

/** Ends everything that an agent has under way, inner before outer. */
export function stopAllActivity(stage: Stage, agent: Agent): void {
  const ctx = new TickContext(stage, agent);
  abandonRun(ctx);
  endInterrupt(ctx, "cancelled");
  deactivate(ctx);
  // A `deactivate` hook may have offered the agent another interrupt.
  endInterrupt(ctx, "cancelled");
  forgetRun(agent.state, "bookmark");
  forgetRun(agent.state, "displaced");
}
