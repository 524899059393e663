import { HostRefusal } from "../core/failure.ts";
import { TOKEN_LIMITS } from "../core/limits.ts";
import type { Clock } from "../core/platform.ts";
import type { Ask, VerifiedToken } from "../core/protocol.ts";
import { checkExpiry, checkScope, scopeOf } from "./scopes.ts";

interface Rate {
  perSecond: number;
  burst: number;
}

const SWEEP_MS = 10_000;

/** Token buckets for each token holder. They are kept only in memory, so a refusal costs no storage. */
export class RateLimiter {
  readonly #clock: Clock;
  /** When each bucket will be full again. A full bucket needs no entry. */
  readonly #fullAt = new Map<string, number>();
  #sweptAt = 0;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  /** Makes every check that does not need the scene. `ask` is absent for a message such as a ping. */
  admit(pass: VerifiedToken, ask?: Ask): void {
    checkExpiry(pass, this.#clock.now());
    this.#limit(pass, "messages");
    if (ask && ask.type !== "join" && ask.type !== "ticket") checkScope(pass.grant, scopeOf(ask));
    if (ask?.type === "command" || ask?.type === "join") this.#limit(pass, "commands");
  }

  /** Up to a second's distance may be saved up, since a network delivers moves in bunches. */
  mayMove(pass: VerifiedToken, tiles: number): boolean {
    const { speed } = pass.grant;
    return this.#take(`tiles ${pass.holder}`, { perSecond: speed, burst: speed }, tiles);
  }

  mayWatch(pass: VerifiedToken): boolean {
    return this.#take(`watches ${pass.holder}`, TOKEN_LIMITS.watches, 1);
  }

  /** Counts one refused message, and says whether the holder has now had too many. */
  isFlooding(pass: VerifiedToken): boolean {
    return !this.#take(`flood ${pass.holder}`, TOKEN_LIMITS.flood, 1);
  }

  #limit(pass: VerifiedToken, what: "messages" | "commands"): void {
    const rate = TOKEN_LIMITS[what];
    if (this.#take(`${what} ${pass.holder}`, rate, 1)) return;
    throw new HostRefusal(429, `a token may send ${rate.perSecond} ${what} a second, in bursts of ${rate.burst}`);
  }

  #take(name: string, { perSecond, burst }: Rate, amount: number): boolean {
    const now = this.#clock.now();
    this.#sweep(now);
    const fullAt = Math.max(now, this.#fullAt.get(name) ?? now) + (amount / perSecond) * 1000;
    if (fullAt - now > (burst / perSecond) * 1000 + 1) return false;
    this.#fullAt.set(name, fullAt);
    return true;
  }

  #sweep(now: number): void {
    if (now - this.#sweptAt < SWEEP_MS) return;
    this.#sweptAt = now;
    for (const [name, fullAt] of this.#fullAt) if (fullAt <= now) this.#fullAt.delete(name);
  }
}
