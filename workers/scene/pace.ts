import type { ClockPatch } from "../../schemas/http.ts";
import { clamp } from "../../src/core/curve.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { PaceState } from "../storage/format.ts";

const HEARTBEAT_MS = 300_000;
/** An alarm this often restarts a lost timer. It is also an incoming event, which resets the object's CPU limit. */
const WATCHDOG_MS = 30_000;
const FOLLOW_UP_MS = 200;
/** After a first burst, at most one alarm in this long: under 600 a day however short the shifts. */
const ALARM_INTERVAL_MS = 150_000;
const ALARM_BURST = 20;

export const newPace = (now: number): PaceState => ({
  anchorAt: now,
  anchorTick: 0,
  paused: false,
  speed: 1,
  lastRequestAt: now,
  lastChangeAt: now,
  slicesBehind: 0,
  slipped: 0,
  rationUsedTo: now,
});

/** Ties a scene's ticks to the wall clock: which tick is due, and when the object must next be woken. */
export class Pace {
  readonly state: PaceState;
  readonly #scene: Scene;
  #isWatched = false;

  constructor(scene: Scene, state: PaceState) {
    this.#scene = scene;
    this.state = state;
  }

  get isRunning(): boolean {
    const { mode, whenUnwatched } = this.#clock;
    return mode === "realtime" && !this.state.paused && (this.#isWatched || whenUnwatched === "run");
  }

  get isWatched(): boolean {
    return this.#isWatched;
  }

  /**
   * True when a timer runs each tick as it falls due. Otherwise ticks are run in arrears, at the next alarm or request.
   */
  get ticksOnTimer(): boolean {
    return this.#isWatched && this.isRunning;
  }

  /** Real milliseconds in a tick. */
  get tickMs(): number {
    return (this.#clock.tick * 1000) / this.state.speed;
  }

  get sleepAfterMs(): number {
    return this.#clock.sleepAfter * 1000;
  }

  /** True when the scene has had no request for `sleepAfter` seconds, and its clock has stopped. */
  isAsleep(now: number): boolean {
    return now >= this.#sleepsAt;
  }

  timeOf(tick: number | null): number {
    return tick === null ? Infinity : this.state.anchorAt + (tick - this.state.anchorTick) * this.tickMs;
  }

  /** Runs at most one slice of the ticks that are due. */
  catchUp(now: number): "current" | "behind" | "slipped" {
    const { state } = this;
    const due = this.#tickDue(now);
    if (due <= this.#scene.tick || this.#scene.advanceTo(due, HOST_LIMITS.sliceSteps)) {
      state.slicesBehind = 0;
      return "current";
    }
    if (++state.slicesBehind < HOST_LIMITS.slicesBehind) return "behind";
    state.slipped += (due - this.#scene.tick) * this.#clock.tick;
    state.slicesBehind = 0;
    this.anchor(now);
    return "slipped";
  }

  /** Real milliseconds by which the scene trails the clock. */
  lag(now: number): number {
    return (this.#tickDue(now) - this.#scene.tick) * this.tickMs;
  }

  /**
   * The fraction of the current tick that has passed. Anchoring keeps it, or frequent clock changes would stop time.
   */
  partOfTick(now: number): number {
    return this.isRunning ? clamp((now - this.timeOf(this.#scene.tick)) / this.tickMs, 0, 1) : 0;
  }

  /** Pins the scene's current tick, plus `part` of a tick, to the wall time `now`. */
  anchor(now: number, part = 0): void {
    // At a speed near 0, `tickMs` may be huge or infinite, so the offset is capped.
    this.state.anchorAt = now - (part > 0 ? Math.min(part * this.tickMs, this.sleepAfterMs) : 0);
    this.state.anchorTick = this.#scene.tick;
  }

  change({ paused = this.state.paused, speed = this.state.speed }: ClockPatch, now: number): void {
    if (paused === this.state.paused && speed === this.state.speed) return;
    const part = this.partOfTick(now);
    Object.assign(this.state, { paused, speed });
    this.anchor(now, part);
  }

  setWatched(isWatched: boolean, now: number): void {
    if (!this.isRunning) this.anchor(now);
    this.#isWatched = isWatched;
  }

  /** Call after catching up. A scene that had gone to sleep does not make up the time that it slept. */
  noteRequest(now: number): void {
    if (now > this.#sleepsAt) this.anchor(now);
    this.state.lastRequestAt = Math.max(now, this.state.lastRequestAt);
  }

  /** Call only for a user's request. If a webhook's report counted, a world could keep itself awake for ever. */
  noteChange(now: number): void {
    this.state.lastChangeAt = now;
  }

  noteAlarm(now: number): void {
    if (this.state.slicesBehind > 0 || this.ticksOnTimer) return;
    const usedTo = Math.max(this.state.rationUsedTo, now) + ALARM_INTERVAL_MS;
    this.state.rationUsedTo = Math.min(usedTo, now + ALARM_BURST * ALARM_INTERVAL_MS);
  }

  /** The time of the next shift change or heartbeat; Infinity when there is nothing to wake for. */
  nextAlarm(now: number): number {
    if (!this.isRunning) return Infinity;
    if (this.state.slicesBehind > 0) return now;
    if (this.ticksOnTimer) return now + WATCHDOG_MS;
    if (this.isAsleep(now)) return Infinity;
    const due = this.timeOf(this.#scene.nextDueTick());
    const heartbeat = Math.max(now + HEARTBEAT_MS, due);
    const wanted = Math.min(heartbeat, this.timeOf(this.#scene.nextShiftTick()));
    if (wanted === Infinity) return Infinity;
    const earliestAllowed = this.state.rationUsedTo - (ALARM_BURST - 1) * ALARM_INTERVAL_MS;
    return Math.min(Math.max(wanted, earliestAllowed, now), this.#followUp(due, now), this.#sleepsAt);
  }

  /** Webhooks should soon hear what a user's change led to, so wakes follow the change closely, then back off. */
  #followUp(due: number, now: number): number {
    if (this.#scene.world.definition.webhooks.length === 0) return Infinity;
    const gap = Math.max(FOLLOW_UP_MS, now - this.state.lastChangeAt);
    return gap < HEARTBEAT_MS ? Math.max(due, now + gap) : Infinity;
  }

  get #clock() {
    return this.#scene.world.definition.clock;
  }

  get #sleepsAt(): number {
    return this.state.lastRequestAt + this.sleepAfterMs;
  }

  #tickDue(now: number): number {
    if (!this.isRunning) return this.#scene.tick;
    const elapsed = Math.min(now, this.#sleepsAt) - this.state.anchorAt;
    return this.state.anchorTick + Math.floor(elapsed / this.tickMs + 1e-6);
  }
}
