import type { Question } from "../../schemas/talk.ts";
import type { Line } from "./lines.ts";

/** One agent's side of a talk with another. */
export interface Conversation {
  readonly partner: string;
  /** The tick on which it began. An invitation that replaces an interrupt arrives only at the end of that tick. */
  readonly since: number;
  /** How many of its lines the agent has yet to say. */
  linesLeft: number;
  /** The tick from which it is this agent's turn; null while it is not. */
  turnAt: number | null;
  /** The tick on which the two part, once all has been said. */
  endsAt: number | null;
}

export interface TalkState {
  /** By line: the id of the text that the agent said last. */
  lastSaid: Readonly<Record<string, string>>;
  /** The question that waits for an answer. */
  question: Question | null;
  /** The choice that the `answer` command has made, for the agent's next update. */
  answer: string | null;
  conversation: Conversation | null;
}

declare module "../model/state.ts" {
  interface AgentState extends Readonly<TalkState> {}
}

declare module "../model/world.ts" {
  interface World {
    readonly lines: ReadonlyMap<string, Line>;
  }
}

/** The same state, as this feature may write it. */
export const talkState = ({ state }: { state: TalkState }): TalkState => state;
