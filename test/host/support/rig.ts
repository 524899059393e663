import { Logger } from "../../../workers/core/log.ts";
import type { Platform } from "../../../workers/core/platform.ts";
import { type Fault, sendWith } from "./faults.ts";

const HIBERNATES_AFTER_MS = 10_000;

export interface RigSettings {
  /** Set, it makes the clock hand-wound. */
  now?: number;
  failingWrites?: number;
  /** Wakes that are killed, as for CPU or memory. */
  killedWakes?: number;
  env?: Record<string, string>;
  bundled?: string;
  /** What befalls each of its next calls to another object. */
  faults?: (Fault | null)[];
  /** Every call to another object is lost. */
  isCutOff?: boolean;
  /** It answers this type of request with an empty success, as 0.1.0 answers any that it does not know. */
  ignores?: string;
}

/** Stands between the host and one real Durable Object: counts rows, causes faults, and may take over the clock. */
export class Rig {
  readonly settings: RigSettings = {};
  readonly logs: string[] = [];
  readonly timers = new Set<{ at: number; work(): unknown }>();
  alarmAt: number | null = null;
  rowsWritten = 0;
  messages = 0;
  /** Every request that it has made of another object. */
  readonly sent = [];
  readonly #running = new Set<Promise<unknown>>();

  fit(real: Platform, ctx, env): Platform {
    const { settings } = this;
    const { rows } = real;
    this.timers.clear();
    this.#running.clear();
    return {
      ...real,
      log: new Logger((entry) => this.logs.push(JSON.stringify(entry))),
      ask: (request) => {
        this.sent.push(structuredClone(request));
        const fault = settings.isCutOff ? "the request is lost" : settings.faults?.shift();
        if (fault === "the call hangs") return new Promise(() => {});
        const answer = sendWith(fault, () => real.ask(request), ctx, env.SCENES.getByName(request.scene));
        if (fault === "the sender cannot store the answer")
          answer.then(() => Object.assign(settings, { failingWrites: 1 }));
        // One more turn lets the host take the answer in.
        this.#track(answer.catch(() => {}).then(() => scheduler.wait(0)));
        return answer;
      },
      clock: {
        now: () => settings.now ?? real.clock.now(),
        after: (ms, work) => (settings.now === undefined ? real.clock.after(ms, work) : this.#after(ms, work)),
      },
      alarm: {
        set: (at) => {
          this.rowsWritten++;
          this.alarmAt = at;
          if (settings.now === undefined) real.alarm.set(at);
        },
      },
      rows: {
        read: (from, to) => rows.read(from, to),
        deleteAll: () => rows.deleteAll(),
        write: (id, bytes) => {
          this.rowsWritten++;
          rows.write(id, bytes);
        },
        delete: (from, to) => {
          const count = rows.delete(from, to);
          this.rowsWritten += count;
          return count;
        },
        transaction: (writes) =>
          rows.transaction(() => {
            writes();
            if (this.#use("failingWrites")) throw new Error("the disk is full");
          }),
        sync: async () => {
          await rows.sync();
          if (this.#use("killedWakes")) ctx.abort("killed by a test");
        },
      },
    };
  }

  async waitUntil(until: number, ring: () => Promise<void>, hibernate: () => void): Promise<void> {
    const { settings } = this;
    for (;;) {
      while (this.#running.size > 0) await Promise.all(this.#running);
      const [timer] = [...this.timers].sort((a, b) => a.at - b.at);
      const at = Math.min(timer?.at ?? Infinity, this.alarmAt ?? Infinity);
      if (!timer && Math.min(at, until) - settings.now >= HIBERNATES_AFTER_MS) hibernate();
      settings.now = Math.max(settings.now, Math.min(at, until));
      if (at > until) return;
      if (timer?.at === at) {
        this.timers.delete(timer);
        timer.work();
      } else {
        this.alarmAt = null;
        await ring();
      }
    }
  }

  #after(ms: number, work: () => unknown): () => void {
    if (ms === 0) {
      this.#track(Promise.resolve().then(work));
      return () => {};
    }
    const timer = { at: this.settings.now + ms, work };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  #track(work: Promise<unknown>): void {
    const running = work.then(() => this.#running.delete(running));
    this.#running.add(running);
  }

  #use(fault: "failingWrites" | "killedWakes"): boolean {
    if (!this.settings[fault]) return false;
    this.settings[fault]--;
    return true;
  }
}
