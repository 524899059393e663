import type { ClientMessage } from "../../../schemas/live.ts";

type Move = Extract<ClientMessage, { type: "move" }>;

/** Milliseconds between sends. */
const GAP = 100;

/** Takes a move on every drawn frame, and sends only each player's latest, ten times a second. */
export class Moves {
  readonly #unsent = new Map<string | undefined, Move>();
  /** The last move of the token's own player. */
  #own: Move | undefined;
  #resting: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly transmit: (move: Move) => boolean) {}

  add(move: Move): void {
    if (move.player === undefined) {
      if (JSON.stringify(move) === JSON.stringify(this.#own)) return;
      this.#own = move;
    }
    this.#unsent.set(move.player, move);
    if (this.#resting === undefined) this.flush();
  }

  flush(): void {
    if (this.#unsent.size === 0) return;
    for (const [player, move] of this.#unsent) {
      if (!this.transmit(move)) return;
      this.#unsent.delete(player);
    }
    clearTimeout(this.#resting);
    this.#resting = setTimeout(() => {
      this.#resting = undefined;
      this.flush();
    }, GAP);
  }

  /** On a new socket. The last move may have been lost with the old one. */
  resend(): void {
    if (this.#own) this.#unsent.set(undefined, this.#own);
    this.flush();
  }

  /** The server has put the player back, so what it did since counts for nothing. */
  forgetOwn(): void {
    this.#own = undefined;
    this.#unsent.delete(undefined);
  }
}
