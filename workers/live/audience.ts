import { EXPIRED } from "../access/scopes.ts";
import type { HostedScene } from "../host/hosted-scene.ts";
import type { Platform, Socket } from "../host/platform.ts";
import { Broadcast } from "./broadcast.ts";
import { Connection, type ConnectionState, type Refused, refuse } from "./connection.ts";

/** The sockets of one scene. */
export class Audience {
  /** Asks for a batch, at whose end sockets are brought up to date. */
  readonly nudge: () => void;

  readonly #platform: Platform;
  readonly #connections = new Map<Socket, Connection>();
  #broadcast: Broadcast | undefined;

  constructor(platform: Platform, nudge: () => void) {
    this.#platform = platform;
    this.nudge = nudge;
    for (const socket of platform.openSockets()) {
      const state = socket.recall();
      if (state !== undefined) this.add(socket, JSON.parse(state));
    }
  }

  get size(): number {
    return this.#connections.size;
  }

  get(socket: Socket): Connection | undefined {
    return this.#connections.get(socket);
  }

  countOf(holder: string): number {
    return this.#all.filter(({ state }) => state.pass?.holder === holder).length;
  }

  players(): Set<string> {
    return new Set(this.#all.flatMap(({ state }) => state.pass?.grant.player ?? []));
  }

  add(socket: Socket, state: ConnectionState): Connection {
    const connection = new Connection(socket, state, this.#platform.uniqueId);
    this.#connections.set(socket, connection);
    return connection;
  }

  remove(socket: Socket): void {
    this.#connections.delete(socket);
    this.nudge();
  }

  expel({ socket }: Connection, why: Refused): void {
    if (!this.#connections.has(socket)) return;
    refuse(socket, why);
    this.remove(socket);
  }

  /** Closes every socket, when there is no scene to show. */
  dismiss(why: Refused): void {
    for (const socket of this.#connections.keys()) refuse(socket, why);
    this.#connections.clear();
    this.#stop();
  }

  /** Call before a batch's commit, and call what it returns after. */
  prepare(hosted: HostedScene): () => void {
    for (const connection of this.#all) {
      if (hosted.now >= (connection.state.pass?.expiresAt ?? Infinity)) this.expel(connection, EXPIRED);
    }
    if (this.size === 0 || this.#broadcast?.incarnation !== hosted.incarnation) this.#stop();
    if (this.size === 0) return () => {};
    this.#broadcast ??= new Broadcast(hosted);
    const broadcast = this.#broadcast;
    if (!broadcast.isDue) return () => {};
    const watchers = this.#all.filter(({ watches }) => watches);
    broadcast.prepare(watchers);
    return () => broadcast.send(watchers);
  }

  /** Infinity when no frame is coming by itself. */
  nextFrameAt(hosted: HostedScene): number {
    return hosted.pace.isLive && this.#broadcast ? this.#broadcast.nextFrameAt : Infinity;
  }

  get #all(): Connection[] {
    return [...this.#connections.values()];
  }

  #stop(): void {
    this.#broadcast?.stop();
    this.#broadcast = undefined;
  }
}
