import type { Answer, SceneRequest } from "./protocol.ts";

/** A table of byte strings under whole-number ids. Ranges include `from` and leave out `to`. */
export interface Rows {
  /** In order of id. Reading stores nothing, even in a new object. */
  read(from: number, to: number): Uint8Array[];
  write(id: number, bytes: Uint8Array): void;
  /** Returns how many rows there were. */
  delete(from: number, to: number): number;
  /** All of the writes or none. */
  transaction(writes: () => void): void;
  /** Resolves once everything written would survive a crash. */
  sync(): Promise<void>;
  deleteAll(): Promise<void>;
}

export interface Alarm {
  /** Replaces the one alarm; null removes it. */
  set(at: number | null): void;
}

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Even with no delay, what has already arrived is let in first. Returns a function that cancels it. */
  after(delayMs: number, work: () => void): () => void;
}

/** The server's end of a WebSocket. Sending on one that has closed does nothing. */
export interface Socket {
  send(text: string): void;
  close(code: number): void;
  /** Keeps up to 2 KB with the socket, which outlives the host's memory. */
  setAttachment(text: string): void;
  getAttachment(): string | undefined;
}

export interface WebhookPost {
  url: string;
  /** The same for each attempt. */
  id: string;
  body: string;
}

export interface Poster {
  allowsHttp: boolean;
  /** Signs and sends. Resolves to the body of a 2xx answer, and rejects with a message fit to show otherwise. */
  post(post: WebhookPost): Promise<string>;
}

/** The lists of scenes and of agents of their own. An entry left in doubt by a crash is put right when the list is next read. */
export interface Listing {
  doubt(id: string): Promise<void>;
  settle(id: string, exists: boolean): Promise<void>;
}

/** All that hosting a scene needs from outside: a Durable Object in production, or a simulation of one. */
export interface Platform {
  rows: Rows;
  alarm: Alarm;
  clock: Clock;
  listing: Listing;
  poster: Poster;
  /** Asks another object. If it rejects or never settles, the request may or may not have been served. */
  ask(request: SceneRequest): Promise<Answer>;
  /** Those that stayed open while the host was out of memory. */
  openSockets(): Socket[];
  /** Short text that it has never given before. */
  uniqueId(): string;
  log(line: string): void;
}
