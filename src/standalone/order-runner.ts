import type { SceneEvent } from "../../schemas/events.ts";
import type { OrderView } from "../../schemas/views.ts";
import { own } from "../core/value.ts";
import { type HandlerScene, type OrderHandlers, reportOn } from "./order-handlers.ts";

/** How long `settled` waits, which is as long as a Worker gives one call. */
const TIMEOUT_MS = 30_000;

interface Running {
  order: OrderView;
  controller: AbortController;
  done: Promise<unknown>;
  fail(error: unknown): void;
}

interface Options<S> {
  scene: S;
  handlers: OrderHandlers<never, S>;
  env: unknown;
  isOpen(order: string): boolean;
  onError(order: OrderView, error: unknown): void;
}

/** Gives each order of a scene in this process to its handler, once. A handler that fails only fails its order. */
export class OrderRunner<S extends HandlerScene> {
  readonly #options: Options<S>;
  /** The handlers that have returned a promise and not yet answered. */
  readonly #running = new Map<string, Running>();
  /** The handlers that have timed out. Nothing waits for them again, or a long run would never end. */
  readonly #hung = new Set<string>();

  constructor(options: Options<S>) {
    this.#options = options;
  }

  hear(event: SceneEvent): void {
    if (event.type === "order.cancelled") this.abort(event.order);
    if (event.type === "order.issued")
      this.start({ id: event.order, agent: event.agent, name: event.name, with: event.with });
  }

  start(order: OrderView): void {
    const { scene, handlers, env, isOpen, onError } = this.#options;
    const { id, name } = order;
    const handler = own(handlers, name);
    if (!handler || this.#running.has(id)) return;
    const controller = new AbortController();
    const report = (answer: unknown) => isOpen(id) && scene.apply(reportOn(id, answer));
    const fail = (error: unknown) => {
      if (controller.signal.aborted) return;
      onError(order, error);
      report({ outcome: "failure" });
    };
    try {
      const answer = handler(order, { env: env as never, scene, id, attempt: 1, signal: controller.signal });
      if (answer instanceof Promise) {
        const done = answer
          .finally(() => this.#running.delete(id))
          .then(report)
          .catch(fail);
        this.#running.set(id, { order, controller, done, fail });
      } else {
        report(answer);
      }
    } catch (error) {
      fail(error);
    }
  }

  abort(order: string): void {
    this.#running.get(order)?.controller.abort();
    this.#running.delete(order);
  }

  /** Resolves when every handler that is running has answered or timed out. */
  async settled(): Promise<void> {
    const awaited = [...this.#running.values()].filter(({ order }) => !this.#hung.has(order.name));
    if (awaited.length === 0) return;
    await new Promise((resolve, reject) => {
      const timer = setTimeout(resolve, TIMEOUT_MS);
      Promise.all(awaited.map(({ done }) => done))
        .finally(() => clearTimeout(timer))
        .then(resolve, reject);
    });
    for (const { order, fail } of awaited.filter(({ order }) => this.#running.has(order.id))) {
      this.#hung.add(order.name);
      fail(new Error(`it took over ${TIMEOUT_MS / 1000} s`));
    }
  }
}
