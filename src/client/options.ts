import type { TokenSource } from "./credential.ts";

export interface ClientOptions {
  /** Where the server is, such as `https://npcs.example.com`. */
  url: string | URL;
  /** A scoped token in a page, or the key on a server. A function is called again whenever its token is refused. */
  token: TokenSource;
  /** How often to retry after no answer, a 429, 502, 503 or 504. The default is 4. */
  retries?: number;
  /** Seconds to wait for each answer. The default is 30. */
  timeout?: number;
  /** Replaces the global `fetch`, for example with a service binding's. */
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Node 20 has no global `WebSocket`, so pass the one from the `ws` package. */
  WebSocket?: new (
    url: string,
    protocols: string[],
  ) => unknown;
}

export interface ReadOptions extends CallOptions {
  /** Read the scene as it was at this scene time. It needs the key. */
  at?: number;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** By default each write gets a random key. Give your own to make a repeat safe across runs of your program too. */
  idempotencyKey?: string;
}
