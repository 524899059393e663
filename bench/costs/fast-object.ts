import { setImmediate } from "node:timers/promises";
import { consoleLog } from "../../workers/core/log.ts";
import type { Platform, Socket } from "../../workers/core/platform.ts";
import { SceneHost } from "../../workers/host/scene-host.ts";

const HIBERNATES_AFTER_MS = 10_000;

/** The real host on a clock that jumps from one timer or alarm to the next, with its rows in memory. */
export class FastObject {
  now = Date.UTC(2030, 0, 1);
  readonly sockets: Socket[] = [];
  /** Called whenever the host lets other work run. */
  onTurn = () => {};
  private readonly rows = new Map<number, Uint8Array>();
  private readonly sortedIds: number[] = [];
  private readonly timers = new Set<{ at: number; work(): void }>();
  private alarmAt: number | null = null;
  private ids = 0;
  private awake: SceneHost | undefined;

  get host(): SceneHost {
    this.awake ??= new SceneHost(this.platform());
    return this.awake;
  }

  evict(): void {
    this.awake = undefined;
    this.timers.clear();
  }

  async wait(ms: number): Promise<void> {
    const until = this.now + ms;
    for (;;) {
      await setImmediate();
      this.onTurn();
      const [timer] = [...this.timers].sort((a, b) => a.at - b.at);
      const at = Math.min(timer?.at ?? Number.POSITIVE_INFINITY, this.alarmAt ?? Number.POSITIVE_INFINITY);
      if (!timer && Math.min(at, until) - this.now >= HIBERNATES_AFTER_MS) this.awake = undefined;
      this.now = Math.max(this.now, Math.min(at, until));
      if (at > until) return;
      if (timer?.at === at && this.timers.delete(timer)) timer.work();
      else {
        this.alarmAt = null;
        void this.host.alarm();
      }
    }
  }

  private platform(): Platform {
    const { rows, sortedIds: ids } = this;
    /** A binary search, so that a read costs no more in a large table than it does in SQLite. */
    const placeOf = (id: number) => {
      let [low, high] = [0, ids.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        [low, high] = (ids[middle] as number) < id ? [middle + 1, high] : [low, middle];
      }
      return low;
    };
    const remove = (from: number, to: number) =>
      ids.splice(placeOf(from), placeOf(to) - placeOf(from)).filter((id) => rows.delete(id)).length;
    const between = (from: number, to: number) => ids.slice(placeOf(from), placeOf(to));
    const unused = () => Promise.reject(new Error("the town calls nobody"));
    return {
      rows: {
        read: (from, to) => between(from, to).map((id) => rows.get(id) as Uint8Array),
        write: (id, bytes) => {
          if (!rows.has(id)) ids.splice(placeOf(id), 0, id);
          rows.set(id, bytes.slice());
        },
        delete: remove,
        transaction: (writes) => writes(),
        sync: async () => {},
        deleteAll: async () => void remove(Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY),
      },
      alarm: {
        set: (at) => {
          this.alarmAt = at;
        },
      },
      clock: {
        now: () => this.now,
        after: (ms, work) => {
          const timer = { at: this.now + ms, work };
          this.timers.add(timer);
          return () => void this.timers.delete(timer);
        },
      },
      listing: { doubt: async () => {}, settle: async () => {} },
      poster: { problemWith: () => undefined, post: unused },
      ask: unused,
      openSockets: () => this.sockets,
      uniqueId: () => `id${++this.ids}-`,
      log: consoleLog,
    };
  }
}
