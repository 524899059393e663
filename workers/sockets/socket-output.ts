import type { SceneView } from "../../schemas/http.ts";
import { EXPIRED } from "../access/scopes.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { Output } from "../scene/output.ts";
import type { StoredPresence } from "../storage/format.ts";
import { Broadcast } from "./broadcast.ts";
import type { Connections } from "./connections.ts";
import { enter } from "./players.ts";
import { Presence } from "./presence.ts";

/** Sends a scene to its sockets, and removes the players whose sockets have gone. */
export class SocketOutput implements Output<StoredPresence> {
  readonly #hosted: HostedScene;
  readonly #presence: Presence;
  readonly #connections: Connections;
  readonly #readScene: () => SceneView;
  /** Undefined while there are no sockets, so that an unwatched scene tracks no changes. */
  #broadcast: Broadcast | undefined;
  /** Each move of each player ends a batch, so the sockets are gone through only when one has changed or is due. */
  #checked = { version: -1, until: 0 };

  constructor(hosted: HostedScene, stored: StoredPresence, connections: Connections, readScene: () => SceneView) {
    this.#hosted = hosted;
    this.#presence = new Presence(stored);
    this.#connections = connections;
    this.#readScene = readScene;
  }

  get nextAlarm(): number {
    return this.#presence.nextRemoval;
  }

  get nextTimer(): number {
    return this.#hosted.pace.ticksOnTimer && this.#broadcast ? this.#broadcast.nextFrameAt : Infinity;
  }

  prepare(): void {
    const hosted = this.#hosted;
    const connections = this.#connections;
    if (connections.version !== this.#checked.version || hosted.now >= this.#checked.until) this.#checkSockets();
    if (connections.size === 0 || this.#broadcast?.snapshotVersion !== hosted.snapshotVersion) {
      this.#broadcast?.stop();
      this.#broadcast = connections.size === 0 ? undefined : new Broadcast(hosted, this.#readScene);
    }
    // A frame for the key lists the open orders, which must be stored first.
    if (this.#broadcast?.isDue && connections.all.some(({ state }) => !state.pass)) hosted.showOrders();
  }

  store(): StoredPresence {
    return this.#presence.store();
  }

  send(): void {
    this.#connections.hasTimedFrames = this.#broadcast?.isTimed ?? false;
    if (this.#broadcast?.isDue) this.#broadcast.send(this.#connections.all.filter(({ watches }) => watches));
  }

  /** After a rollback: players with a socket come in again, and those who have `returned` without one will leave. */
  reconcilePlayers(returned: string[]): void {
    this.#presence.expect(returned);
    this.#checked.until = 0;
    for (const { state } of this.#connections.all) if (state.pass) enter(this.#hosted, state.pass.grant);
  }

  #checkSockets(): void {
    const connections = this.#connections;
    this.#removeAbsentPlayers();
    const checked = { version: connections.version, until: this.#presence.nextRemoval };
    for (const connection of connections.all) {
      const expiresAt = connection.state.pass?.expiresAt ?? Infinity;
      if (this.#hosted.now >= expiresAt) connections.close(connection, EXPIRED);
      checked.until = Math.min(checked.until, expiresAt);
    }
    this.#checked = checked;
  }

  #removeAbsentPlayers(): void {
    const hosted = this.#hosted;
    const { scene } = hosted;
    const hasChanged = this.#presence.update(this.#connections.players(), hosted.now, (entity) => {
      if (scene.has(entity) === "entity" && scene.entity(entity).player) hosted.apply({ type: "removeEntity", entity });
    });
    if (hasChanged) hosted.markDirty("presence");
  }
}
