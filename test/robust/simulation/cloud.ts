import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import type { PostOutcome, WebhookPost } from "../../../workers/core/platform.ts";
import type { Answer, SceneRequest } from "../../../workers/core/protocol.ts";
import type { HandlerOptions } from "../../../workers/handlers/options.ts";
import { INJECTED, type Outcome, SimulatedObject } from "./simulated-object.ts";

/** More timers and alarms than this in one wait is a spin, and so a runaway bill. */
const MOST_WAKES = 5_000;
const POST_MS = 40;
const PATIENCE_MS = 60_000;

/** What becomes of a call from one object to another. */
export const PASSAGES = ["fine", "lostOnTheWay", "answerLost", "late", "repeatedLater"] as const;

/** Everything outside the host: a wall clock, objects, and the network between them. Nothing in it is random. */
export class Cloud {
  now = Date.UTC(2030, 0, 1);
  readonly logs: string[] = [];
  /** What the webhook's receiver has been sent, repeats included. */
  readonly posts: WebhookPost[] = [];
  receiver: "up" | "down" | "answerLost" = "up";
  /** For the next calls between objects. After these, they are fine. */
  passages: (typeof PASSAGES)[number][] = [];
  latencyMs = 0;
  /** The Worker's own handlers. */
  handlers: HandlerOptions | undefined;
  /** The most calls in one chain from object to object. */
  deepestCall = 0;
  /** How often each fault has really struck. */
  readonly counts: Record<string, number> = {};

  readonly #objects = new Map<string, SimulatedObject>();
  #timers: { at: number; work(): unknown; owner?: SimulatedObject }[] = [];
  #ids = 0;

  constructor(public extensions = {}) {}

  object(scene: string): SimulatedObject {
    if (!this.#objects.has(scene)) this.#objects.set(scene, new SimulatedObject(this));
    return this.#objects.get(scene);
  }

  uniqueId(): string {
    return `u${++this.#ids}-`;
  }

  count(what: string): void {
    this.counts[what] = (this.counts[what] ?? 0) + 1;
  }

  after(ms: number, work: () => unknown, owner?: SimulatedObject, place: "first" | "last" = "last"): () => void {
    const timer = { at: ms === 0 ? -Infinity : this.now + ms, work, owner };
    this.#timers.splice(place === "first" ? 0 : this.#timers.length, 0, timer);
    return () => {
      this.#timers = this.#timers.filter((other) => other !== timer);
    };
  }

  hasTimers(owner: SimulatedObject): boolean {
    return this.#timers.some((timer) => timer.owner === owner);
  }

  cancelTimers(owner: SimulatedObject): void {
    this.#timers = this.#timers.filter((timer) => timer.owner !== owner);
  }

  /** Sends requests at one moment, so that those for one scene share a batch. */
  async send(requests: SceneRequest[], patienceMs = 0): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    for (const [i, request] of requests.entries()) {
      void this.object(request.scene)
        .ask(request)
        .then((outcome) => (outcomes[i] = outcome));
    }
    const isAnswered = () => requests.every((_, i) => outcomes[i]);
    await this.wait(0);
    for (let waited = 0; !isAnswered() && waited < patienceMs; waited += 1_000) await this.wait(1_000);
    assert.ok(isAnswered(), "a request was never answered");
    return outcomes;
  }

  /** One request, with its body read. Its `status` is 0 if no answer was heard. */
  async call(scene: string, ask, once?) {
    const [{ answer, isHeard }] = await this.send([{ scene, ask, once }], PATIENCE_MS);
    if (!isHeard) return { status: 0 };
    return answer.ok ? { status: 200, body: answer.body && JSON.parse(answer.body) } : answer;
  }

  /** Lets time pass, with each timer at its time. Alarms that are `held` ring late, in the next wait. */
  async wait(ms: number, alarms: "rung" | "held" | "lost" = ms === 0 ? "held" : "rung"): Promise<void> {
    const until = this.now + ms;
    for (let wakes = 0; wakes < MOST_WAKES; wakes++) {
      await setImmediate();
      const ringing = alarms === "held" ? [] : [...this.#objects.values()].filter(({ alarmAt }) => alarmAt !== null);
      const due = [...this.#timers, ...ringing.map((object) => this.#alarmOf(object, alarms === "lost"))];
      const next = due.reduce((first, each) => (each.at < first.at ? each : first), { at: Infinity, work() {} });
      this.now = Math.max(this.now, Math.min(next.at, until));
      if (next.at > until) return this.#checkLogs();
      this.#timers = this.#timers.filter((timer) => timer !== next);
      next.work();
    }
    assert.fail(`over ${MOST_WAKES} timers and alarms in ${ms} ms`);
  }

  async post(post: WebhookPost): Promise<PostOutcome> {
    const { receiver } = this;
    if (receiver !== "down") this.posts.push(post);
    await this.#sleep(POST_MS);
    return receiver === "up" ? { answer: "OK" } : { error: "no answer" };
  }

  async relay(request: SceneRequest, depth: number): Promise<Answer> {
    this.deepestCall = Math.max(this.deepestCall, depth);
    const passage = this.passages.shift() ?? "fine";
    const deliver = () => this.object(request.scene).ask(request, depth);
    this.count(passage);
    if (passage === "repeatedLater") this.after(45_000, deliver);
    await this.#sleep(passage === "late" ? 70_000 : this.latencyMs);
    const outcome = passage === "lostOnTheWay" ? undefined : await deliver();
    if (!outcome?.isHeard || passage === "answerLost") throw new Error(INJECTED);
    return outcome.answer;
  }

  #sleep(ms: number): Promise<void> {
    return new Promise((resolve) => this.after(ms, resolve));
  }

  #alarmOf(object: SimulatedObject, isLost: boolean) {
    const work = () => {
      object.alarmAt = null;
      this.count(isLost ? "lostAlarm" : "alarm");
      if (!isLost) void object.ring();
    };
    return { at: object.alarmAt, work };
  }

  #checkLogs(): void {
    const surprise = this.logs.find((line) => line.includes("unexpected error") && !line.includes(INJECTED));
    assert.equal(surprise, undefined);
  }
}
