import type { Command } from "../../schemas/commands.ts";
import type { AgentView, EntityView, OfferResult, OrderView } from "../../schemas/views.ts";
import { isObject } from "../core/value.ts";

type Awaitable<T> = T | Promise<T>;
type Report = Command<"report">["body"];

/** What a handler can ask of its scene both in a Worker and in your own process. Await each answer. */
export interface HandlerScene {
  readonly id: string;
  apply(command: Command): unknown;
  offer(agent: string, offer: Command<"offer">["body"]): Awaitable<OfferResult>;
  agent(id: string): Awaitable<AgentView>;
  entity(id: string): Awaitable<EntityView>;
}

export interface HandlerContext<Env, S> {
  env: Env;
  scene: S;
  /** The same each time that one order or event is handled, and for no other. */
  id: string;
  /** Counts from 1. */
  attempt: number;
  /** Aborts when the call has taken too long, or its order has ended. */
  signal: AbortSignal;
}

/** By the order's name. Return a report, whose `outcome` is "success" by default, or nothing. */
export type OrderHandlers<Env = unknown, S = HandlerScene> = Record<
  string,
  // biome-ignore lint/suspicious/noConfusingVoidType: a handler need not return anything
  (order: OrderView, context: HandlerContext<Env, S>) => Awaitable<Report | void>
>;

/** The command for a handler's answer. The answer is copied as JSON, as it would be on its way to a server. */
export function reportOn(order: string, answer: unknown): Command<"report"> {
  const body = JSON.parse(JSON.stringify(answer ?? {}) ?? "null");
  return { type: "report", order, body: isObject(body) ? { outcome: "success", ...body } : body };
}
