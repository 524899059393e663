import { batch, signal } from "@preact/signals";
import type { HistoryView } from "../../schemas/history.ts";
import type { Snapshot } from "../../schemas/live.ts";
import type { Json, ReadOptions, SceneRoutes } from "../../src/client/index.ts";
import { toMicros } from "../../src/core/clock.ts";
import { readDocument } from "../../src/document/read.ts";
import { address, showMoment } from "../address.ts";
import type { Feed } from "../feed.ts";
import { Floors } from "../floors.ts";
import { announce, messageOf } from "../ui/notices.tsx";
import { PastScene } from "./past-scene.ts";

/** Between two snapshots while playing. Walkers move on by themselves in between. */
const SNAPSHOT_MS = 250;
const HISTORY_MS = 5_000;

/** Shows the moment of the past that the address names, and plays on from there. */
export class Playback {
  /** The range that the scene keeps. */
  readonly history = signal<HistoryView | undefined>(undefined);
  /** Undefined while the present is shown. */
  readonly shown = signal<PastScene | undefined>(undefined);
  readonly isPlaying = signal(false);
  readonly speed = signal(1);
  /** Counts the changes of moment that did not come from playing. */
  readonly jumps = signal(0);

  #lastRead: Promise<unknown> = Promise.resolve();
  /** The last moment that the address named. Playing moves on from it, and leaves the address as it is. */
  #sought: number | undefined;
  #isSeeking = false;
  #playTimer: ReturnType<typeof setTimeout> | undefined;
  #historyAskedAt = -Infinity;
  #subscriptions: (() => void)[] = [];

  constructor(
    private readonly scene: SceneRoutes,
    private readonly feed: Feed,
  ) {}

  /** The scene time of the present. */
  get now(): number {
    return Math.max(this.feed.live.t, this.history.value?.to ?? 0);
  }

  /** Call after each of the socket's snapshots, since a rollback or a loaded save may have changed the past. */
  async restart(): Promise<void> {
    await this.#readHistory();
    if (this.#subscriptions.length > 0) return this.#seek(true);
    this.#subscriptions = [
      address.subscribe(() => void this.#seek()),
      this.feed.watch(() => performance.now() - this.#historyAskedAt > HISTORY_MS && void this.#readHistory()),
    ];
  }

  /** Shows scene time `t`, or the nearest that is kept. A time that has yet to come shows the present. */
  jumpTo(t: number): void {
    this.#stop();
    showMoment(this.#kept(t));
  }

  play(): void {
    this.isPlaying.value = true;
    this.#follow();
  }

  pause(): void {
    const t = this.shown.value?.t;
    this.#stop();
    if (t !== undefined) showMoment(t);
    this.#follow();
  }

  setSpeed(speed: number): void {
    this.speed.value = speed;
    this.#follow();
  }

  /**
   * Reads whichever moment is shown. The server replays forwards cheaply and backwards dearly, so reads of the past take
   * turns, and each learns its time only when its turn comes.
   */
  read<T>(ask: (options: ReadOptions) => Promise<T>): Promise<T> {
    return this.shown.peek() ? this.#inTurn(() => ask({ at: this.shown.peek()?.t })) : ask({});
  }

  close(): void {
    this.#stop();
    for (const unsubscribe of this.#subscriptions) unsubscribe();
    this.#subscriptions = [() => {}];
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.#lastRead.then(work);
    this.#lastRead = done.catch(() => {});
    return done;
  }

  #stop(): void {
    clearTimeout(this.#playTimer);
    this.isPlaying.value = false;
  }

  /** A failure keeps the last range, since the banner already reports a lost server. */
  async #readHistory(): Promise<void> {
    this.#historyAskedAt = performance.now();
    this.history.value = await this.scene.history().catch(() => this.history.peek());
  }

  /** The first time from `t` on that the scene was at, or undefined for the present. */
  #kept(t: number): number | undefined {
    const spans = this.history.peek()?.spans ?? [];
    const span = spans.find(({ to }) => t <= to) ?? spans.at(-1);
    const kept = toMicros(Math.max(t, span?.from ?? t));
    return kept < this.now ? kept : undefined;
  }

  /** Fetches the address's moment. A drag changes that many times a second, and only the latest is fetched. */
  async #seek(isStale = false): Promise<void> {
    if (this.#isSeeking) return;
    this.#isSeeking = true;
    for (; isStale || address.peek().at !== this.#sought; isStale = false) {
      const { at } = address.peek();
      const isPause = !isStale && at === this.shown.peek()?.t;
      this.#sought = at;
      if (isPause) continue;
      this.#stop();
      await this.#show(at);
      this.jumps.value++;
    }
    this.#isSeeking = false;
  }

  async #show(at: number | undefined, isWanted = () => true): Promise<void> {
    try {
      await this.#inTurn(async () => {
        const snapshot = at === undefined ? undefined : await this.scene.snapshot(at);
        const past = snapshot && (await this.#sceneFor(snapshot));
        if (!isWanted()) return;
        batch(() => {
          if (snapshot) past?.show(snapshot);
          this.shown.value = past;
        });
      });
    } catch (error) {
      announce("bad", `That moment cannot be shown: ${messageOf(error)}`);
      this.#stop();
      showMoment(this.shown.peek()?.t);
    }
    this.#follow();
  }

  /** The world and its maps are fetched again only for a moment that had another world. */
  async #sceneFor({ t, revision }: Snapshot): Promise<PastScene> {
    const last = this.shown.peek();
    if (last?.revision === revision) return last;
    const [source, floor] = await Promise.all([this.scene.source({ at: t }), this.scene.map({ at: t })]);
    const map = ({ name }: { name?: string } = {}) => this.read(({ at }) => this.scene.map({ name, at }));
    const floors = new Floors({ map });
    floors.reset(floor);
    return new PastScene(revision, readDocument(source.text) as Json, floors, (name) => map({ name }));
  }

  /** Sets the walkers going or stops them, and while playing asks for the next snapshot. */
  #follow(): void {
    const past = this.shown.peek();
    const speed = this.isPlaying.peek() ? this.speed.peek() : 0;
    clearTimeout(this.#playTimer);
    past?.setSpeed(speed);
    this.feed.markChanged();
    if (!past || speed === 0) return;
    this.#playTimer = setTimeout(() => {
      const at = this.#kept(past.drawnTime);
      if (at === undefined) this.jumpTo(Infinity);
      else void this.#show(at, () => this.isPlaying.peek());
    }, SNAPSHOT_MS);
  }
}
