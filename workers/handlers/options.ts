import { Problems, pathTo } from "../../src/core/problems.ts";
import { unknownName } from "../../src/core/suggest.ts";
import { EVENT_TYPES, type EventOf, type EventType } from "../../src/standalone/event-types.ts";
import type { HandlerContext } from "../../src/standalone/order-handlers.ts";
import { matches } from "../core/event-patterns.ts";

type Family<T = EventType> = T extends `${infer Prefix}.${string}` ? `${Prefix}.*` : never;
type Matching<Pattern> = Pattern extends `${infer Prefix}*`
  ? Extract<EventType, `${Prefix}${string}`>
  : Pattern & EventType;

export type EventHandlersOf<Env, S> = {
  [P in EventType | Family | "*"]?: (event: EventOf<Matching<P>>, context: HandlerContext<Env, S>) => unknown;
};

export type Handler = (subject: never, context: HandlerContext<never, never>) => unknown;

/** The user's handlers, as the host sees them. */
export interface HandlerOptions {
  orders?: Record<string, Handler>;
  events?: Record<string, Handler>;
  env?: unknown;
  callsPerDay?: number;
}

/** Fails a deploy whose handlers could never be called. */
export function checkHandlers({ orders = {}, events = {}, callsPerDay = 1 }: HandlerOptions): void {
  const problems = new Problems();
  for (const [list, handlers] of Object.entries({ orders, events })) {
    for (const [name, handler] of Object.entries(handlers)) {
      if (typeof handler !== "function") problems.error(pathTo(list, name), "expected a function");
    }
  }
  for (const pattern of Object.keys(events)) {
    if (EVENT_TYPES.some((type) => matches(type, pattern))) continue;
    problems.error(pathTo("events", pattern), unknownName("event type", pattern, EVENT_TYPES));
  }
  if (!(Number.isFinite(callsPerDay) && callsPerDay >= 1))
    problems.error("handlerCallsPerDay", "expected a number, 1 or more");
  problems.refuseIfAny();
}
