import type { SceneView } from "../../schemas/http.ts";
import { ownerOf } from "../../schemas/own.ts";
import type { Platform } from "../core/platform.ts";
import { Handlers } from "../handlers/handlers.ts";
import type { HandlerRunner } from "../handlers/runner.ts";
import type { CallDepth } from "../peers/call-depth.ts";
import { Peers } from "../peers/peers.ts";
import { HostedScene, type SceneParts } from "../scene/hosted-scene.ts";
import type { Enqueue, Output } from "../scene/output.ts";
import type { Connections } from "../sockets/connections.ts";
import { SocketOutput } from "../sockets/socket-output.ts";
import { PostQueues } from "../storage/post-queues.ts";
import type { SceneStore } from "../storage/scene-store.ts";
import type { WebhookDispatcher } from "../webhooks/dispatcher.ts";
import { Outbox } from "../webhooks/outbox.ts";

/** The parts of the host that outlive any one load of its scene. */
export interface Services {
  platform: Platform;
  store: SceneStore;
  connections: Connections;
  dispatcher: WebhookDispatcher;
  runner: HandlerRunner;
  depth: CallDepth;
  enqueue: Enqueue<Runtime>;
}

/** One load of a scene: the hosted scene and its outputs. After a failure it is discarded whole, and loaded again. */
export class Runtime {
  readonly hosted: HostedScene;
  readonly sockets: SocketOutput;
  readonly outbox: Outbox;
  readonly handlers: Handlers;
  readonly peers: Peers;

  readonly #platform: Platform;
  readonly #outputs: Output[];

  constructor({ platform, store, connections, dispatcher, runner, depth, enqueue }: Services, parts: SceneParts) {
    const { state, commits } = parts;
    const hosted = new HostedScene(platform, store, parts);
    const outboxes = commits.map(({ outbox }) => outbox);
    this.hosted = hosted;
    this.#platform = platform;
    this.sockets = new SocketOutput(hosted, state.players, connections, () => this.view());
    this.outbox = new Outbox(
      hosted,
      new PostQueues(store.records, "webhooks", outboxes),
      dispatcher,
      platform.uniqueId,
    );
    this.handlers = new Handlers(
      hosted,
      commits.map(({ handlers }) => handlers),
      { runner, records: store.records, uniqueId: platform.uniqueId },
    );
    this.peers = new Peers(hosted, state.peers, store.records, {
      platform,
      depth,
      enqueue: (task) => enqueue(({ peers }) => task(peers)),
    });
    this.#outputs = [this.sockets, this.outbox, this.handlers, this.peers];
    hosted.wakes.lookAhead.setOutputs(this.#outputs);
  }

  /** When the next batch is needed even if no request arrives; Infinity for never. */
  get nextTimer(): number {
    return Math.min(this.hosted.commits.dueAt, ...this.#outputs.map(({ nextTimer = Infinity }) => nextTimer));
  }

  get isBusy(): boolean {
    return this.#outputs.some(({ isBusy }) => isBusy);
  }

  view(): SceneView {
    const view = { ...this.hosted.view(), handlers: this.handlers.statuses() };
    return ownerOf(view.id) === undefined ? view : { ...view, home: this.peers.lease.state.home };
  }

  /** Runs one slice of the ticks that are due. If more are left, an alarm goes on with them. */
  catchUp(): void {
    const { hosted } = this;
    const { pace, now } = hosted;
    if (hosted.isSetAside) return;
    const { lease, table } = this.peers;
    // Stop at the lease's expiry first, so that an interrupt runs no tick without a lease, however late the wake.
    let outcome = lease.expiresAt <= now ? pace.catchUp(lease.expiresAt) : "current";
    lease.enforce();
    if (outcome === "current") outcome = pace.catchUp(now);
    table.expire();
    if (outcome !== "current") hosted.markDirty("fullSlice");
    if (outcome === "slipped") hosted.log.warn("the scene cannot keep pace", { slipped: pace.state.slipped });
  }

  /** Commits if the policy says that a commit is due. The storage of a scene that is set aside is left untouched. */
  commit(): void {
    const { hosted } = this;
    hosted.meter.countWork(this.#platform.clock.now(), hosted.steps);
    if (hosted.isSetAside) return;
    for (const output of this.#outputs) output.prepare?.();
    if (!hosted.commits.isDue(hosted.now)) return;
    hosted.commit(Math.min(...this.#outputs.map(({ nextAlarm }) => nextAlarm)), (isCheckpoint) => ({
      players: this.sockets.store(),
      outbox: this.outbox.store(isCheckpoint),
      handlers: this.handlers.store(isCheckpoint),
      peers: this.peers.store(),
    }));
    // The attempts are stored now, and a rollback later in the batch must not use them up with no call made.
    this.handlers.send();
  }

  /** Call only after `commit`. */
  send(): void {
    for (const output of this.#outputs) output.send();
  }
}
