import type { ClockPatch } from "../../schemas/http.ts";
import { clamp } from "../../src/core/curve.ts";
import type { Scene } from "../../src/scene/scene.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { PaceState } from "../storage/format.ts";

/** After a change, each agent is taken to need this many steps a second, until the next ticks have been measured. */
const GUESSED_STEPS_PER_AGENT = 150;
/** The most that one measurement counts for, so that a short lull does not erase the estimate. */
const HEAVIEST_SAMPLE = 0.75;
/** A burst of work, such as a rush hour, may fill this many slices without being taken for the scene's usual load. */
const BURST_SLICES = 3;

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

/** Ties a scene's ticks to the wall clock: which tick is due, and how much work the ticks are. */
export class Pace {
  readonly state: PaceState;
  readonly #scene: Scene;
  #isWatched = false;
  /** The ticks that the last slice left undone. */
  #backlog = 0;

  constructor(scene: Scene, state: PaceState) {
    this.#scene = scene;
    this.state = state;
    // A new scene has run only its first tick, which is seldom lighter than the rest.
    state.stepsPerSecond ??= scene.steps / this.#clock.tick;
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

  /** At least two ticks after the last request, or the scene would fall asleep between ticks and never reach the next. */
  get sleepsAt(): number {
    return this.state.lastRequestAt + Math.max(this.sleepAfterMs, 2 * this.tickMs);
  }

  /** The engine steps that a real millisecond is expected to bring. */
  get stepsPerMs(): number {
    return ((this.state.stepsPerSecond ?? 0) * this.state.speed) / 1000;
  }

  /** True when the scene has had no request for `sleepAfter` seconds, and its clock has stopped. */
  isAsleep(now: number): boolean {
    return now >= this.sleepsAt;
  }

  timeOf(tick: number | null): number {
    return tick === null ? Infinity : this.state.anchorAt + (tick - this.state.anchorTick) * this.tickMs;
  }

  tickDue(now: number): number {
    if (!this.isRunning) return this.#scene.tick;
    const elapsed = Math.min(now, this.sleepsAt) - this.state.anchorAt;
    return this.state.anchorTick + Math.floor(elapsed / this.tickMs + 1e-6);
  }

  /** Runs at most one slice of the ticks that are due. */
  catchUp(now: number): "current" | "behind" | "slipped" {
    const { state } = this;
    const due = this.tickDue(now);
    if (due > this.#scene.tick) this.#runSlice(due);
    this.#backlog = Math.max(0, due - this.#scene.tick);
    if (this.#backlog === 0) {
      state.slicesBehind = 0;
      return "current";
    }
    const slicesLeft = HOST_LIMITS.slicesBehind - ++state.slicesBehind;
    const slicesNeeded = (this.#backlog * this.tickMs * this.stepsPerMs) / HOST_LIMITS.sliceSteps;
    if (slicesLeft > 0 && (state.slicesBehind <= BURST_SLICES || slicesNeeded <= slicesLeft)) return "behind";
    state.slippedAt = now;
    this.anchor(now);
    return "slipped";
  }

  /**
   * The fraction of the current tick that has passed. Anchoring keeps it, or frequent clock changes would stop time.
   */
  partOfTick(now: number): number {
    return this.isRunning ? clamp((now - this.timeOf(this.#scene.tick)) / this.tickMs, 0, 1) : 0;
  }

  /** Pins the scene's current tick, plus `part` of a tick, to the wall time `now`. Any backlog is given up. */
  anchor(now: number, part = 0): void {
    this.state.slipped += this.#backlog * this.#clock.tick;
    this.state.slicesBehind = 0;
    this.#backlog = 0;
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
    if (now > this.sleepsAt) this.anchor(now);
    this.state.lastRequestAt = Math.max(now, this.state.lastRequestAt);
  }

  /** Call only for a user's request. If a webhook's report counted, a world could keep itself awake for ever. */
  noteChange(now: number): void {
    this.state.lastChangeAt = now;
  }

  /** Call when a command, a world or a save has changed what the scene will do. */
  forgetForecasts(): void {
    this.state.quietUntil = 0;
    this.#expectMoreWork();
  }

  #runSlice(due: number): void {
    const scene = this.#scene;
    const { t, steps: stepsBefore } = scene;
    const shiftTick = scene.nextShiftTick() ?? Infinity;
    scene.advanceTo(due, HOST_LIMITS.sliceSteps);
    const [seconds, steps, estimate] = [scene.t - t, scene.steps - stepsBefore, this.state.stepsPerSecond ?? 0];
    // A moving average, in which a sample weighs as much as the work that it covers or was expected to cover.
    const weight = Math.min(HEAVIEST_SAMPLE, Math.max(steps, estimate * seconds) / HOST_LIMITS.wakeSteps);
    this.state.stepsPerSecond = estimate + weight * (steps / seconds - estimate);
    // A quiet night says nothing about the morning.
    if (shiftTick <= scene.tick) this.#expectMoreWork();
  }

  #expectMoreWork(): void {
    const guess = this.#scene.population * GUESSED_STEPS_PER_AGENT;
    this.state.stepsPerSecond = Math.max(this.state.stepsPerSecond ?? 0, guess);
  }

  get #clock() {
    return this.#scene.world.definition.clock;
  }
}
