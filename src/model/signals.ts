import type { Json } from "../../schemas/common.ts";
import { LIMITS } from "../core/limits.ts";
import { Refusal } from "../core/refusal.ts";
import { NONE } from "../core/value.ts";
import type { Agent } from "./body.ts";
import type { Feature } from "./feature.ts";
import { checkSize, findAgent } from "./find.ts";
import type { Stage } from "./stage.ts";
export interface Signal {
  name: string;
  data: Json;
}

/** What is waiting for an agent's next update. */
interface InboxState {
  inbox: readonly Signal[];
  electionCalled: boolean;
}

declare module "./state.ts" {
  interface AgentState extends Readonly<InboxState> {}
}

export function raiseSignal(stage: Stage, agent: Agent, name: string, data: Json = null): void {
  const state: InboxState = agent.state;
  state.inbox = [...state.inbox, { name, data }];
  stage.wake(agent);
}

/**
 * Raises a signal early in a tick without waking the agent, for `received` to see if the agent runs on that tick anyway.
 * It is for signals that are frequent and that the agent has no handler for.
 */
export function raiseLapsing(stage: Stage, agent: Agent, signal: Signal): void {
  const earlier = agent.lapsesAfter === stage.state.tick ? agent.lapsing : NONE;
  agent.lapsing = earlier.includes(signal) ? earlier : [...earlier, signal];
  agent.lapsesAfter = stage.state.tick;
}

export function takeSignals(agent: Agent, tick: number): readonly Signal[] {
  const state: InboxState = agent.state;
  const signals = agent.lapsesAfter === tick ? [...state.inbox, ...agent.lapsing] : state.inbox;
  state.inbox = NONE;
  agent.lapsesAfter = -1;
  return signals;
}

/** Why an agent cannot take a signal from a game or a tree. The engine's own signals are bounded by their causes. */
export const inboxProblem = ({ state }: Agent): string | undefined =>
  state.inbox.length >= LIMITS.inbox
    ? `${JSON.stringify(state.id)} already has ${LIMITS.inbox} signals waiting for its next tick; send fewer`
    : undefined;

/** For use within the agent's own update, which needs no waking. */
export function setElectionCalled(state: InboxState, isCalled: boolean): void {
  state.electionCalled = isCalled;
}

export function callElection(stage: Stage, agent: Agent): void {
  setElectionCalled(agent.state, true);
  stage.wake(agent);
}

export const SIGNALS = {
  agent: {
    blank: { inbox: NONE, electionCalled: false },
    create: (state) => setElectionCalled(state, true),
    checkpoint: null,
    save: null,
    migrate: ({ inbox, electionCalled }) => ({ inbox, electionCalled }),
    travel: null,
    frozen: { thaw: ({ stage, agent }) => callElection(stage, agent) },
    view: null,
  },
  scene: null,
  entity: null,
  systems: [],
  commands: {
    signal(stage, { agent, body: { name, data } }): undefined {
      const receivers = agent === undefined ? stage.roster.active : [findAgent(stage, agent)];
      checkSize(data, "data");
      for (const receiver of receivers) {
        const problem = inboxProblem(receiver);
        if (problem) throw new Refusal("busy", problem);
      }
      for (const receiver of receivers) raiseSignal(stage, receiver, name, data);
    },

    elect(stage, { agent }): undefined {
      callElection(stage, findAgent(stage, agent));
    },
  },
} satisfies Feature<InboxState>;
