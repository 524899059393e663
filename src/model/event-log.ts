import type { EventPage, SceneEvent } from "../../schemas/events.ts";
import { LIMITS } from "../core/limits.ts";

/** An event before it is stamped. */
export type Happening = SceneEvent extends infer E
  ? E extends unknown
    ? Omit<E, "seq" | "t" | "agent">
    : never
  : never;

export interface EventQuery {
  after?: number | undefined;
  agent?: string | undefined;
  limit?: number | undefined;
}

/** The latest events, in a ring. */
export class EventLog {
  readonly listeners = new Set<(event: SceneEvent) => void>();
  private readonly ring: SceneEvent[] = new Array(LIMITS.eventsKept);
  private first: number;

  constructor(
    /** Of the last event. */
    public seq = 0,
    kept: readonly SceneEvent[] = [],
  ) {
    const usable = kept.filter((event) => event.seq <= seq).slice(-LIMITS.eventsKept);
    const unbroken = usable.filter((event, i) => event.seq === seq - (usable.length - 1 - i));
    for (const event of unbroken) this.ring[event.seq % LIMITS.eventsKept] = event;
    this.first = seq + 1 - unbroken.length;
  }

  get oldest(): number {
    return Math.max(this.first, this.seq - LIMITS.eventsKept + 1);
  }

  /** Takes an event whose `seq` is the next. */
  add(event: SceneEvent): void {
    this.seq = event.seq;
    this.ring[event.seq % LIMITS.eventsKept] = event;
    if (this.listeners.size > 0) for (const listener of this.listeners) listener(event);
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
