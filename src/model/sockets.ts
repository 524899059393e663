import { LIMITS } from "../core/limits.ts";
import { own, without } from "../core/value.ts";
import type { Agent } from "./body.ts";
import type { Stage } from "./stage.ts";
import type { Plug } from "./state.ts";

/** The socket through which a smart object's slot runs. */
export const USING = "using";

/** Sockets that the engine fills for its own ends start with this, and are not shown or saved. */
export const HIDDEN = "#";

export const socketProblem = ({ state }: Agent, socket: string): string | undefined =>
  !own(state.sockets, socket) && Object.keys(state.sockets).length >= LIMITS.sockets
    ? `an agent may have at most ${LIMITS.sockets} sockets filled; empty one first`
    : undefined;

export function plugIn(stage: Stage, agent: Agent, socket: string, plug: Plug): void {
  if (own(agent.state.sockets, socket)?.key === plug.key) return;
  agent.state.sockets = { ...agent.state.sockets, [socket]: plug };
  stage.wake(agent);
}

export function unplug(stage: Stage, agent: Agent, socket: string): void {
  if (!own(agent.state.sockets, socket)) return;
  agent.state.sockets = without(agent.state.sockets, socket);
  stage.wake(agent);
}
