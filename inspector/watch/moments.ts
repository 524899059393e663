import { signal } from "@preact/signals";
import type { Moment } from "../../schemas/history.ts";
import { grouped } from "../../src/core/value.ts";
import type { SceneModel } from "../scene-model.ts";

/** The most moments that are held while the present is followed. */
const MAX_HELD = 10_000;
const EVENTS_ASKED = 2_000;
/** Wall seconds of playing that one fetch covers. */
const LOOK_AHEAD = 30;

interface Window {
  /** Oldest first. */
  moments: Moment[];
  /** Where to ask for earlier moments; null if there are none. */
  before: number | null;
  /** The scene time that the moments reach. */
  until: number;
  /** Where to ask for later moments, if `until` was the present. */
  next?: number;
}

/** An unbroken part of one agent's timeline, which takes in the moment that is shown. */
export class Moments {
  readonly held = signal<Window | undefined>(undefined);
  #lastFetch: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly model: SceneModel,
    private readonly agent: string,
  ) {}

  catchUp(): Promise<void> {
    return this.#update((held) => {
      const { history, shown } = this.model.playback;
      if (!history.peek()) return held;
      if (history.peek()?.off) return this.#fromEvents(held);
      const at = shown.peek()?.t;
      return at === undefined ? this.#toPresent(held) : this.#around(at, held);
    });
  }

  fetchEarlier(): Promise<void> {
    return this.#update((held) => held && this.#withEarlier(held));
  }

  #update(change: (held: Window | undefined) => Promise<Window> | Window | undefined): Promise<void> {
    const done = this.#lastFetch.then(async () => {
      this.held.value = await change(this.held.peek());
    });
    this.#lastFetch = done.catch(() => {});
    return done;
  }

  get #routes() {
    return this.model.api.agent(this.agent);
  }

  async #toPresent(held: Window | undefined): Promise<Window> {
    const until = this.model.playback.now;
    const page = await this.#routes.timeline({ after: held?.next });
    const isJoined = held?.next !== undefined && page.before === null;
    return isJoined ? extended(held, page.moments, until, page.next) : { ...page, until };
  }

  async #around(at: number, held: Window | undefined): Promise<Window> {
    if (held && at >= (held.before ?? 0) && at <= held.until) return held;
    const until = at + LOOK_AHEAD * this.model.playback.speed.peek();
    const { moments, before } = await this.#routes.timeline({ before: until });
    let window: Window = { moments, before, until };
    while ((window.before ?? 0) > at) window = await this.#withEarlier(window);
    return window;
  }

  async #withEarlier(held: Window): Promise<Window> {
    if (held.before === null) return held;
    const { moments, before } = await this.#routes.timeline({ before: held.before });
    return { ...held, moments: [...moments, ...held.moments], before };
  }

  /** A scene with no history still has its latest events, though not their reasons. */
  async #fromEvents(held: Window | undefined): Promise<Window> {
    const { events, next } = await this.model.scene.events({
      agent: this.agent,
      after: held?.next,
      limit: EVENTS_ASKED,
    });
    const moments = Array.from(grouped(events.map((event) => [event.t, event])), ([t, events]) => ({
      t,
      events,
      ...NO_REASONS,
    }));
    return { ...extended(held ?? { moments: [], before: null }, moments, Infinity, next), before: null };
  }
}

const NO_REASONS = { summary: "", election: null, abort: null };

function extended(held: Pick<Window, "moments" | "before">, later: Moment[], until: number, next: number): Window {
  if (later.length === 0) return { ...held, until, next };
  const all = [...held.moments, ...later];
  const moments = all.slice(-MAX_HELD);
  return { moments, before: all.length > MAX_HELD ? (moments[0] as Moment).t : held.before, until, next };
}
