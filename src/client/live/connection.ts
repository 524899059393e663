import ReconnectingWebSocket from "partysocket/ws";
import type { ClientMessage, ServerMessage, SocketError, TicketResult } from "../../../schemas/live.ts";
import { COMPACT_PROTOCOL, PLAIN_PROTOCOL } from "../../core/compact-form.ts";
import { TownsfolkError, unanswered } from "../error.ts";
import type { Resource } from "../resource.ts";
import { sleep } from "../waiting.ts";
import { Expander } from "./expander.ts";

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

interface Attempt {
  url: string;
  protocols: string[];
}

/** A server of 0.1.0 knows only the plain form. */
const PROTOCOLS = [COMPACT_PROTOCOL, PLAIN_PROTOCOL];
/**
 * The HTTP statuses that end a connection for good. A socket's close code is 4000 + the status. After a socket's 401,
 * the request for the next ticket renews the token, or finds that it cannot be renewed.
 */
const FATAL_STATUSES = [400, 403, 404, 409, 413, 422];
/** Milliseconds of silence before a ping, and again before the socket is given up for dead. */
const HEARTBEAT_MS = 15_000;

/** A reconnecting socket: authenticates each attempt, sends heartbeats, and decides whether to reconnect. */
export class Connection {
  readonly #socket: ReconnectingWebSocket;
  readonly #watchdog: ReturnType<typeof setInterval>;
  readonly #expander = new Expander();
  readonly #closing = new AbortController();
  /** Spreads reconnections out, so that a deploy does not bring every player back in the same instant. */
  readonly #jitter = 1 + Math.random();
  #silentBeats = 0;
  /** The last error message. It is held back, since it may turn out to be the reason for a close. */
  #refusal: SocketError | undefined;

  constructor(
    private readonly resource: Resource,
    private readonly listener: ConnectionListener,
  ) {
    const WebSocket = resource.transport.options.WebSocket ?? globalThis.WebSocket;
    if (!WebSocket) {
      throw new TypeError('this runtime has no WebSocket; give the client one: import { WebSocket } from "ws"');
    }
    // The library asks for an attempt's address and its subprotocols together, in that order.
    let attempt: Promise<Attempt>;
    const url = async () => {
      attempt = this.#prepare();
      return (await attempt).url;
    };
    this.#socket = new ReconnectingWebSocket(url, async () => (await attempt).protocols, {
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

  /** Waits longer before each attempt in a row. */
  async #backOff(): Promise<void> {
    const { retryCount } = this.#socket;
    if (retryCount > 0) await sleep(Math.min(0.2 * 1.6 ** (retryCount - 1), 4) * this.#jitter, this.#closing.signal);
  }

  async #prepare(): Promise<Attempt> {
    await this.#backOff();
    const { transport, path } = this.resource;
    const { ticket, protocols } = await this.#authenticate().catch((error) => {
      if (!this.#closing.signal.aborted) this.#reportUnauthenticated(error);
      throw error;
    });
    const url = transport.urlOf(`${path}/live`, { ...this.listener.query(), ticket }).replace(/^http/, "ws");
    return { url, protocols };
  }

  /** Trades the key or the token for a ticket, since logs keep a socket's address and subprotocols. */
  async #authenticate(): Promise<{ ticket?: string; protocols: string[] }> {
    const tickets = this.resource.at("tickets");
    try {
      const answer = await tickets.send("POST", { signal: this.#closing.signal, retries: 0 });
      return { ticket: tickets.parse<TicketResult>(answer).ticket, protocols: PROTOCOLS };
    } catch (error) {
      if (!(error instanceof TownsfolkError) || error.status !== 404) throw error;
      // A server of 0.1.0 has no tickets. Its 404 came after it had accepted the token.
      const token = encodeURIComponent(await this.resource.transport.credential.get());
      return { protocols: [PLAIN_PROTOCOL, `bearer.${token.replaceAll("(", "%28").replaceAll(")", "%29")}`] };
    }
  }

  #reportUnauthenticated(error: unknown): void {
    if (!(error instanceof TownsfolkError)) {
      this.listener.warned(unanswered(`no token yet: ${error instanceof Error ? error.message : error}`, error));
    } else if (error.status === 401 || FATAL_STATUSES.includes(error.status)) this.listener.refused(error);
    else if (error.status === 429) this.listener.warned(error);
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
    if (message.type === "probe") this.send(message);
    else if (message.type === "snapshot" || message.type === "frame")
      this.listener.received(this.#expander.expand(message));
    else if (message.type !== "pong") this.listener.received(message);
  }

  #closed(status: number, reason: string): void {
    const detail = (this.#refusal?.status === status ? this.#refusal.detail : reason) || "the socket was refused";
    this.#refusal = undefined;
    if (FATAL_STATUSES.includes(status)) {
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
