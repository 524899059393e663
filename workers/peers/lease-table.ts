import { HOST_LIMITS } from "../core/limits.ts";
import type { Claim, LeaseAsk } from "../core/protocol.ts";
import type { HostedScene } from "../scene/hosted-scene.ts";
import type { LeaseEntry } from "../storage/format.ts";

export const LEASE_MS = 60_000;

/** The home scene's side of the shared interrupt cap: the leases that it has granted to agents of their own. */
export class LeaseTable {
  readonly #hosted: HostedScene;
  /** By holder, least recently written first. */
  readonly #entries: Map<string, LeaseEntry>;
  #lent: number;

  constructor(hosted: HostedScene, stored: LeaseEntry[]) {
    this.#hosted = hosted;
    this.#entries = new Map(stored.map((entry) => [entry.holder, entry]));
    this.#lent = this.#countLent();
  }

  store(): LeaseEntry[] {
    return [...this.#entries.values()];
  }

  /** Grants or renews a lease. A holder's newer claim replaces its older claim. */
  acquire(claim: LeaseAsk): boolean {
    const known = this.#entries.get(claim.holder);
    if (known && (known.n > claim.n || (known.n === claim.n && known.isOver))) return false;
    if (known && known.n < claim.n) this.#write(known, true);
    if (known?.n !== claim.n && claim.isUrgent && !this.#hasRoom()) this.#hosted.apply({ type: "makeRoom" });
    const isGranted = known?.n === claim.n || this.#hasRoom();
    this.#write(claim, !isGranted);
    return isGranted;
  }

  release(claim: Claim): void {
    if ((this.#entries.get(claim.holder)?.n ?? 0) <= claim.n) this.#write(claim, true);
  }

  expire(): void {
    if (this.#entries.size === 0) return;
    for (const { holder, expiresAt } of this.#entries.values()) {
      if (expiresAt <= this.#hosted.now) this.#entries.delete(holder);
    }
    this.#syncEngine();
  }

  #hasRoom(): boolean {
    const { active, maxConcurrent } = this.#hosted.scene.summary().interrupts;
    return (maxConcurrent === 0 || active < maxConcurrent) && this.#lent < HOST_LIMITS.leases;
  }

  #write({ holder, n }: Claim, isOver: boolean): void {
    const entries = this.#entries;
    entries.delete(holder);
    entries.set(holder, { holder, n, isOver, expiresAt: this.#hosted.now + LEASE_MS });
    // Forgetting an ended claim can at worst let a late copy hold an unused lease until that expires.
    const oldest = entries.size > 2 * HOST_LIMITS.leases && this.store().find((entry) => entry.isOver);
    if (oldest) entries.delete(oldest.holder);
    this.#hosted.markDirty("peers");
    this.#syncEngine();
  }

  #countLent(): number {
    return this.store().filter(({ isOver }) => !isOver).length;
  }

  #syncEngine(): void {
    const count = this.#countLent();
    if (count !== this.#lent) this.#hosted.apply({ type: "setLeases", count });
    this.#lent = count;
  }
}
