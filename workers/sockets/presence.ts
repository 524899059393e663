import type { StoredPresence } from "../storage/format.ts";

const GRACE_MS = 30_000;

/** Tracks which players have a socket, and when each player without a socket is to be removed. */
export class Presence {
  readonly #leavesAt: Map<string, number | null>;

  constructor(stored: StoredPresence) {
    this.#leavesAt = new Map(stored);
  }

  get nextRemoval(): number {
    let next = Infinity;
    for (const at of this.#leavesAt.values()) next = Math.min(next, at ?? Infinity);
    return next;
  }

  store(): StoredPresence {
    return [...this.#leavesAt];
  }

  /** Treats each player as if a socket of theirs had been open until now. */
  expect(players: string[]): void {
    for (const player of players) this.#leavesAt.set(player, null);
  }

  /** Calls `leave` for each player whose grace period is over. Returns whether anything changed. */
  update(connected: ReadonlySet<string>, now: number, leave: (player: string) => void): boolean {
    const arrived = [...connected].filter((player) => this.#leavesAt.get(player) !== null);
    for (const player of arrived) this.#leavesAt.set(player, null);
    let hasChanged = arrived.length > 0;
    for (const [player, at] of this.#leavesAt) {
      if (connected.has(player) || (at !== null && at > now)) continue;
      hasChanged = true;
      if (at === null) {
        this.#leavesAt.set(player, now + GRACE_MS);
      } else {
        this.#leavesAt.delete(player);
        leave(player);
      }
    }
    return hasChanged;
  }
}
