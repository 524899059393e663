import type { TickContext } from "../model/tick-context.ts";
import type { Behaviour } from "../model/world.ts";
import { runInstant } from "../tree/interpreter.ts";
import { electionState } from "./state.ts";

export const behaviourInControl = ({ stage, state }: TickContext): Behaviour | null =>
  state.behaviour === null ? null : (stage.world.behaviours.get(state.behaviour) as Behaviour);

export function activate(ctx: TickContext, behaviour: Behaviour): void {
  electionState(ctx).behaviour = behaviour.path;
  ctx.emit({ type: "behaviour.activated", behaviour: behaviour.name });
  if (behaviour.hooks.activate) runInstant(ctx, behaviour.hooks.activate);
}

/** Takes control from the behaviour that has it, whose run must have ended. */
export function deactivate(ctx: TickContext): void {
  const holder = behaviourInControl(ctx);
  if (!holder) return;
  electionState(ctx).behaviour = null;
  holder.deactivated?.(ctx);
  if (holder.hooks.deactivate) runInstant(ctx, holder.hooks.deactivate);
  ctx.emit({ type: "behaviour.deactivated", behaviour: holder.name });
}
