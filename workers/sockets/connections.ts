import type { Platform, Socket } from "../core/platform.ts";
import { type CloseReason, Connection, type ConnectionState, refuse } from "./connection.ts";

/** The open sockets of one scene. They outlive any one load of the scene. */
export class Connections {
  /** Queues an empty batch, at whose end the sockets are brought up to date. */
  readonly requestBatch: () => void;

  /** Goes up whenever a socket opens or closes. */
  version = 0;
  /** True while frames come on a timer, so that a change to one socket needs no batch of its own. */
  hasTimedFrames = false;

  readonly #platform: Platform;
  readonly #bySocket = new Map<Socket, Connection>();

  constructor(platform: Platform, requestBatch: () => void) {
    this.#platform = platform;
    this.requestBatch = requestBatch;
    for (const socket of platform.openSockets()) {
      const state = socket.getAttachment();
      if (state !== undefined) this.add(socket, JSON.parse(state));
    }
  }

  get size(): number {
    return this.#bySocket.size;
  }

  get all(): Connection[] {
    return [...this.#bySocket.values()];
  }

  get(socket: Socket): Connection | undefined {
    return this.#bySocket.get(socket);
  }

  countOf(holder: string): number {
    return this.all.filter(({ state }) => state.pass?.holder === holder).length;
  }

  players(): Set<string> {
    return new Set(this.all.flatMap(({ state }) => state.pass?.grant.player ?? []));
  }

  add(socket: Socket, state: ConnectionState): Connection {
    const connection = new Connection(socket, state, this.#platform.uniqueId);
    this.#bySocket.set(socket, connection);
    this.version++;
    return connection;
  }

  remove(socket: Socket): void {
    this.#bySocket.delete(socket);
    this.version++;
    this.requestBatch();
  }

  close({ socket }: Connection, reason: CloseReason): void {
    if (!this.#bySocket.has(socket)) return;
    refuse(socket, reason);
    this.remove(socket);
  }

  /** For when there is no scene to show, so no batch is requested. */
  closeAll(reason: CloseReason): void {
    for (const socket of this.#bySocket.keys()) refuse(socket, reason);
    this.#bySocket.clear();
    this.version++;
  }
}
