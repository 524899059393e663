import { Problems } from "../core/problems.ts";
import { Refusal } from "../core/refusal.ts";
import type { CommandHandlers } from "../model/feature.ts";
import { findAgent, refuse } from "../model/find.ts";
import { HIDDEN, plugIn, socketProblem, unplug } from "./sockets.ts";

function checkSocketName(name: string): void {
  if (name.startsWith(HIDDEN)) refuse("socket", `names that start with ${HIDDEN} are the engine's own; choose another`);
}

export const SOCKET_COMMANDS = {
  plug(stage, { agent: id, socket, body }) {
    const agent = findAgent(stage, id);
    checkSocketName(socket);
    const problems = new Problems();
    const { compiler } = stage.world;
    const plug = compiler.checker(problems).plug(
      body,
      compiler.paramsFor(body, (name) => stage.bodies.has(name)),
      "",
    );
    problems.refuseIfAny();
    const problem = socketProblem(agent, socket);
    if (problem) throw new Refusal("conflict", problem);
    plugIn(stage, agent, socket, plug);
    return agent;
  },

  unplug(stage, { agent, socket }): undefined {
    checkSocketName(socket);
    unplug(stage, findAgent(stage, agent), socket);
  },
} satisfies CommandHandlers;
