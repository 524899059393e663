import type { AgentView, InterruptsView, InterruptView } from "../../schemas/views.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Interrupt } from "./state.ts";

const interruptView = ({ kind, phase, source, target, mark }: Interrupt): InterruptView => ({
  kind,
  state: phase === "running" ? "running" : "waiting",
  source,
  target,
  mark: mark?.index ?? null,
});

/** Adds an agent's interrupt to its view, and the `interrupt.*` keys to the view's blackboard. */
export function viewInterrupt(view: AgentView, { state }: Agent, { world }: Stage): void {
  view.interrupt = state.interrupt && interruptView(state.interrupt);
  if (world.kinds.size === 0) return;
  const { blackboard } = view;
  blackboard["interrupt.active"] = state.interrupt !== null;
  if (state.interrupt) blackboard["interrupt.kind"] = state.interrupt.kind;
  if (state.lastInterrupt !== null) blackboard["interrupt.last"] = state.lastInterrupt;
  for (const [kind, count] of Object.entries(state.interruptCounts)) blackboard[`interrupt.count.${kind}`] = count;
}

export function interruptsView(stage: Stage): InterruptsView {
  const held = stage.roster.agents.flatMap(({ state: { id, interrupt } }) => (interrupt ? [{ id, interrupt }] : []));
  held.sort((a, b) => a.interrupt.offer - b.interrupt.offer);
  return {
    active: held.map(({ id, interrupt }) => ({ agent: id, ...interruptView(interrupt) })),
    history: stage.state.history.map((entry) => ({ ...entry })),
  };
}
