import { Batch, type BatchOptions } from "../../schemas/batch.ts";
import type { Command, CommandType } from "../../schemas/commands.ts";
import type { EventPage } from "../../schemas/events.ts";
import type { GroupResult, SceneChange, SceneView } from "../../schemas/http.ts";
import { Advance, EventQuery, PageQuery } from "../../schemas/http.ts";
import type { AgentPage, AgentView, EntityView, OfferResult, OrderView } from "../../schemas/views.ts";
import type { Why } from "../../schemas/why.ts";
import { TownsfolkError } from "../../src/client/error.ts";
import { validate } from "../../src/document/validate.ts";
import { forUser } from "../core/failure.ts";
import { idempotencyKeyFor } from "../core/idempotency.ts";
import type { Failure, Read, SceneAsk, SceneRequest } from "../core/protocol.ts";
import { askOfCommand } from "../sockets/messages.ts";

/** The result of each command, the same as its HTTP route gives. Other commands have no result. */
interface Results {
  patchScene: SceneView;
  putAgent: AgentView;
  patchAgent: AgentView;
  pause: AgentView;
  unpause: AgentView;
  plug: AgentView;
  offer: OfferResult;
  offerToGroup: GroupResult;
  putEntity: EntityView;
  patchEntity: EntityView;
  joinQueue: EntityView;
  report: OrderView;
}

type Sendable = Exclude<CommandType, "updateWorld" | "loadSave">;
type Sent<T extends Sendable> = (T extends "patchScene" ? { body: SceneChange } : Command<T>) & { type: T };

interface ChangeOptions {
  /** For 24 hours a repeat gets the first answer, and has no second effect. */
  idempotencyKey?: string;
}

/** A scene, called by RPC with the powers of the key. A refusal is thrown as a `TownsfolkError`. */
export interface SceneStub {
  readonly id: string;
  apply<T extends Sendable>(
    command: Sent<T>,
    options?: ChangeOptions,
  ): Promise<T extends keyof Results ? Results[T] : undefined>;
  /** Applies all of the commands in one commit, or none if one is refused. Gives the result of each, or null. */
  batch(commands: { [T in Sendable]: Sent<T> }[Sendable][], options?: BatchOptions & ChangeOptions): Promise<unknown[]>;
  offer(agent: string, offer: Command<"offer">["body"], options?: ChangeOptions): Promise<OfferResult>;
  advance(seconds: number, options?: ChangeOptions): Promise<SceneView>;
  summary(): Promise<SceneView>;
  agent(id: string): Promise<AgentView>;
  agents(page?: { limit?: number; after?: string }): Promise<AgentPage>;
  why(id: string): Promise<Why>;
  entity(id: string): Promise<EntityView>;
  orders(): Promise<OrderView[]>;
  events(query?: { after?: number; agent?: string; limit?: number }): Promise<EventPage>;
}

type Call = (request: SceneRequest<SceneAsk>) => Promise<Failure | { ok: true; body?: string | ReadableStream }>;

/** `call` takes a request to the scene: by RPC from a Worker, or straight to the queue from one of its handlers. */
export function stubOver(id: string, call: Call): SceneStub {
  /** `makeAsk` runs inside `forUser`, so that invalid arguments are thrown as a `TownsfolkError` too. */
  const send = (makeAsk: () => SceneAsk, { idempotencyKey }: ChangeOptions = {}) =>
    forUser(async () => {
      const ask = makeAsk();
      const once = idempotencyKeyFor(ask, undefined, idempotencyKey);
      const answer = await call({ scene: id, ask, once });
      if (!answer.ok) throw new TownsfolkError(answer);
      return answer.body === undefined ? undefined : JSON.parse(await new Response(answer.body).text());
    });

  const read = (makeRead: () => Read) => send(() => ({ type: "read", read: makeRead() }));

  return {
    id,
    async batch(commands, { views, ...options } = {}) {
      return (await send(() => ({ type: "batch", ...validate(Batch, { commands, views }) }), options)).results;
    },
    apply: (command, options) => send(() => askOfCommand(command as Command), options),
    offer: (agent, body, options) => send(() => askOfCommand({ type: "offer", agent, body }), options),
    advance: (seconds, options) => send(() => ({ type: "advance", ...validate(Advance, { seconds }) }), options),
    summary: () => read(() => ({ of: "scene" })),
    agent: (id) => read(() => ({ of: "agent", id })),
    agents: (page = {}) => read(() => ({ of: "agents", ...validate(PageQuery, page) })),
    why: (id) => read(() => ({ of: "why", id })),
    entity: (id) => read(() => ({ of: "entity", id })),
    orders: async () => (await read(() => ({ of: "orders" }))).orders,
    events: (query = {}) => read(() => ({ of: "events", ...validate(EventQuery, query) })),
  };
}
