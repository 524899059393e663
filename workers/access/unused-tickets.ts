import { HostRefusal } from "../core/failure.ts";
import { HOST_LIMITS } from "../core/limits.ts";
import type { Platform } from "../core/platform.ts";

export const invalidTicket = () => new HostRefusal(401, "this ticket is forged, used or expired; get a new one");

/** The tickets that may still open a socket. A restart forgets them all, so none can ever be used twice. */
export class UnusedTickets {
  readonly #platform: Platform;
  /** By id, oldest first. */
  readonly #expiresAt = new Map<string, number>();

  constructor(platform: Platform) {
    this.#platform = platform;
  }

  issue(): string {
    this.#dropExpired();
    const id = this.#platform.uniqueId();
    this.#expiresAt.set(id, this.#platform.clock.now() + HOST_LIMITS.ticketMs);
    return id;
  }

  use(id: string): void {
    this.#dropExpired();
    if (!this.#expiresAt.delete(id)) throw invalidTicket();
  }

  #dropExpired(): void {
    for (const [id, at] of this.#expiresAt) {
      if (at > this.#platform.clock.now()) return;
      this.#expiresAt.delete(id);
    }
  }
}
