import ReconnectingWebSocket from "partysocket/ws";
import type { ClientMessage, ServerMessage, SocketError } from "../../../schemas/live.ts";
import { TownsfolkError, unanswered } from "../error.ts";
import type { Resource } from "../resource.ts";
import { sleep } from "../waiting.ts";

export interface ConnectionListener {
  /** The query of the next attempt to connect. */
  query(): object;
  opened(): void;
  received(message: Exclude<ServerMessage, { type: "probe" | "pong" | "error" }>): void;
  /** An error that does not end the connection. */
  warned(error: unknown): void;
  dropped(): void;
  /** An error that ends the connection for good. */
  refused(error: TownsfolkError): void;
}

/** The HTTP statuses that end a connection for good. A socket's close code is 4000 + the status. */
const FATAL_STATUSES = [400, 401, 403, 404, 409, 413, 422];
/** Milliseconds of silence before a ping, and again before the socket is given up for dead. */
const HEARTBEAT_MS = 15_000;

/** A reconnecting socket: authenticates each attempt, sends heartbeats, and decides whether to reconnect. */
export class Connection {
  readonly #socket: ReconnectingWebSocket;
  readonly #watchdog: ReturnType<typeof setInterval>;
  readonly #closing = new AbortController();
  /** Spreads reconnections out, so that a deploy does not bring every player back in the same instant. */
  readonly #jitter = 1 + Math.random();
  #token: Promise<string> | undefined;
  /** The last socket's token was refused, and the server has not yet accepted the new token. */
  #isTokenUnconfirmed = false;
  #silentBeats = 0;
  /** The last error message. It is held back, since it may turn out to be the reason for a close. */
  #refusal: SocketError | undefined;

  constructor(
    private readonly resource: Resource,
    private readonly listener: ConnectionListener,
  ) {
    const { transport, path } = resource;
    const WebSocket = transport.options.WebSocket ?? globalThis.WebSocket;
    if (!WebSocket) {
      throw new TypeError('this runtime has no WebSocket; give the client one: import { WebSocket } from "ws"');
    }
    const url = async () => {
      await this.#backOff();
      return transport.urlOf(path, listener.query()).replace(/^http/, "ws");
    };
    this.#socket = new ReconnectingWebSocket(url, () => this.#protocols(), {
      WebSocket,
      // `close` cannot cancel the library's delay, which would keep Node alive, so `#backOff` does the waiting.
      maxReconnectionDelay: 0,
      connectionTimeout: HEARTBEAT_MS,
      // The library's queue would replay stale moves and offers.
      maxEnqueuedMessages: 0,
    });
    this.#socket.onopen = () => this.#opened();
    this.#socket.onmessage = ({ data }) => this.#received(JSON.parse(data));
    this.#socket.onclose = ({ code, reason }) => this.#closed(code - 4000, reason);
    this.#watchdog = setInterval(() => this.#checkSilence(), HEARTBEAT_MS);
  }

  /** False if there is no open socket to send it on. */
  send(message: ClientMessage): boolean {
    return this.#isOpen && this.#socket.send(JSON.stringify(message));
  }

  close(): void {
    clearInterval(this.#watchdog);
    this.#closing.abort();
    this.#socket.onclose = null;
    this.#socket.close();
  }

  get #isOpen(): boolean {
    return this.#socket.readyState === ReconnectingWebSocket.OPEN;
  }

  /** Waits longer before each attempt in a row. The address and the token both wait, so that both are fresh. */
  async #backOff(): Promise<void> {
    const { retryCount } = this.#socket;
    if (retryCount > 0) await sleep(Math.min(0.2 * 1.6 ** (retryCount - 1), 4) * this.#jitter, this.#closing.signal);
  }

  async #protocols(): Promise<string[]> {
    await this.#backOff();
    if (!this.#socket.shouldReconnect) return [];
    this.#token = this.resource.transport.credential.get();
    try {
      const token = encodeURIComponent(await this.#token).replace(/[()]/g, (c) => (c === "(" ? "%28" : "%29"));
      return ["townsfolk.v1", `bearer.${token}`];
    } catch (cause) {
      this.listener.warned(unanswered(`no token yet: ${cause instanceof Error ? cause.message : cause}`, cause));
      throw cause;
    }
  }

  #opened(): void {
    this.#silentBeats = 0;
    this.listener.opened();
  }

  #received(message: ServerMessage): void {
    this.#silentBeats = 0;
    if (this.#refusal) this.listener.warned(new TownsfolkError(this.#refusal));
    this.#refusal = undefined;
    if (message.type === "error") {
      this.#refusal = message;
      // If the socket stays open, the pong arrives and the error is then reported as a warning.
      this.send({ type: "ping" });
      return;
    }
    this.#isTokenUnconfirmed = false;
    if (message.type === "probe") this.send(message);
    else if (message.type !== "pong") this.listener.received(message);
  }

  #closed(status: number, reason: string): void {
    const detail = (this.#refusal?.status === status ? this.#refusal.detail : reason) || "the socket was refused";
    this.#refusal = undefined;
    const { credential } = this.resource.transport;
    const isRenewing = status === 401 && credential.isRenewable && !this.#isTokenUnconfirmed;
    this.#isTokenUnconfirmed = isRenewing;
    if (isRenewing) credential.discard(this.#token);
    else if (FATAL_STATUSES.includes(status)) {
      this.listener.refused(new TownsfolkError({ status, detail }));
      return;
    }
    this.listener.dropped();
    // Unlike a restart, a rate limit may last until the game changes what it does, so the game is told.
    if (status === 429) this.listener.warned(new TownsfolkError({ status, detail }));
  }

  #checkSilence(): void {
    if (!this.#isOpen) return;
    this.#silentBeats++;
    if (this.#silentBeats === 2) this.send({ type: "ping" });
    if (this.#silentBeats > 2) this.#socket.reconnect();
  }
}
