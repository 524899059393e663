import type { SceneEvent } from "../../schemas/events.ts";
import type { HandlerStatus } from "../../schemas/handlers.ts";
import { matches } from "../core/event-patterns.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import { causeOf } from "../core/log.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Output } from "../scene/output.ts";
import type { HandlersRecord } from "../storage/format.ts";
import type { PostQueue } from "../storage/post-queue.ts";
import { PostQueues } from "../storage/post-queues.ts";
import type { Records } from "../storage/records.ts";
import { Allowance } from "./allowance.ts";
import { EventCalls } from "./event-calls.ts";
import { OrderCalls, orderHandlerName } from "./order-calls.ts";
import type { Call, HandlerRunner } from "./runner.ts";
import type { Waiting } from "./waiting.ts";

/** An alarm is set this far behind a call in flight, in case the object stops before the handler answers. */
const IN_FLIGHT_ALARM_MS = HOST_LIMITS.handlerMs + 5_000;

const eventHandlerName = (pattern: string) => `events.${pattern}`;

interface HandlerServices {
  runner: HandlerRunner;
  records: Records;
  uniqueId(): string;
}

/**
 * Hands a scene's orders and events to the Worker's own handlers. An attempt is stored before its call is made, so
 * even a handler that crashes the object is tried only so often. Each handler has a queue, which also holds its counts.
 */
export class Handlers implements Output<HandlersRecord | undefined> {
  readonly orders: OrderCalls;
  readonly events: EventCalls;

  readonly #hosted: HostedScene;
  readonly #runner: HandlerRunner;
  readonly #queues: PostQueues;
  readonly #patterns: string[];
  readonly #allowance: Allowance;
  /** The calls that wait for this batch's commit. */
  readonly #prepared = new Map<string, Call>();
  /** While a handler's command is applied, the `depth` of the events that the command causes. */
  #depth = 0;
  #hasLoggedSpent = false;

