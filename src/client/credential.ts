export type TokenSource = string | (() => string | Promise<string>);

/** Keeps one token for all calls and sockets, and asks its source for another when the server refuses that one. */
export class Credential {
  #token: Promise<string> | undefined;

  constructor(private readonly source: TokenSource) {}

  get isRenewable(): boolean {
    return typeof this.source === "function";
  }

  get(): Promise<string> {
    this.#token ??= this.#ask();
    return this.#token;
  }

  /** Takes what `get` gave, so that many calls refused together cause one renewal. */
  discard(token: Promise<string>): void {
    if (this.#token === token) this.#token = undefined;
  }

  #ask(): Promise<string> {
    const { source } = this;
    const token = (async () => (typeof source === "function" ? await source() : source).trim())();
    token.catch(() => this.discard(token));
    return token;
  }
}
