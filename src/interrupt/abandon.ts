import type { Tier } from "../../schemas/interrupts.ts";
import type { Posture } from "../../schemas/node.ts";
import { quote } from "../core/suggest.ts";
import type { Action } from "../model/frame.ts";
import type { AgentState } from "../model/state.ts";
import type { World } from "../model/world.ts";
import { runningNodes } from "../tree/frames.ts";

/** The postures that each tier cuts short. `urgent` cuts anything. */
export const CUTS: Record<Exclude<Tier, "urgent">, readonly Posture[]> = {
  polite: ["walking"],
  firm: ["walking", "performing"],
};

/** Why an agent will not leave what it is doing for an offer of this tier, if it will not. */
export function refusalToAbandon(world: World, state: AgentState, tier: Tier): string | undefined {
  if (tier === "urgent" || state.actions === 0) return undefined;
  for (const { node, frame } of runningNodes(world, state)) {
    const action = node.logic.action ? (frame.state as Action) : undefined;
    const hold = node.commit ? "commit" : action && action.grace !== null ? "graceful" : undefined;
    if (hold) return `${quote(action?.name ?? node.name ?? node.kind)} is \`${hold}\`, which only an urgent offer cuts`;
    // A handler is only asked to stop by an offer that replaces its interrupt, whatever the posture.
    if (!action || state.run?.hosted || CUTS[tier].includes(action.posture)) continue;
    const needed = CUTS.firm.includes(action.posture) ? "firm" : "urgent";
    return `${quote(action.name)} has the posture ${action.posture}, which a ${tier} offer does not cut; make it ${needed}`;
  }
  return undefined;
}
