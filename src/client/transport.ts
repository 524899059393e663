import { Credential } from "./credential.ts";
import { errorFromResponse, TownsfolkError, unanswered } from "./error.ts";
import type { CallOptions, ClientOptions } from "./options.ts";
import { randomId } from "./random-id.ts";
import { sleep, unlessAborted } from "./waiting.ts";

export type Method = "GET" | "PUT" | "POST" | "PATCH" | "DELETE";

export interface Call extends CallOptions {
  query?: object;
  headers?: Record<string, string>;
  /** Sent as JSON. */
  body?: unknown;
  /** Sent unchanged, in place of a `body`. */
  text?: string;
  /** In place of the client's `retries`. */
  retries?: number;
}

export interface Answer {
  text: string;
  headers: Headers;
}

const FIRST_BACK_OFF = 0.25;
/** Seconds. If the server asks for a longer wait, the call throws and is not retried. */
const MAX_WAIT = 10;

/** Sends requests. Every write carries an idempotency key, so any request is safe to retry. */
export class Transport {
  readonly credential: Credential;
  readonly #root: string;

  constructor(readonly options: ClientOptions) {
    const { url, token } = options;
    if (!/^https?:\/\/[^/]/i.test(String(url))) {
      throw new TypeError(`url: "${url}" must start with http:// or https://, as in "http://localhost:8787"`);
    }
    if (!token) throw new TypeError("token: give a token, the key, or a function that fetches one");
    const { origin, pathname } = new URL(url);
    this.#root = origin + pathname.replace(/\/+$/, "");
    this.credential = new Credential(token);
  }

  urlOf(path: string, query: object = {}): string {
    const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
    const search = new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]));
    return this.#root + path + (given.length > 0 ? `?${search}` : "");
  }

  async send(method: Method, path: string, call: Call): Promise<Answer> {
    const url = this.urlOf(path, call.query);
    const headers = new Headers(call.headers);
    const body = call.text ?? JSON.stringify(call.body);
    if (call.body !== undefined) headers.set("Content-Type", "application/json");
    if (method !== "GET") headers.set("Idempotency-Key", call.idempotencyKey ?? randomId());

    let mayRenew = this.credential.isRenewable;
    for (let retries = 0; ; ) {
      const token = this.credential.get();
      headers.set("Authorization", `Bearer ${await unlessAborted(token, call.signal)}`);
      try {
        return await this.#attempt(url, { method, headers, body }, call.signal);
      } catch (error) {
        if (!(error instanceof TownsfolkError)) throw error;
        if (error.status === 401 && mayRenew) {
          mayRenew = false;
          this.credential.discard(token);
          continue;
        }
        const backOff = Math.min(MAX_WAIT, FIRST_BACK_OFF * 2 ** retries) * (0.5 + Math.random() / 2);
        const wait = Math.max(error.retryAfter ?? 0, backOff);
        const isLastTry = retries++ >= (call.retries ?? this.options.retries ?? 4) || wait > MAX_WAIT;
        if (isLastTry || !error.isTransient) throw error;
        await sleep(wait, call.signal);
      }
    }
  }

  async #attempt(url: string, init: RequestInit, signal: AbortSignal | undefined): Promise<Answer> {
    signal?.throwIfAborted();
    const { fetch = globalThis.fetch, timeout = 30 } = this.options;
    const attempt = new AbortController();
    const abort = () => attempt.abort();
    const timer = setTimeout(abort, Math.min(timeout * 1000, 2 ** 31 - 1));
    signal?.addEventListener("abort", abort);
    let response: Response;
    let text: string;
    try {
      response = await fetch(url, { ...init, signal: attempt.signal });
      text = await response.text();
    } catch (cause) {
      signal?.throwIfAborted();
      const hint = attempt.signal.aborted ? ` in ${timeout} s` : "; is the server up, and does it allow this origin?";
      throw unanswered(`no answer from ${url}${hint}`, cause);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener("abort", abort);
    }
    if (!response.ok) throw errorFromResponse(response, text);
    return { text, headers: response.headers };
  }
}
