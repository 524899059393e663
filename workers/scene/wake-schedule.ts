import type { Scene } from "../../src/scene/scene.ts";
import { HOST_LIMITS, STEPS_PER_MS } from "../core/limits.ts";
import { LookAhead } from "./look-ahead.ts";
import type { Pace } from "./pace.ts";

const HEARTBEAT_MS = 300_000;
/** An alarm this often restarts a lost timer. It is also an incoming event, which resets the object's CPU limit. */
const WATCHDOG_MS = 30_000;
/** After a first burst, shifts wake a scene at most this often: under 600 times a day, however short they are. */
const ALARM_INTERVAL_MS = 150_000;
const ALARM_BURST = 20;

/** Decides when a scene's ticks next need an alarm. */
export class WakeSchedule {
  readonly lookAhead: LookAhead;
  readonly #scene: Scene;
  readonly #pace: Pace;

  constructor(scene: Scene, pace: Pace) {
    this.lookAhead = new LookAhead(scene, pace);
    this.#scene = scene;
    this.#pace = pace;
  }

  noteAlarm(now: number): void {
    const { state, ticksOnTimer } = this.#pace;
    this.lookAhead.noteAlarm();
    if (state.slicesBehind > 0 || ticksOnTimer) return;
    const usedTo = Math.max(state.rationUsedTo, now) + ALARM_INTERVAL_MS;
    state.rationUsedTo = Math.min(usedTo, now + ALARM_BURST * ALARM_INTERVAL_MS);
  }

  /** Call once for each commit. Returns Infinity when there is nothing to wake for. */
  nextAlarm(now: number, areOutputsWaiting: boolean): number {
    const pace = this.#pace;
    const { slicesBehind, slippedAt = -Infinity } = pace.state;
    this.lookAhead.endBatch(now, areOutputsWaiting);
    if (!pace.isRunning) return Infinity;
    if (slicesBehind > 0) return now;
    if (pace.ticksOnTimer) return now + WATCHDOG_MS;
    if (pace.isAsleep(now)) return Infinity;
    // A scene that cannot keep pace rests, or it would be billed for a whole core.
    if (now < slippedAt + HEARTBEAT_MS && pace.stepsPerMs > STEPS_PER_MS / 2) return slippedAt + HEARTBEAT_MS;
    const wanted = this.#nextRoutineWake(now);
    if (wanted === Infinity) return Infinity;
    const latest = Math.min(wanted, pace.sleepsAt);
    return Math.min(latest, this.lookAhead.nextAlarm(now, latest));
  }

  /** The next heartbeat or shift change, or sooner if the ticks until then would be too much work for one wake. */
  #nextRoutineWake(now: number): number {
    const pace = this.#pace;
    const interval = Math.min(HEARTBEAT_MS, HOST_LIMITS.wakeSteps / pace.stepsPerMs);
    const heartbeat = Math.max(now + interval, pace.timeOf(this.#scene.nextDueTick()));
    const earliestAllowed = pace.state.rationUsedTo - (ALARM_BURST - 1) * ALARM_INTERVAL_MS;
    return Math.min(heartbeat, Math.max(pace.timeOf(this.#scene.nextShiftTick()), earliestAllowed, now));
  }
}
