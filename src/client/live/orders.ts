import type { OrderView } from "../../../schemas/views.ts";
import type { Body } from "../bodies.ts";
import { TownsfolkError } from "../error.ts";
import { sleep } from "../waiting.ts";

type Report = Omit<Body<"report">, "invoke">;

/** Return a report, or nothing for success. Throw for failure. `signal` aborts when the order ends. */
// biome-ignore lint/suspicious/noConfusingVoidType: a handler need not return anything
export type OrderHandler = (order: OrderView, signal: AbortSignal) => Report | void | Promise<Report | void>;

/** These statuses mean that the order has ended or its agent has gone, so no report is needed. */
const TOO_LATE = [404, 409];

/** Gives each order to the handler of its name, once, and reports the outcome. */
export class Orders {
  readonly #handlers = new Map<string, OrderHandler>();
  readonly #running = new Map<string, AbortController>();

  constructor(
    private readonly open: ReadonlyMap<string, OrderView>,
    private readonly send: (order: string, report: Report) => Promise<unknown>,
    private readonly warn: (error: unknown) => void,
  ) {}

  handle(name: string, handler: OrderHandler): () => void {
    if (this.#handlers.has(name)) throw new TypeError(`the order "${name}" already has a handler; remove it first`);
    this.#handlers.set(name, handler);
    this.reconcile();
    return () => {
      if (this.#handlers.get(name) === handler) this.#handlers.delete(name);
    };
  }

  /** Call this when the open orders have changed. */
  reconcile(): void {
    for (const [id, work] of this.#running) {
      if (this.open.has(id)) continue;
      this.#running.delete(id);
      work.abort();
    }
    for (const order of this.open.values()) {
      const handler = this.#handlers.get(order.name);
      if (!handler || this.#running.has(order.id)) continue;
      const work = new AbortController();
      this.#running.set(order.id, work);
      void this.#perform(order, handler, work.signal);
    }
  }

  stop(): void {
    this.#handlers.clear();
    for (const work of this.#running.values()) work.abort();
  }

  async #perform(order: OrderView, handler: OrderHandler, signal: AbortSignal): Promise<void> {
    try {
      const { outcome = "success", blackboard } = (await handler(order, signal)) ?? ({} as Report);
      await this.#report(order.id, { outcome, blackboard }, signal);
    } catch (error) {
      if (signal.aborted) return;
      this.warn(error);
      await this.#report(order.id, { outcome: "failure" }, signal).catch(this.warn);
    }
  }

  /** Retries through any outage, because the work is done and must not be done again. */
  async #report(order: string, report: Report, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        await this.send(order, report);
        return;
      } catch (error) {
        if (!(error instanceof TownsfolkError)) throw error;
        if (TOO_LATE.includes(error.status)) return;
        if (!error.isTransient) throw error;
        await sleep(1, signal);
      }
    }
  }
}
