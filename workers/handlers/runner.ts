import { HOST_LIMITS } from "../core/limits.ts";
import type { Clock } from "../core/platform.ts";
import type { Enqueue } from "../scene/output.ts";
import type { Handlers } from "./handlers.ts";
import type { Handler, HandlerOptions } from "./options.ts";

export type CallOutcome = { answer: unknown } | { error: unknown };

/** One attempt at one order or event. */
export interface Call {
  id: string;
  attempt: number;
  handler: Handler;
  /** The order or the event. The handler may change it, so it must be a copy. */
  subject: unknown;
  /** How many handlers in a row led to this call, by their commands. */
  depth: number;
  /** The order has ended already, so the call's signal starts aborted. */
  isTooLate?: boolean;
  /** Runs in a later batch, by which time the scene may have been reloaded. */
  settle(handlers: Handlers, outcome: CallOutcome): void;
}

/** Makes the `scene` of a handler's context. `depth` is that of the events which its commands cause. */
export type SceneFor = (scene: string, depth: number) => unknown;

/** Runs the user's handlers outside the queue, so that they can wait for their own scene. It outlives a reload. */
export class HandlerRunner {
  readonly #running = new Map<string, AbortController>();

  constructor(
    readonly options: HandlerOptions,
    private readonly clock: Clock,
    private readonly sceneFor: SceneFor,
    private readonly enqueue: Enqueue<Handlers>,
  ) {}

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  isRunning(id: string): boolean {
    return this.#running.has(id);
  }

  abort(id: string): void {
    this.#running.get(id)?.abort();
  }

  abortAll(): void {
    for (const controller of this.#running.values()) controller.abort();
  }

  async run(scene: string, call: Call): Promise<void> {
    const controller = new AbortController();
    this.#running.set(call.id, controller);
    if (call.isTooLate) controller.abort();
    const outcome = await this.#outcomeOf(scene, call, controller);
    // Freed inside the batch, so that the same batch can make the next call.
    const free = () => this.#running.get(call.id) === controller && this.#running.delete(call.id);
    await this.enqueue((handlers) => {
      free();
      call.settle(handlers, outcome);
    });
    free();
  }

  #outcomeOf(sceneId: string, { id, attempt, handler, subject, depth }: Call, controller: AbortController) {
    const scene = this.sceneFor(sceneId, depth + 1) as never;
    const context = { env: this.options.env as never, scene, id, attempt, signal: controller.signal };
    return new Promise<CallOutcome>((resolve) => {
      const cancel = this.clock.after(HOST_LIMITS.handlerMs, () => {
        const error = new Error(`it took over ${HOST_LIMITS.handlerMs / 1000} s`);
        resolve({ error });
        controller.abort(error);
      });
      // Deferred, so that none of the user's code runs in the middle of a batch.
      Promise.resolve()
        .then(() => handler(subject as never, context))
        .then(
          (answer) => resolve({ answer }),
          (error) => resolve({ error }),
        )
        .finally(cancel);
    });
  }
}
