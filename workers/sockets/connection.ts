import type { Area, LiveQuery, ServerMessage } from "../../schemas/live.ts";
import type { MapName } from "../../src/core/position.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Socket } from "../core/platform.ts";
import type { Failure, VerifiedToken } from "../core/protocol.ts";
import { type Region, WHOLE_MAP } from "./area.ts";
import type { Viewpoint } from "./replicated-view.ts";

const PROBE_BYTES = 256 * 1024;
const STATE_VERSION = 1;

/** What the Worker has verified about a socket that it hands to a scene. */
export interface Admission {
  scene: string;
  pass?: VerifiedToken;
  query: LiveQuery;
  /** The id of the ticket that the socket came with, which the scene must check is unused. */
  ticket?: string;
  isCompact?: boolean;
}

/** The state that must survive hibernation. It is stored in the socket's attachment, so its field names are fixed. */
export interface ConnectionState {
  version: number;
  scene: string;
  pass?: VerifiedToken;
  area: Area | null;
  /** The map that the client named. */
  map?: string;
  wantsEvents: boolean;
  /** The client asked for the compact form of snapshots and frames. */
  isCompact?: boolean;
  /** The last event that the client has been sent. */
  seen?: { epoch: string; seq: number };
  /** Characters sent and not yet confirmed by a probe. A server's WebSocket does not say how much it has buffered. */
  unread: number;
  /** The probe that the client has yet to echo, and how many of the unread characters came before it. */
  probe?: { id: string; covers: number };
  snapshotSize: number;
}

export const stateOf = ({
  scene,
  pass,
  isCompact,
  query: { area, map, events, epoch, seq },
}: Admission): ConnectionState => ({
  version: STATE_VERSION,
  scene,
  pass,
  area: area ?? null,
  map,
  wantsEvents: events ?? true,
  isCompact,
  seen: epoch === undefined || seq === undefined ? undefined : { epoch, seq },
  unread: 0,
  snapshotSize: 0,
});

export type CloseReason = Pick<Failure, "status" | "detail">;

/** One client's socket, and how far behind it is. */
export class Connection {
  readonly socket: Socket;
  readonly state: ConnectionState;
  /** What the client watches, as of the last call to `locate`. Null is everything. */
  region: Region | null = null;
  /** The region that the client's copy covers. Undefined when it needs a snapshot. */
  shown: Region | null | undefined;
  /** What the client last asked to watch, while its allowance makes it wait. */
  wanted: Pick<ConnectionState, "area" | "map"> | undefined;
  readonly #uniqueId: () => string;

  constructor(socket: Socket, state: ConnectionState, uniqueId: () => string) {
    this.socket = socket;
    this.state = state;
    this.#uniqueId = uniqueId;
  }

  get watches(): boolean {
    return this.state.pass?.grant.scopes.includes("watch") ?? true;
  }

  get viewpoint(): Viewpoint {
    const { wantsEvents, pass } = this.state;
    return { region: this.region, wantsEvents, pass, player: pass?.grant.player ?? null };
  }

  /** Brings `region` up to date. An area that names no map is on `playersMap`. The same region stays the same object. */
  locate(playersMap: MapName): void {
    const { area: named, map = playersMap } = this.state;
    const area = named ?? (this.state.map === undefined ? null : WHOLE_MAP);
    if (area !== this.region?.area || map !== this.region?.map) this.region = area && { area, map };
  }

  /** A client that is behind gets no frames until it has caught up. */
  get isBehind(): boolean {
    return this.state.unread > this.state.snapshotSize + HOST_LIMITS.unreadBytes;
  }

  /** The client keeps sending requests, but reads none of the answers. */
  get hasStoppedReading(): boolean {
    return this.state.unread > 2 * (this.state.snapshotSize + HOST_LIMITS.unreadBytes);
  }

  send(message: ServerMessage): void {
    this.sendText(JSON.stringify(message));
    this.saveState();
  }

  sendText(text: string): void {
    this.socket.send(text);
    this.state.unread += text.length;
    this.#probeIfDue();
  }

  /** Takes the client's echo of a probe. Returns false unless `id` is the awaited probe's. */
  confirm(id: string): boolean {
    const { state } = this;
    if (state.probe?.id !== id) return false;
    state.unread -= state.probe.covers;
    state.probe = undefined;
    this.#probeIfDue();
    this.saveState();
    return true;
  }

  saveState(): void {
    this.socket.setAttachment(JSON.stringify(this.state));
  }

  #probeIfDue(): void {
    const { state } = this;
    if (state.probe || state.unread < PROBE_BYTES) return;
    state.probe = { id: this.#uniqueId(), covers: state.unread };
    this.socket.send(JSON.stringify({ type: "probe", id: state.probe.id }));
    this.saveState();
  }
}

export function refuse(socket: Pick<Socket, "send" | "close">, { status, detail }: CloseReason): void {
  socket.send(JSON.stringify({ type: "error", status, detail } satisfies ServerMessage));
  socket.close(4000 + status);
}
