import type { Logger } from "./log.ts";
import type { Answer, SceneRequest } from "./protocol.ts";

/** A table of byte strings under whole-number ids. Ranges include `from` and leave out `to`. */
export interface Rows {
  /** In order of id. Reading stores nothing, even in a new object. */
  read(from: number, to: number): Uint8Array[];
  /** Copies `bytes`, which the caller may then reuse. */
  write(id: number, bytes: Uint8Array): void;
  /** Returns how many rows were deleted. */
  delete(from: number, to: number): number;
  /** Stores all of the writes or none of them. */
  transaction(writes: () => void): void;
  /** Resolves once everything written would survive a crash. */
  sync(): Promise<void>;
  deleteAll(): Promise<void>;
}

export interface Alarm {
  /** An object has one alarm. This replaces it, or with null removes it. */
  set(at: number | null): void;
}

export interface Clock {
  /** Milliseconds since 1970. */
  now(): number;
  /** Like `setTimeout`: even with no delay, requests that have already arrived run first. Returns a cancel function. */
  after(delayMs: number, work: () => void): () => void;
}

/** The server's end of a WebSocket. Sending on a closed socket does nothing. */
export interface Socket {
  send(text: string): void;
  close(code: number): void;
  /** Keeps up to 2 KB with the socket. An attachment survives hibernation. */
  setAttachment(text: string): void;
  getAttachment(): string | undefined;
}

export interface WebhookPost {
  url: string;
  /** The same for every attempt at one post. */
  id: string;
  body: string;
  /** Sign with the address's own secret, in place of the server's. */
  ownSecret: boolean;
}

export interface PostFailure {
  error: string;
  /** These two are from the response, if there was one. */
  status?: number;
  retryAfter?: string;
}

/** `answer` is the body of a 2xx response. */
export type PostOutcome = { answer: string } | PostFailure;

export interface Poster {
  /** Why this server cannot post to the address, if it cannot. */
  problemWith(url: URL): string | undefined;
  /** Signs and sends. Never rejects. */
  post(post: WebhookPost): Promise<PostOutcome>;
}

/**
 * The directory of scenes and of agents of their own. An entry is marked as in doubt before its scene is created or
 * deleted, and settled afterwards. An entry that a crash leaves in doubt is repaired when the list is next read.
 */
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
  /** Calls another object. If the promise rejects or never settles, the request may or may not have been served. */
  ask(request: SceneRequest): Promise<Answer>;
  /** The sockets that stayed open through hibernation. */
  openSockets(): Socket[];
  /** A short id that is never repeated. */
  uniqueId(): string;
  log: Logger;
}
