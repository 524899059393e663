import assert from "node:assert/strict";
import fc from "fast-check";
import { clientKeyFor } from "../../../workers/core/idempotency.ts";
import { commanding, putting, reading } from "../support/asks.ts";
import { Cloud } from "./cloud.ts";
import { fault, often, step } from "./histories.ts";

const scene = "town";
const CLERKS = ["ann", "bo", "cy"];

/** Each request to a clerk is one order, whose report sets `paid`, and then one event. */
const worldOf = (mode, isLarge) => ({
  clock: { mode },
  blackboard: { asked: 0, done: 0, paid: 0, total: 0 },
  shared: Object.fromEntries(isLarge ? [1, 2, 3, 4, 5].map((n) => [`page${n}`, "x".repeat(55_000)]) : []),
  jobs: {
    clerk: {
      duties: [
        {
          steps: [
            { select: [{ when: "asked > done", check: true }, { idle: 1e6 }] },
            { order: "pay", with: { n: "done + 1" } },
            { set: { total: "total + paid", paid: 0, done: "done + 1" } },
            { emit: "paid", data: { n: "done" } },
          ],
        },
      ],
    },
  },
  archetypes: { clerk: { job: "clerk", on: { ask: [{ set: { asked: "asked + 1" } }] } } },
  agents: CLERKS.map((id) => ({ id, archetype: "clerk" })),
});

export const MISHAPS = ["throws", "hangs", "slow", "badReport"];

export const handlerHistory = fc.record({
  mode: fc.constantFrom("manual", "realtime"),
  isLarge: fc.boolean(),
  /** What befalls the first attempts of the next orders and events. */
  mishaps: fc.array(fc.constantFrom("fine", ...MISHAPS), { maxLength: 12 }),
  steps: fc.array(
    fc.oneof(
      often(4, step("ask", { agent: fc.constantFrom(...CLERKS), fault })),
      often(4, step("wait", { ms: fc.constantFrom(50, 700, 6_000, 40_000), fault })),
      often(2, step("evict")),
      step("ringAgain", { fault }),
    ),
    { maxLength: 25, size: "max" },
  ),
});

/** Plays a history against the real host, with handlers that go wrong too. */
export class HandlerLife {
  readonly cloud = new Cloud();
  readonly #object = this.cloud.object(scene);
  readonly #history;
  readonly #asked = Object.fromEntries(CLERKS.map((id) => [id, 0]));
  /** Every call, repeats included. */
  readonly #calls = { orders: [], events: [] };
  #keys = 0;

  constructor(history) {
    this.#history = history;
    const mishaps = [...history.mishaps];
    const handler =
      (calls, answerOf) =>
      async (subject, { id, attempt }) => {
        calls.push({ id, subject: structuredClone(subject) });
        const mishap = (attempt === 1 && mishaps.shift()) || "fine";
        this.cloud.count(mishap);
        if (mishap === "throws") throw new Error("a handler's own fault");
        if (mishap === "hangs") await new Promise(() => {});
        if (mishap === "slow") await new Promise((resolve) => this.cloud.after(5_000, resolve));
        return mishap === "badReport" ? { blackboard: { payd: 1 } } : answerOf(subject);
      };
    this.cloud.handlers = {
      orders: { pay: handler(this.#calls.orders, (order) => ({ blackboard: { paid: order.with.n } })) },
      events: { emitted: handler(this.#calls.events, () => {}) },
    };
  }

  async play(): Promise<void> {
    const { cloud } = this;
    const { mode, isLarge, steps } = this.#history;
    assert.equal((await cloud.call(scene, putting(worldOf(mode, isLarge)))).detail, undefined);
    for (const each of steps) {
      this.#object.fault = each.fault && { ...each.fault };
      await this[each.do](each);
      await cloud.wait(0);
      this.#object.fault = undefined;
    }
    // A scene on the wall clock must finish with no request to help it.
    for (let i = 0; i < steps.length + 4; i++) await this.wait({ ms: 100_000 });
    const callsMade = structuredClone(this.#calls);
    this.evict();
    await this.#checkBooks();
    assert.deepEqual(this.#calls, callsMade, "a replay called a handler");
  }

  ask({ agent }): Promise<void> {
    this.#asked[agent]++;
    return this.#change(commanding({ type: "signal", agent, body: { name: "ask" } }));
  }

  async wait({ ms }): Promise<void> {
    if (this.#history.mode === "manual") await this.#change({ type: "advance", seconds: 1 });
    await this.cloud.wait(ms);
  }

  evict(): void {
    this.#object.stop();
  }

  ringAgain(): void {
    void this.#object.ring();
  }

  async #change(ask): Promise<void> {
    const once = clientKeyFor(`change${++this.#keys}`, ask, undefined);
    for (let tries = 0; (await this.cloud.call(scene, ask, once)).status !== 200; tries++) assert.ok(tries < 3);
  }

  async #checkBooks(): Promise<void> {
    const read = async (of, more?) => (await this.cloud.call(scene, reading(of, more))).body;
    for (const { pending, dropped } of (await read("scene")).handlers) assert.deepEqual([pending, dropped], [0, 0]);
    const [orders, events] = [this.#calls.orders, this.#calls.events].map(withoutRepeats);
    const stored = (await read("events")).events.filter(({ type }) => type === "emitted");
    assert.deepEqual(events, stored, "events were skipped, made up or out of order");
    for (const [id, asked] of Object.entries(this.#asked)) {
      const numbers = Array.from({ length: asked }, (_, i) => i + 1);
      assert.deepEqual(
        orders.flatMap((order) => (order.agent === id ? order.with.n : [])),
        numbers,
      );
      const { total, paid } = (await read("agent", { id })).blackboard;
      assert.deepEqual([total, paid], [(asked * (asked + 1)) / 2, 0], "a report was lost or applied twice");
    }
  }
}

function withoutRepeats(calls) {
  const subjects = new Map();
  for (const { id, subject } of calls) {
    assert.deepEqual(subject, subjects.get(id) ?? subject, `two calls share the id ${id}`);
    subjects.set(id, subject);
  }
  return [...subjects.values()];
}
