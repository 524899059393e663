import type { Node as NodeSource } from "../../schemas/node.ts";
import { LIMITS } from "../core/limits.ts";
import { pathTo } from "../core/problems.ts";
import { mapValues, own, without } from "../core/value.ts";
import type { Agent } from "../model/body.ts";
import type { Stage } from "../model/stage.ts";
import type { Params, Plug } from "../model/state.ts";
import type { Checker } from "../model/world.ts";
import { treeState } from "./state.ts";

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
  treeState(agent).sockets = { ...agent.state.sockets, [socket]: plug };
  stage.wake(agent);
}

export function unplug(stage: Stage, agent: Agent, socket: string): void {
  if (!own(agent.state.sockets, socket)) return;
  treeState(agent).sockets = without(agent.state.sockets, socket);
  stage.wake(agent);
}

export function checkSockets(
  checker: Checker,
  sockets: Record<string, NodeSource>,
  params: Params,
  at: string,
): Record<string, Plug> {
  if (Object.keys(sockets).length > LIMITS.sockets / 2) {
    checker.problems.error(
      at,
      `at most ${LIMITS.sockets / 2} sockets may be filled from the start; plug the rest in later`,
    );
  }
  return mapValues(sockets, (node, name) => checker.plug(node, params, pathTo(at, name)));
}