  /** `commits` holds the record of the checkpoint and of each journal entry since. */
  constructor(
    hosted: HostedScene,
    commits: (HandlersRecord | undefined)[],
    { runner, records, uniqueId }: HandlerServices,
  ) {
    const { orders = {}, events = {}, callsPerDay = HOST_LIMITS.handlerCallsPerDay } = runner.options;
    const byQueue = new Map([
      ...Object.entries(orders).map(([name, handler]) => [orderHandlerName(name), handler] as const),
      ...Object.entries(events).map(([pattern, handler]) => [eventHandlerName(pattern), handler] as const),
    ]);
    this.#hosted = hosted;
    this.#runner = runner;
    this.#patterns = Object.keys(events);
    this.#allowance = new Allowance(callsPerDay, commits.at(-1)?.allowance);
    this.#queues = new PostQueues(
      records,
      "handlers",
      commits.map((commit) => commit?.queues ?? []),
    );
    for (const { state, length } of this.#queues.all) {
      if (length === 0 || byQueue.has(state.url)) continue;
      hosted.log.error("a handler is gone, and its events were dropped", { handler: state.url, dropped: length });
    }
    this.#queues.setReceivers([...byQueue.keys()], uniqueId);
    this.orders = new OrderCalls(hosted, this, orders, commits.at(-1)?.orders);
    this.events = new EventCalls(hosted, this, this.#queues, byQueue);
    if (this.exist) hosted.scene.listen((event) => this.add(event) && this.#spill());
  }

  /** Whether the Worker has any handlers. */
  get exist(): boolean {
    return this.#queues.all.length > 0;
  }

  get awaits(): Output["awaits"] {
    return this.exist ? this.#isAwaited : undefined;
  }

  get nextAlarm(): number {
    if (!this.exist) return Infinity;
    const { now } = this.#hosted;
    const alarmFor = ({ id, retryAt }: Waiting) => {
      if (this.isCalling(id)) return now + IN_FLIGHT_ALARM_MS;
      if (this.#allowance.isSpent) return Math.max(retryAt, this.#allowance.refilledAt);
      return retryAt > now ? retryAt : now + IN_FLIGHT_ALARM_MS;
    };
    return [...this.orders.waiting, ...this.events.waiting].reduce(
      (at, each) => Math.min(at, alarmFor(each)),
      Infinity,
    );
  }

  get nextTimer(): number {
    return this.events.nextTimer;
  }

  get isBusy(): boolean {
    return this.#runner.isBusy;
  }

  /** Queues the event for each handler that takes it, and returns whether any does. */
  add(event: SceneEvent): boolean {
    const names = this.#patterns.filter((pattern) => matches(event.type, pattern)).map(eventHandlerName);
    // A scene that runs many ticks at once may end an order before its handler has had a chance.
    if (event.type === "order.cancelled" && this.orders.handles(event.name) && !this.orders.wasCalled(event.order)) {
      names.push(orderHandlerName(event.name));
    }
    for (const name of names) {
      if (this.#depth > HOST_LIMITS.handlerDepth)
        this.noteDropped(name, "handlers and events are causing each other in a loop");
      else this.#queueOf(name).add(JSON.stringify(event), this.#hosted.now, this.#depth);
      this.#hosted.markDirty("handlerQueued");
    }
    return names.length > 0;
  }

  /** Serves a request. `depth` is 0 unless a handler sent it. */
  atDepth<T>(depth: number, serve: () => T): T {
    this.#depth = depth;
    try {
      return serve();
    } finally {
      this.#depth = 0;
    }
  }

  prepare(): void {
    if (!this.exist) return;
    this.#allowance.refill(this.#hosted.now, this.#hosted.pace.isWatched);
    this.events.prepare();
    this.orders.prepare();
  }

  store(isCheckpoint: boolean): HandlersRecord | undefined {
    this.#spill();
    const queues = this.#queues.store(isCheckpoint);
    return this.exist ? { queues, orders: this.orders.store(), allowance: this.#allowance.state } : undefined;
  }

  send(): void {
    for (const call of this.#prepared.values()) {
      const settle: Call["settle"] = (handlers, outcome) => {
        handlers.#hosted.markDirty("handlerCall");
        call.settle(handlers, outcome);
      };
      void this.#runner.run(this.#hosted.header.id, { ...call, settle });
    }
    this.#prepared.clear();
  }

  /** Undefined when the Worker has no handlers. */
  statuses(): HandlerStatus[] | undefined {
    if (!this.exist) return undefined;
    const open = this.orders.open.map(({ name }) => orderHandlerName(name));
    return this.#queues.all.map(({ length, state: { url: name, failed = 0, dropped, lastError } }) => {
      return { name, pending: length + open.filter((each) => each === name).length, failed, dropped, lastError };
    });
  }

  isCalling(id: string): boolean {
    return this.#prepared.has(id) || this.#runner.isRunning(id);
  }

  /** Ask only with a call to make. If the answer is no, an alarm is set for when there is allowance again. */
  canCall(): boolean {
    if (!this.#allowance.isSpent) return true;
    if (!this.#hasLoggedSpent)
      this.#hosted.log.warn("handlers have used up handlerCallsPerDay, so their calls are late");
    this.#hasLoggedSpent = true;
    return false;
  }

  call(call: Call): void {
    this.#allowance.use();
    this.#prepared.set(call.id, call);
    this.#hosted.markDirty("handlerCall");
  }

  abort(id: string): void {
    this.#runner.abort(id);
  }

  noteFailure(handler: string, error: unknown, fields: object): void {
    const { state } = this.#queueOf(handler);
    const cause = causeOf(error);
    state.failed = (state.failed ?? 0) + 1;
    state.lastError = cause.cause.slice(0, 500);
    this.#hosted.log.warn("a handler failed", { handler, ...fields, ...cause });
  }

  noteDropped(handler: string, cause: string, id?: string): void {
    const { state } = this.#queueOf(handler);
    state.dropped++;
    state.lastError ??= cause;
    this.#hosted.log.error("a handler's order or event was given up", { handler, id, cause });
    this.#hosted.markDirty("handlerCall");
  }

  #queueOf(name: string): PostQueue {
    return this.#queues.all.find(({ state }) => state.url === name) as PostQueue;
  }

  #spill(): void {
    const dropped = this.#queues.spill();
    if (dropped > 0) this.#hosted.log.error("the handlers' backlog is full, and events were dropped", { dropped });
  }

  readonly #isAwaited = (event: SceneEvent): boolean =>
    (event.type === "order.issued" && this.orders.handles(event.name)) ||
    this.#patterns.some((pattern) => matches(event.type, pattern));
}
