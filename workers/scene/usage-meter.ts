import type { Usage } from "../../schemas/http.ts";
import { STEPS_PER_MS } from "../core/limits.ts";
import type { Counters } from "../storage/format.ts";

/** Cloudflare's prices in US dollars. An object is billed as 128 MB while it is awake. */
export const PRICE = { request: 0.15e-6, message: 0.15e-6 / 20, row: 1e-6, awakeSecond: 12.5e-6 * 0.128 };

const HOUR_MS = 3_600_000;
const MONTH_MS = 30 * 24 * HOUR_MS;

export const newCounters = (now: number): Counters => ({
  since: now,
  requests: 0,
  messages: 0,
  alarms: 0,
  rowsWritten: 0,
  awakeMs: 0,
});

/** Counts what a scene is billed for. */
export class UsageMeter {
  readonly counters: Counters;
  #steps: number;
  /** The time up to which `awakeMs` has been counted. Undefined while nothing keeps the object awake. */
  #countedTo: number | undefined;

  constructor(counters: Counters, steps: number) {
    this.counters = counters;
    this.#steps = steps;
  }

  wake(now: number): void {
    this.#countedTo ??= now;
  }

  countWork(now: number, steps: number): void {
    this.counters.awakeMs += Math.max(now - (this.#countedTo ?? now), (steps - this.#steps) / STEPS_PER_MS);
    this.#countedTo = now;
    this.#steps = steps;
  }

  sleep(): void {
    this.#countedTo = undefined;
  }

  usage(now: number): Usage {
    const { since, awakeMs, ...counts } = this.counters;
    const awakeSeconds = Math.round(awakeMs) / 1000;
    const cost =
      (counts.requests + counts.alarms) * PRICE.request +
      counts.messages * PRICE.message +
      counts.rowsWritten * PRICE.row +
      awakeSeconds * PRICE.awakeSecond;
    // Project from at least an hour, since a scene's first seconds say little about a month.
    const monthly = (cost * MONTH_MS) / Math.max(now - since, HOUR_MS);
    const monthlyCost = Math.round(monthly * 1e4) / 1e4;
    return { since: new Date(since).toISOString(), ...counts, awakeSeconds, monthlyCost };
  }
}
