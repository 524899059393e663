import { signal } from "@preact/signals";
import type { Snapshot } from "../schemas/live.ts";
import type { Live, SceneRoutes } from "../src/client/index.ts";
import { isKeyRefusal, reportRefusal } from "./key.ts";
import { dismissError, messageOf } from "./ui/notices.tsx";

export interface Connection {
  status: "connecting" | "live" | "lost" | "closed";
  /** What to tell the user. */
  message?: string;
}

/** The panels refresh at most this often, so that they can be read. The map follows every frame. */
const REFRESH_MS = 200;
/** A watched scene is awake and billed, so a tab that nobody looks at stops watching. */
const HIDDEN_MS = 60_000;

const LOST: Connection = {
  status: "lost",
  message: "The connection is lost, so what you see is out of date. Trying again…",
};

/** A scene's socket, turned into signals for the page. */
export class Feed {
  readonly connection = signal<Connection>({ status: "connecting" });
  /** Goes up whenever the scene may have changed, at most once in `REFRESH_MS`. */
  readonly refreshes = signal(0);
  /** The latest socket that has had a snapshot. */
  live: Live;

  #socket: Live;
  #last = { isRunning: false, at: 0 };
  #isStale = false;
  #hiddenTimer: ReturnType<typeof setTimeout> | undefined;
  readonly #watchers = new Set<() => void>();
  readonly #refreshTimer = setInterval(() => this.#refresh(), REFRESH_MS);
  readonly #listeners = new AbortController();

  constructor(
    private readonly scene: Pick<SceneRoutes, "live">,
    private readonly onSnapshot: (snapshot: Snapshot) => void,
  ) {
    this.live = this.#socket = this.#open();
    const { signal } = this.#listeners;
    document.addEventListener("visibilitychange", () => this.#followVisibility(), { signal });
    this.#followVisibility();
  }

  get isRunning(): boolean {
    return this.#last.isRunning && this.live.status === "open";
  }

  /** Scene time now. A quiet scene sends no frames, so the time is extrapolated from the last frame. */
  get t(): number {
    const elapsed = this.isRunning ? (performance.now() - this.#last.at) / 1000 : 0;
    return this.live.t + elapsed * (this.live.scene?.clock.speed ?? 0);
  }

  /** Calls `watcher` at once on every change. Returns a function that unsubscribes. */
  watch(watcher: () => void): () => void {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /** Redraws the map now, and the panels at their next refresh. */
  markChanged(): void {
    this.#isStale = true;
    for (const watcher of this.#watchers) watcher();
  }

  /** Resolves once the panels have had time to show a change that the server has just accepted. */
  shown(): Promise<void> {
    return new Promise((resolve) => setTimeout(resolve, 3 * REFRESH_MS));
  }

  close(): void {
    clearInterval(this.#refreshTimer);
    clearTimeout(this.#hiddenTimer);
    this.#listeners.abort();
    this.#socket.close();
  }

  #open(): Live {
    const live = this.scene.live({ events: false });
    const note = ({ running }: { running: boolean }) => {
      this.#last = { isRunning: running, at: performance.now() };
      this.markChanged();
    };
    live.on("frame", note);
    live.on("snapshot", (snapshot) => {
      this.live = live;
      if (this.connection.value.status !== "live") dismissError();
      this.connection.value = { status: "live" };
      this.onSnapshot(snapshot);
      note(snapshot);
    });
    live.on("status", (status) => {
      if (status === "reconnecting") this.connection.value = LOST;
    });
    live.on("error", (error) => {
      const isOver = live.status === "closed" && !isKeyRefusal(error);
      if (isOver)
        this.connection.value = { status: "closed", message: `This scene cannot be watched: ${messageOf(error)}.` };
      else reportRefusal(error);
    });
    // Until its first snapshot the client retries without reporting anything.
    setTimeout(() => {
      if (live.status === "connecting")
        this.connection.value = { status: "lost", message: "The server does not answer. Trying again…" };
    }, 5_000);
    return live;
  }

  #refresh(): void {
    if (document.hidden || !(this.#isStale || this.isRunning)) return;
    this.#isStale = false;
    this.refreshes.value++;
  }

  #followVisibility(): void {
    clearTimeout(this.#hiddenTimer);
    if (document.hidden) this.#hiddenTimer = setTimeout(() => this.#socket.close(), HIDDEN_MS);
    else if (this.#socket.status === "closed") this.#socket = this.#open();
  }
}
