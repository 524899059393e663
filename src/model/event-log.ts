import type { Json } from "../../schemas/common.ts";
import type { EventPage, SceneEvent } from "../../schemas/events.ts";
import { LIMITS } from "../core/limits.ts";
import { storedSize } from "./stored-size.ts";
import type { Tracer } from "./tracer.ts";

/** An event without its `seq`, `t` and `agent`. */
export type EventBody = SceneEvent extends infer E
  ? E extends unknown
    ? Omit<E, "seq" | "t" | "agent">
    : never
  : never;

export interface EventQuery {
  after?: number | undefined;
  agent?: string | undefined;
  limit?: number | undefined;
}

/** The approximate length of a path's JSON. */
export const sizeOfPath = (path: readonly unknown[]): number => path.length * 14;

/** The approximate length of the one part of an event that may be large. */
export function sizeOfEvent(event: SceneEvent): number {
  const { path, data = null, with: args = null } = event as { path?: unknown[]; data?: Json; with?: Json };
  return path ? sizeOfPath(path) : storedSize(data ?? args);
}

/** The latest events, in a ring. */
export class EventLog {
  readonly listeners = new Set<(event: SceneEvent) => void>();
  /** Kept here because the log outlives a stage, which a save or a live update replaces. */
  tracer: Tracer | undefined = undefined;
  private readonly ring: (SceneEvent | undefined)[] = new Array(LIMITS.eventsKept).fill(undefined);
  private readonly sizes = new Uint32Array(LIMITS.eventsKept);
  private size = 0;
  private first: number;

  constructor(
    /** The `seq` of the last event. */
    public seq = 0,
    kept: readonly SceneEvent[] = [],
  ) {
    const usable = kept.filter((event) => event.seq <= seq).slice(-LIMITS.eventsKept);
    const unbroken = usable.filter((event, i) => event.seq === seq - (usable.length - 1 - i));
    this.first = seq + 1 - unbroken.length;
    for (const event of unbroken) this.add(event);
  }

  get oldest(): number {
    return Math.max(this.first, this.seq - LIMITS.eventsKept + 1);
  }

  /** Takes an event whose `seq` is the next. */
  add(event: SceneEvent, size = sizeOfEvent(event)): void {
    this.seq = event.seq;
    const slot = event.seq % LIMITS.eventsKept;
    this.ring[slot] = event;
    this.size += size - (this.sizes[slot] as number);
    this.sizes[slot] = size;
    while (this.size > LIMITS.eventsSize && this.oldest < event.seq) this.dropOldest();
    if (this.listeners.size > 0) for (const listener of this.listeners) listener(event);
  }

  private dropOldest(): void {
    const slot = this.oldest % LIMITS.eventsKept;
    this.first = this.oldest + 1;
    this.size -= this.sizes[slot] as number;
    this.sizes[slot] = 0;
    this.ring[slot] = undefined;
  }

  page({ after = 0, agent, limit = LIMITS.eventsKept }: EventQuery): EventPage {
    const events: SceneEvent[] = [];
    let next = Math.min(this.seq, Math.max(after, this.oldest - 1));
    while (next < this.seq && events.length < limit) {
      const event = this.ring[++next % LIMITS.eventsKept] as SceneEvent;
      if (agent === undefined || event.agent === agent) events.push(event);
    }
    return { events, oldest: this.oldest, next };
  }
}
