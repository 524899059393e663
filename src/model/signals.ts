import type { Json } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import type { Agent } from "./body.ts";
import type { Stage } from "./stage.ts";

export function raise(stage: Stage, agent: Agent, name: string, data: Json = null): void {
  agent.state.inbox = [...agent.state.inbox, { name, data }];
  stage.wake(agent);
}

/** Why an agent cannot take a signal from a game or a tree. The engine's own are bounded by their causes. */
export const inboxProblem = ({ state }: Agent): string | undefined =>
  state.inbox.length >= LIMITS.inbox
    ? `${JSON.stringify(state.id)} already has ${LIMITS.inbox} signals waiting for its next tick; send fewer`
    : undefined;

export function callElection(stage: Stage, agent: Agent): void {
  agent.state.electionCalled = true;
  stage.wake(agent);
}
