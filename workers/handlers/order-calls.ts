import type { OrderView } from "../../schemas/views.ts";
import { own } from "../../src/core/value.ts";
import { reportOn } from "../../src/standalone/order-handlers.ts";
import { backoffMs } from "../core/backoff.ts";
import { isRefusal } from "../core/failure.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { OrderAttempts } from "../storage/format.ts";
import type { Handlers } from "./handlers.ts";
import type { Handler } from "./options.ts";
import type { CallOutcome } from "./runner.ts";
import type { Waiting } from "./waiting.ts";

export const orderHandlerName = (order: string) => `orders.${order}`;

/** Calls the handlers of open orders, side by side. The engine stores the orders, so only the attempts are kept here. */
export class OrderCalls {
  readonly #attempts: Map<string, OrderAttempts>;

  constructor(
    private readonly hosted: HostedScene,
    private readonly handlers: Handlers,
    private readonly byName: Record<string, Handler>,
    stored: OrderAttempts[] = [],
  ) {
    this.#attempts = new Map(stored.map((attempts) => [attempts.id, attempts]));
  }

  /** The open orders that have a handler. */
  get open(): OrderView[] {
    return this.hosted.scene.orders().filter(({ name }) => this.handles(name));
  }

  get waiting(): Waiting[] {
    return this.open.map(({ id }) => this.#attempts.get(id) ?? { id, retryAt: 0 });
  }

  handles(name: string): boolean {
    return Object.hasOwn(this.byName, name);
  }

  /** Whether a handler is known to have been given the order. */
  wasCalled(id: string): boolean {
    return this.handlers.isCalling(id) || this.#attempts.get(id)?.hasFailed === true;
  }

  prepare(): void {
    const { hosted, handlers, open } = this;
    const ids = new Set(open.map(({ id }) => id));
    for (const id of this.#attempts.keys()) {
      if (ids.has(id)) continue;
      this.#attempts.delete(id);
      handlers.abort(id);
    }
    let room = HOST_LIMITS.ordersAtOnce - open.filter(({ id }) => handlers.isCalling(id)).length;
    for (const order of open) {
      const { id } = order;
      const state = this.#attempts.get(id) ?? { id, count: 0, retryAt: 0 };
      if (handlers.isCalling(id)) continue;
      if (state.count >= HOST_LIMITS.orderAttempts) this.#giveUp(order);
      else if (state.retryAt <= hosted.now && room-- > 0 && handlers.canCall()) this.#call(order, state);
    }
  }

  store(): OrderAttempts[] {
    return [...this.#attempts.values()];
  }

  #call(order: OrderView, state: OrderAttempts): void {
    state.retryAt = this.hosted.now + backoffMs(state.count++);
    this.#attempts.set(order.id, state);
    this.handlers.call({
      id: order.id,
      attempt: state.count,
      handler: own(this.byName, order.name) as Handler,
      subject: structuredClone(order),
      depth: 0,
      settle: ({ orders }, outcome) => orders.#settle(order, outcome),
    });
  }

  #settle({ id, name }: OrderView, outcome: CallOutcome): void {
    const state = this.#attempts.get(id);
    if (!state || !this.open.some((order) => order.id === id)) return;
    const failure = "error" in outcome ? outcome : this.#report(id, outcome.answer);
    if (!failure) return;
    Object.assign(state, { hasFailed: true, retryAt: this.hosted.now + backoffMs(state.count - 1) });
    this.handlers.noteFailure(orderHandlerName(name), failure.error, { id, attempt: state.count });
  }

  #report(id: string, answer: unknown): { error: unknown } | undefined {
    let command: ReturnType<typeof reportOn> | undefined;
    try {
      command = reportOn(id, answer);
      this.hosted.apply(command);
      return undefined;
    } catch (error) {
      if (command && !isRefusal(error)) throw error;
      return { error: `its report was refused: ${(error as Error).message}` };
    }
  }

  #giveUp({ id, name }: OrderView): void {
    this.hosted.apply({ type: "report", order: id, body: { outcome: "failure" } });
    this.handlers.noteDropped(orderHandlerName(name), "every attempt failed", id);
  }
}
