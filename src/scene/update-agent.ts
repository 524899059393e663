import { LIMITS } from "../core/limits.ts";
import { NONE } from "../core/value.ts";
import { Arbiter } from "../election/arbiter.ts";
import type { Agent } from "../model/body.ts";
import { takeSignals } from "../model/signals.ts";
import type { Stage } from "../model/stage.ts";
import { TickContext } from "../model/tick-context.ts";
import { LIGHT_WORK } from "../model/work-budget.ts";
import { pause, unpause } from "../pause/pause.ts";
import { runningNodes } from "../tree/frames.ts";
import { runInstant } from "../tree/interpreter.ts";
/** One agent's part of a tick. Afterwards it sleeps until its earliest deadline, or until something that it read changes. */
export function updateAgent(stage: Stage, agent: Agent): void {
  if (agent.isFrozen) return;
  const { state } = agent;
  const { work } = stage;
  const ctx = new TickContext(stage, agent);
  ctx.keysRead = 0;
  const stepsBefore = work.steps;
  agent.watchesSenses = "nothing";
  if (state.inbox.length > 0 || agent.lapsesAfter === ctx.tick) deliverSignals(ctx);
  if (state.pause) waitOutPause(ctx, state.pause.until);
  else act(ctx);
  if (ctx.exhausted && !agent.gone) pauseRunaway(ctx);

  const done = ctx.effort + ctx.evaluations + work.steps - stepsBefore;
  if (done > LIGHT_WORK) work.heavy += done;
  work.steps += 1 + ctx.steps + ctx.evaluations + ctx.valueWork;
  stage.changedIds?.add(state.id);
  stage.roster.updates.bringForward(agent.slot, Math.max(ctx.wakeAt, ctx.tick + 1));
}

function deliverSignals(ctx: TickContext): void {
  ctx.delivered = takeSignals(ctx.agent, ctx.tick);
  for (const { name, data } of ctx.delivered) {
    for (const handler of ctx.agent.archetype.listeners.get(name) ?? NONE)
      runInstant(ctx, handler, { signal: data ?? {} });
  }
}

function waitOutPause(ctx: TickContext, until: number): void {
  for (const feature of ctx.world.features.all) feature.whilePaused?.(ctx);
  if (ctx.reachedInScene(until)) unpause(ctx);
}

function act(ctx: TickContext): void {
  for (const step of ctx.world.features.beforeElection) step(ctx);
  if (!ctx.mustWait) new Arbiter(ctx).run();
}

/** An agent that does too much in one tick is paused, so that the rest of the scene goes on. */
function pauseRunaway(ctx: TickContext): void {
  const { state, stage, agent, world } = ctx;
  const at = runningNodes(world, state).at(-1)?.node.path ?? state.behaviour ?? `archetypes.${agent.archetype.name}`;
  const message = `over ${LIMITS.updateSteps} steps in one tick, so the agent is paused; look for a loop that takes no time`;
  ctx.emit({ type: "error", message, at });
  pause(new TickContext(stage, agent));
}
