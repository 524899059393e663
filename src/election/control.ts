import type { Turn } from "../model/turn.ts";
import type { Behaviour } from "../model/world.ts";
import { runInstant } from "../tree/interpreter.ts";

export const holderOf = ({ stage, state }: Turn): Behaviour | null =>
  state.behaviour === null ? null : (stage.world.behaviours.get(state.behaviour) as Behaviour);

export function activate(turn: Turn, behaviour: Behaviour): void {
  turn.state.behaviour = behaviour.path;
  turn.emit({ type: "behaviour.activated", behaviour: behaviour.name });
  if (behaviour.hooks.activate) runInstant(turn, behaviour.hooks.activate);
}

/** Takes control from whoever has it. Their run must have ended. */
export function deactivate(turn: Turn): void {
  const holder = holderOf(turn);
  if (!holder) return;
  turn.state.behaviour = null;
  turn.state.method = 0;
  if (holder.hooks.deactivate) runInstant(turn, holder.hooks.deactivate);
  turn.emit({ type: "behaviour.deactivated", behaviour: holder.name });
}
