import type { Command, CommandType } from "../../../schemas/commands.ts";
import type { FactResult } from "../../../schemas/facts.ts";
import type { GroupResult, ProblemDetails, SceneChange, SceneView } from "../../../schemas/http.ts";
import type { ClientMessage, CommandAnswer } from "../../../schemas/live.ts";
import type { AgentView, EntityView, OfferResult, OrderView, Passage } from "../../../schemas/views.ts";
import { TownsfolkError, unanswered } from "../error.ts";
import { randomId } from "../random-id.ts";

export type LiveCommand =
  | Command<Exclude<CommandType, "updateWorld" | "loadSave" | "patchScene" | "pass">>
  | (Partial<Command<"pass">> & { type: "pass" })
  | { type: "patchScene"; body: SceneChange };

type Answers = Record<"putAgent" | "patchAgent" | "pause" | "unpause" | "plug", AgentView> &
  Record<"putEntity" | "patchEntity" | "joinQueue", EntityView> & {
    fact: FactResult;
    offer: OfferResult;
    offerToGroup: GroupResult;
    pass: Passage;
    patchScene: SceneView;
    report: OrderView;
  };

export type AnswerTo<T extends CommandType> = T extends keyof Answers ? Answers[T] : undefined;

interface PendingCommand {
  message: ClientMessage;
  timer: ReturnType<typeof setTimeout>;
  resolve(body: unknown): void;
  reject(error: TownsfolkError): void;
}

const MAX_PENDING = 256;
/** Seconds. A command that is older than this is stale, so it is rejected and not sent again. */
const TIMEOUT = 10;

/** Commands that have no answer yet. Each is sent again on a new socket, under the same idempotency key. */
export class Commands {
  readonly #pending = new Map<string | number, PendingCommand>();
  #lastId = 0;

  constructor(private readonly transmit: (message: ClientMessage) => void) {}

  send(command: LiveCommand, idempotencyKey = randomId()): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#pending.size >= MAX_PENDING) {
        throw new TownsfolkError({ status: 429, detail: `${MAX_PENDING} commands are waiting; await some first` });
      }
      const id = ++this.#lastId;
      // A copy, so that the caller cannot change the command before it is resent.
      const message: ClientMessage = JSON.parse(JSON.stringify({ type: "command", id, command, idempotencyKey }));
      const expire = () => this.#take(id)?.reject(unanswered(`no answer to ${command.type} in ${TIMEOUT} s`));
      this.#pending.set(id, { message, resolve, reject, timer: setTimeout(expire, TIMEOUT * 1000) });
      this.transmit(message);
    });
  }

  resend(): void {
    for (const { message } of this.#pending.values()) this.transmit(message);
  }

  settle({ id, status, body }: CommandAnswer): void {
    // The socket is about to close. The command will be resent with a new token, or rejected if there is none.
    if (status === 401) return;
    const pending = this.#take(id);
    if (status < 300) pending?.resolve(body ?? undefined);
    else pending?.reject(new TownsfolkError({ ...(body as ProblemDetails), status }));
  }

  rejectAll(error: TownsfolkError): void {
    for (const id of this.#pending.keys()) this.#take(id)?.reject(error);
  }

  #take(id: string | number): PendingCommand | undefined {
    const pending = this.#pending.get(id);
    if (pending) clearTimeout(pending.timer);
    this.#pending.delete(id);
    return pending;
  }
}
