import { signal } from "@preact/signals";
import type { Snapshot } from "../schemas/live.ts";
import type { Live, SceneRoutes } from "../src/client/index.ts";
import { isKeyRefusal, reportRefusal } from "./key.ts";
import { dismissError, messageOf } from "./ui/notices.tsx";

export interface Link {
  is: "connecting" | "live" | "lost" | "closed";
  /** What to tell the user. */
  trouble?: string;
}

/** The panels are for reading, so they change this often at most. The map changes with every frame. */
const BEAT_MS = 200;
/** A watched scene is awake and billed, so a tab that nobody looks at stops watching. */
const HIDDEN_MS = 60_000;

const LOST: Link = { is: "lost", trouble: "The connection is lost, so what you see is out of date. Trying again…" };

/** A scene's socket, turned into signals for the page. */
export class Feed {
  readonly link = signal<Link>({ is: "connecting" });
  /** Changes when the scene may have. */
  readonly beat = signal(0);
  /** The latest socket that has had a snapshot. */
  live: Live;

  #socket: Live;
  #last = { isRunning: false, at: 0 };
  #isStale = false;
  #hiding: ReturnType<typeof setTimeout> | undefined;
  readonly #watchers = new Set<() => void>();
  readonly #pulse = setInterval(() => this.#throb(), BEAT_MS);
  readonly #listening = new AbortController();

  constructor(
    private readonly scene: Pick<SceneRoutes, "live">,
    private readonly onSnapshot: (snapshot: Snapshot) => void,
  ) {
    this.live = this.#socket = this.#open();
    const { signal } = this.#listening;
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
    this.#followVisibility();
  }

  get isRunning(): boolean {
    return this.#last.isRunning && this.live.status === "open";
  }

  /** Scene time now. A quiet scene sends no frames, so it is reckoned on from the last. */
  get t(): number {
    const elapsed = this.isRunning ? (performance.now() - this.#last.at) / 1000 : 0;
    return this.live.t + elapsed * (this.live.scene?.clock.speed ?? 0);
  }

  /** Calls back at once on every change. Returns a function that stops it. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Says that something has changed. */
  touch(): void {
    this.#isStale = true;
    for (const watcher of this.#watchers) watcher();
  }

  /** Resolves once the panels have had time to show a change that the server has just accepted. */
  shown(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, 3 * BEAT_MS));
  }

  close(): void {
    clearInterval(this.#pulse);
    clearTimeout(this.#hiding);
    this.#listening.abort();
    this.#socket.close();
  }

  #open(): Live {
    const live = this.scene.live({ events: false });
    const note = ({ running }: { running: boolean }) => {
      this.#last = { isRunning: running, at: performance.now() };
      this.touch();
    };
    live.on("frame", note);
    live.on("snapshot", (snapshot) => {
      this.live = live;
      if (this.link.value.is !== "live") dismissError();
      this.link.value = { is: "live" };
      this.onSnapshot(snapshot);
      note(snapshot);
    });
    live.on("status", (status) => {
      if (status === "reconnecting") this.link.value = LOST;
    });
    live.on("error", (error) => {
      const isOver = live.status === "closed" && !isKeyRefusal(error);
      if (isOver) this.link.value = { is: "closed", trouble: `This scene cannot be watched: ${messageOf(error)}.` };
      else reportRefusal(error);
    });
    // The client keeps trying in silence until its first snapshot.
    setTimeout(() => {
      if (live.status === "connecting")
        this.link.value = { is: "lost", trouble: "The server does not answer. Trying again…" };
    }, 5_000);
    return live;
  }

  #throb(): void {
    if (document.hidden || !(this.#isStale || this.isRunning)) return;
    this.#isStale = false;
    this.beat.value++;
  }

  #followVisibility(): void {
    clearTimeout(this.#hiding);
    if (document.hidden) this.#hiding = setTimeout(() => this.#socket.close(), HIDDEN_MS);
    else if (this.#socket.status === "closed") this.#socket = this.#open();
  }
}
