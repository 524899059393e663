import type { ClientMessage } from "../../../schemas/live.ts";

type Move = Extract<ClientMessage, { type: "move" }>;

const SEND_INTERVAL_MS = 100;
/** The server stores a move within 5 s. The rest allows for the network. */
const STORED_WITHIN_MS = 6_000;

/** Takes a move on every drawn frame, and sends only each player's latest, ten times a second. */
export class Moves {
  readonly #unsent = new Map<string | undefined, Move>();
  /** The last move of the token's own player. */
  #own: Move | undefined;
  /** The last move of each named player, and when it was sent, while a restart of the server might lose it. */
  readonly #unstored = new Map<string, { move: Move; sentAt: number }>();
  /** The players who are passing a portal. */
  readonly #passing = new Set<string | undefined>();
  #throttle: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly transmit: (move: Move) => boolean) {}

  add(move: Move): void {
    if (this.#passing.has(move.player)) return;
    if (move.player === undefined) {
      if (JSON.stringify(move) === JSON.stringify(this.#own)) return;
      this.#own = move;
    }
    this.#unsent.set(move.player, move);
    if (this.#throttle === undefined) this.flush();
  }

  flush(): void {
    if (this.#unsent.size === 0) return;
    for (const [player, move] of this.#unsent) {
      if (!this.transmit(move)) return;
      this.#unsent.delete(player);
      if (player !== undefined) this.#unstored.set(player, { move, sentAt: Date.now() });
    }
    this.#forgetStored();
    clearTimeout(this.#throttle);
    this.#throttle = setTimeout(() => {
      this.#throttle = undefined;
      this.flush();
    }, SEND_INTERVAL_MS);
  }

  /** Called when the socket is lost. A named player's older move is not repeated, since others may move that player too. */
  requeueUnstored(): void {
    this.#forgetStored();
    for (const [player, { move }] of this.#unstored) if (!this.#unsent.has(player)) this.#unsent.set(player, move);
    this.#unstored.clear();
  }

  /** Called for players whom a command or the server has since dealt with, so that no move of theirs is repeated. */
  supersede(players: readonly string[]): void {
    for (const player of players) this.#unstored.delete(player);
  }

  #forgetStored(): void {
    const cutoff = Date.now() - STORED_WITHIN_MS;
    for (const [player, { sentAt }] of this.#unstored) if (sentAt < cutoff) this.#unstored.delete(player);
  }

  /** Until a portal has been passed, the game gives places on the near side, which must not be applied on the far one. */
  async dropDuring<T>(passage: Promise<T>, player: string | undefined): Promise<T> {
    this.#passing.add(player);
    if (player === undefined) this.#own = undefined;
    try {
      return await passage;
    } finally {
      this.#passing.delete(player);
    }
  }

  /** Called on a new socket, since the last move may have been lost with the old socket. */
  resend(): void {
    if (this.#own) this.#unsent.set(undefined, this.#own);
    this.flush();
  }

  /** Called when the server has corrected the player's position, which makes the player's later moves invalid. */
  forgetOwn(): void {
    this.#own = undefined;
    this.#unsent.delete(undefined);
  }
}
