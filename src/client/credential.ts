export type TokenSource = string | (() => string | Promise<string>);

/** Keeps one token for all calls and sockets, and fetches a new token when the server refuses the old. */
export class Credential {
  #token: Promise<string> | undefined;

  constructor(private readonly source: TokenSource) {}

  get isRenewable(): boolean {
    return typeof this.source === "function";
  }

  get(): Promise<string> {
    if (this.#token) return this.#token;
    const token = this.#ask();
    token.catch(() => this.discard(token));
    this.#token = token;
    return token;
  }

  /** Forgets `token` only if it is still current, so that many calls refused together cause one renewal. */
  discard(token: Promise<string> | undefined): void {
    if (this.#token === token) this.#token = undefined;
  }

  async #ask(): Promise<string> {
    const { source } = this;
    const token = typeof source === "function" ? await source() : source;
    if (typeof token === "string" && token !== "") return token.trim();
    throw new TypeError("token: the function must give the token's text, as in `(await response.json()).token`");
  }
}
