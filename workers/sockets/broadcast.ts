import type { SceneEvent } from "../../schemas/events.ts";
import type { SceneView } from "../../schemas/http.ts";
import type { Stamp } from "../../schemas/live.ts";
import { equal } from "../../src/core/value.ts";
import { mapProblem } from "../../src/model/maps.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import { CompactWriter } from "./compact-writer.ts";
import type { Connection } from "./connection.ts";
import { type FrameContents, FrameWriter } from "./frame-writer.ts";
import { ReplicatedView } from "./replicated-view.ts";

const FRAME_GAP_MS = 50;
/** When ticks are further apart than this, a change is sent at once and does not wait for the next tick. */
const LONG_TICK_MS = 250;

/** Sockets with the same number share a `ReplicatedView`. */
const viewerOf = ({ state }: Connection) => (state.pass ? 1 : 0) + (state.isCompact ? 2 : 0);

/** Turns a scene into snapshots and frames. It is replaced whenever the scene's `snapshotVersion` changes. */
export class Broadcast {
  readonly snapshotVersion: number;
  readonly #hosted: HostedScene;
  readonly #readScene: () => SceneView;
  readonly #stopListening: () => void;
  #views = new Map<number, ReplicatedView>();
  #events: SceneEvent[] = [];
  #last: { tick: number; at: number; stamp: Partial<Stamp> } = { tick: -1, at: -Infinity, stamp: {} };

  constructor(hosted: HostedScene, readScene: () => SceneView) {
    this.#hosted = hosted;
    this.#readScene = readScene;
    this.snapshotVersion = hosted.snapshotVersion;
    this.#stopListening = hosted.scene.listen((event) => {
      if (this.#events.length <= HOST_LIMITS.frameEvents) this.#events.push(event);
    });
  }

  stop(): void {
    this.#stopListening();
    this.#hosted.scene.stopChanges();
  }

  get nextFrameAt(): number {
    return Math.max(this.#hosted.pace.timeOf(this.#last.tick + 1), this.#last.at + FRAME_GAP_MS);
  }

  /** Whether frames wait for ticks. Otherwise each batch ends with one. */
  get isTimed(): boolean {
    const { pace } = this.#hosted;
    return pace.ticksOnTimer && pace.tickMs <= LONG_TICK_MS;
  }

  get isDue(): boolean {
    const { scene, now } = this.#hosted;
    if (!this.isTimed) return true;
    return scene.tick > this.#last.tick && now >= this.#last.at + FRAME_GAP_MS;
  }

  send(connections: Connection[]): void {
    this.#refreshViews(connections);
    const { scene, epoch, commits, pace, now } = this.#hosted;
    const { seq, tick, t } = scene;
    const stamp = { epoch, seq, durableSeq: commits.durableSeq, tick, t, running: pace.isRunning };
    const isNewStamp = !equal(stamp, this.#last.stamp);
    const plain = new FrameWriter(stamp);
    const compact = new CompactWriter(stamp, this.#last.stamp, scene.world.clock.tick);
    const seen = { epoch, seq };
    const frames = new Map<Connection | string, { contents: FrameContents; text?: string }>();
    for (const connection of connections) {
      const view = this.#views.get(viewerOf(connection)) as ReplicatedView;
      connection.locate(view.mapOfPlayer(connection.state.pass));
      const { state, shown, region, viewpoint } = connection;
      const writer = state.isCompact ? compact : plain;
      if (connection.isBehind) {
        connection.shown = undefined;
        if (!pace.ticksOnTimer) connection.saveState();
        continue;
      }
      if (shown === undefined) {
        this.#sendSnapshot(connection, view, writer);
      } else if (isNewStamp || view.hasChangedFor(viewpoint) || shown !== region) {
        // Sockets that watch the whole scene with the same settings share one serialised frame.
        const cacheKey = shown || region ? connection : `${viewerOf(connection)} ${state.wantsEvents}`;
        const shared = frames.get(cacheKey) ?? { contents: view.frame(viewpoint, shown) };
        frames.set(cacheKey, shared);
        const personal = view.personalised(shared.contents, viewpoint);
        if (!personal) shared.text ??= writer.frame(shared.contents);
        connection.sendText(personal ? writer.frame(personal) : (shared.text as string));
      }
      if (shown !== region) this.#checkMap(connection);
      connection.shown = region;
      state.seen = seen;
      // While a timer runs the ticks the object cannot hibernate, so the state need not be saved.
      if (!pace.ticksOnTimer) connection.saveState();
    }
    this.#last = { tick, at: now, stamp };
  }

  /** Otherwise a misspelt map would look like an empty one. */
  #checkMap(connection: Connection): void {
    const detail = mapProblem(this.#hosted.scene.world.definition, connection.state.map);
    if (detail) connection.send({ type: "error", status: 404, detail });
  }

  #refreshViews(connections: Connection[]): void {
    const hosted = this.#hosted;
    const ids = hosted.scene.takeChanges();
    const previous = this.#events.length > HOST_LIMITS.frameEvents ? undefined : this.#views;
    this.#views = new Map();
    for (const connection of connections) {
      const viewer = viewerOf(connection);
      const kept = previous?.get(viewer);
      if (!kept) connection.shown = undefined;
      if (this.#views.has(viewer)) continue;
      kept?.refresh(ids, this.#events);
      this.#views.set(viewer, kept ?? new ReplicatedView(hosted, this.#readScene, connection.state));
    }
    this.#events = [];
  }

  #sendSnapshot(connection: Connection, view: ReplicatedView, writer: FrameWriter): void {
    const { state, viewpoint } = connection;
    const text = writer.snapshot(view.snapshot(viewpoint, this.#eventsSince(state.seen)));
    state.snapshotSize = text.length;
    connection.sendText(text);
  }

  #eventsSince(seen: Connection["state"]["seen"]): SceneEvent[] | undefined {
    const { scene, epoch } = this.#hosted;
    if (seen?.epoch !== epoch || seen.seq > scene.seq) return undefined;
    const { events, oldest } = scene.events({ after: seen.seq, limit: scene.seq - seen.seq });
    return oldest <= seen.seq + 1 ? events : undefined;
  }
}
