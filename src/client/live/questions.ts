import type { LiveAgent } from "../../../schemas/live.ts";
import type { Question } from "../../../schemas/talk.ts";

/** A question that waits for an answer, with the agent that put it. */
export type OpenQuestion = Question & { agent: string };

/** `signal` aborts when the question closes: it was answered, or the agent gave up. */
export type QuestionHandler = (question: OpenQuestion, signal: AbortSignal) => void;

/** Announces each open question once, whether it came in a frame or in the snapshot after a reconnection. */
export class Questions {
  /** By agent. */
  readonly #open = new Map<string, { question: OpenQuestion; closing: AbortController }>();
  readonly #handlers = new Set<QuestionHandler>();

  constructor(private readonly agents: ReadonlyMap<string, LiveAgent>) {}

  handle(handler: QuestionHandler): () => void {
    this.#handlers.add(handler);
    for (const { question, closing } of [...this.#open.values()]) handler(question, closing.signal);
    return () => void this.#handlers.delete(handler);
  }

  /** Call this with the agents that may have changed. */
  reconcile(changed: Iterable<string>): void {
    // Closing comes first, so that a handler's old dialogue box is gone before its next is shown.
    for (const [agent, { question, closing }] of this.#open) {
      const now = this.agents.get(agent)?.question;
      if (now?.id === question.id && now.text === question.text) continue;
      this.#open.delete(agent);
      closing.abort();
    }
    for (const agent of changed) {
      const asked = this.agents.get(agent)?.question;
      if (!asked || this.#open.has(agent)) continue;
      const [question, closing] = [{ ...asked, agent }, new AbortController()];
      this.#open.set(agent, { question, closing });
      for (const handler of this.#handlers) handler(question, closing.signal);
    }
  }

  stop(): void {
    this.#handlers.clear();
    for (const { closing } of this.#open.values()) closing.abort();
    this.#open.clear();
  }
}
