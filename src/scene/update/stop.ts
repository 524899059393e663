import { deactivate } from "../../election/control.ts";
import { endInterrupt } from "../../interrupt/end.ts";
import { isReceiver } from "../../interrupt/offer.ts";
import type { Agent } from "../../model/body.ts";
import { callElection } from "../../model/signals.ts";
import { TickContext } from "../../model/tick-context.ts";
import type { Archetype } from "../../model/world.ts";
import { abandonRun, rewindStep } from "../../tree/run.ts";
import type { Edit } from "./edit.ts";
import { continuationOf, handlerAfter } from "./runs.ts";

/** Ends, by the rules of the old world, whatever cannot go on in the new. */
export function stopWhatCannotGoOn(edit: Edit): void {
  const { stage } = edit;
  // Stopping runs `finally` and `deactivate`, which may spawn and offer, so it takes two passes.
  for (let pass = 0; pass < 2; pass++) {
    for (const entity of [...stage.entities.values()]) if (edit.evictionOf(entity.id, "entities")) stage.remove(entity);
    for (const agent of [...stage.roster.agents]) {
      if (agent.gone) continue;
      const archetype = edit.archetypeOf(agent);
      if (archetype) stopAgent(edit, agent, archetype);
      else stage.remove(agent);
      stage.settle();
    }
    stage.settle();
  }
}

function stopAgent(edit: Edit, agent: Agent, archetype: Archetype): void {
  const { stage, after } = edit;
  const { state } = agent;
  const ctx = new TickContext(stage, agent);
  if (!handlerAfter(edit, state, archetype) || !isReceiver(after, archetype)) endInterrupt(ctx, "cancelled");

  const continuation = continuationOf(edit, state, state.run, archetype);
  if (state.run && continuation && !continuation.isIntact) rewindStep(ctx, state.run, "now");
  const keepsControl = state.behaviour === null || archetype.behaviours.some(({ path }) => path === state.behaviour);
  if (keepsControl && (continuation || !state.run)) return;
  abandonRun(ctx);
  if (!keepsControl) deactivate(ctx);
  callElection(stage, agent);
}
