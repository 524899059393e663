import type { SceneEvent } from "../../schemas/events.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { HOST_LIMITS, STEPS_PER_MS } from "../core/limits.ts";
import type { Output } from "./output.ts";
import type { Pace } from "./pace.ts";

const DAY_MS = 86_400_000;
/** Events that are closer together than this share a wake. It is also the least time between two look-aheads. */
const POLL_MS = 1_000;
/** How soon after a user's change the scene is woken, to send what the change led to. */
const FOLLOW_UP_MS = 200;
/** A user's next change wastes a look-ahead, so one reaches only this many times as far as the last change is old. */
const REACH = 4;
/** Every look-ahead reloads every agent, so a shorter reach than this for each agent is covered by polling. */
const LEAST_REACH_MS_PER_AGENT = 1;
/** A wake that would compute for longer than this is preceded by another, so that it does not delay its event. */
const PROMPT_WORK_MS = 500;

/** Wakes an unwatched scene on the tick of the next event that an output awaits, up to `clock.wakesPerDay` times. */
export class LookAhead {
  readonly #scene: Scene;
  readonly #pace: Pace;
  #outputs: readonly Output[] = [];
  #batch = { isAlarm: false, hasAwaitedEvent: false };
  /** The last batch left something to be sent. A look-ahead would delay it, and its reply may change the future. */
  #isSending = false;
  #lookedAt = -Infinity;

  constructor(scene: Scene, pace: Pace) {
    this.#scene = scene;
    this.#pace = pace;
    scene.listen((event) => {
      this.#batch.hasAwaitedEvent ||= this.#isAwaited(event);
    });
  }

  /** The wall time before which no awaited event comes. It is in the past when the scene must look ahead again. */
  get quietUntil(): number {
    return this.#pace.timeOf(this.#pace.state.quietUntil ?? 0);
  }

  setOutputs(outputs: readonly Output[]): void {
    this.#outputs = outputs;
  }

  noteAlarm(): void {
    this.#batch.isAlarm = true;
  }

  /** Counts the batch against the day's wakes, if it was a wake that found something to send. */
  endBatch(now: number, areOutputsWaiting: boolean): void {
    const { isAlarm, hasAwaitedEvent } = this.#batch;
    this.#batch = { isAlarm: false, hasAwaitedEvent: false };
    this.#isSending = hasAwaitedEvent || (areOutputsWaiting && !isAlarm);
    if (!isAlarm || !hasAwaitedEvent || this.#pace.ticksOnTimer) return;
    const { count, until } = this.#wakesToday(now);
    this.#pace.state.outputWakes = { count: count + 1, until };
  }

  /** May run the scene ahead, though no further than `latest`, when it will be woken anyway. */
  nextAlarm(now: number, latest: number): number {
    if (!this.#outputs.some(({ awaits }) => awaits)) return Infinity;
    const pace = this.#pace;
    const due = pace.timeOf(this.#scene.nextDueTick());
    const reach = Math.max(FOLLOW_UP_MS, REACH * (now - pace.state.lastChangeAt));
    const { count, until } = this.#wakesToday(now);
    if (count >= this.#scene.world.definition.clock.wakesPerDay) return Math.max(due, Math.min(now + reach, until));
    const horizon = Math.min(latest, now + reach);
    if (due < horizon && this.#shouldLook(now, reach)) this.#look(now, horizon);
    return Math.max(due, this.quietUntil, now + Math.min(reach, POLL_MS));
  }

  #wakesToday(now: number): { count: number; until: number } {
    const { outputWakes } = this.#pace.state;
    return outputWakes && now < outputWakes.until ? outputWakes : { count: 0, until: now + DAY_MS };
  }

  #shouldLook(now: number, reach: number): boolean {
    const scene = this.#scene;
    if ((this.#pace.state.quietUntil ?? 0) > scene.tick) return false;
    if (this.#isSending || Math.abs(now - this.#lookedAt) < POLL_MS) return false;
    return reach > Math.max(POLL_MS, scene.population * LEAST_REACH_MS_PER_AGENT);
  }

  #look(now: number, horizon: number): void {
    const scene = this.#scene;
    const pace = this.#pace;
    const stepsBefore = scene.steps;
    const reached = scene.lookAhead(pace.tickDue(horizon), HOST_LIMITS.wakeSteps, this.#isAwaited);
    const workMs = (scene.steps - stepsBefore) / STEPS_PER_MS;
    const ticksEarly = workMs > PROMPT_WORK_MS ? Math.min((2 * workMs) / pace.tickMs, (reached - scene.tick) / 2) : 0;
    pace.state.quietUntil = reached - Math.floor(ticksEarly);
    this.#lookedAt = now;
  }

  readonly #isAwaited = (event: SceneEvent): boolean => this.#outputs.some(({ awaits }) => awaits?.(event));
}
